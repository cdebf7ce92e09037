/* Frames in and out of a descriptor. */
#include "shim/router/wire.h"

#include <errno.h>
#include <string.h>

/* Data waits for an empty backlog, so only a peer that reads no control frames can reach this. */
enum { MOST_BACKLOG_BYTES = LINK_RELAY_DATA_BYTES + ROUTER_MOST_LEGS * LINK_RELAY_CONTROL_BYTES };

void router_wire_start(RouterWire *wire, int input, int output, const LinkKey *key, bool caller) {
    wire->seal = (LinkRelaySeal){.key = *key, .from_caller = caller};
    wire->parser.seal = (LinkRelaySeal){.key = *key, .from_caller = !caller};
    wire->silence = 0;
    LinkError error;
    if (!router_watch(&wire->actor, input, output, &error))
        router_wire_break(wire, true, error.text);
}

void router_wire_free(RouterWire *wire, const char *what, const char *who) {
    if (wire->broken)
        (wire->at_fault && !wire->actor.router->keeps_quiet ? link_warn : link_note)(
            "dropped %s %s: %s", what, who, wire->cause.text);
    router_queue_clear(&wire->backlog);
    router_actor_free(&wire->actor);
}

void router_wire_break(RouterWire *wire, bool at_fault, const char *cause) {
    if (wire->broken)
        return;
    wire->broken = true;
    wire->at_fault = at_fault;
    link_fail(&wire->cause, "%s", cause);
    router_wake(&wire->actor);
}

static void send_bytes(RouterWire *wire, const uint8_t *bytes, size_t size) {
    if (wire->broken)
        return;
    if (wire->backlog.size > MOST_BACKLOG_BYTES)
        router_wire_break(wire, true, "it does not read what it is sent");
    else if (!router_queue_send(&wire->backlog, &wire->actor, bytes, size))
        router_wire_break(wire, false, strerror(errno));
}

void router_wire_send(RouterWire *wire, const LinkRelayFrame *control) {
    uint8_t bytes[LINK_RELAY_CONTROL_BYTES];
    size_t size = link_relay_put_control(&wire->seal, control, bytes);
    if (size > 0)
        send_bytes(wire, bytes, size);
    else
        router_wire_break(wire, true, "a frame could not be sealed");
}

void router_wire_send_data(RouterWire *wire, const LinkRelayFrame *data) {
    uint8_t *head = wire->actor.router->scratch;
    link_relay_put_data_head(&wire->seal, data, head);
    send_bytes(wire, head, LINK_RELAY_HEAD_BYTES + data->size);
}

static void receive(RouterWire *wire, RouterFrameHandler *handle) {
    Router *router = wire->actor.router;
    ssize_t size = router_read(&wire->actor, router->scratch, sizeof router->scratch);
    if (size < 0)
        router_wire_break(wire, false,
                          size == ROUTER_ENDED ? "it closed the connection" : strerror(errno));
    if (size <= 0)
        return;
    wire->silence = 0;

    LinkReader input = {.next = router->scratch, .left = (size_t)size};
    while (input.left > 0) {
        LinkRelayFrame frame;
        LinkError error;
        LinkRelayParse parse = link_relay_parse(&wire->parser, &input, &frame, &error);
        if (parse == LINK_RELAY_MALFORMED ||
            (parse == LINK_RELAY_PARSED && !handle(wire, &frame, &error))) {
            router_wire_break(wire, true, error.text);
            return;
        }
    }
}

void router_wire_serve(RouterWire *wire, RouterFrameHandler *handle) {
    if (!wire->broken && !router_queue_flush(&wire->backlog, &wire->actor))
        router_wire_break(wire, false, strerror(errno));
    if (!wire->broken)
        receive(wire, handle);
}

void router_wire_tick(RouterWire *wire) {
    if (++wire->silence <= wire->patience)
        return;
    LinkError error;
    link_fail(&error, "it was silent for %g s",
              (double)(wire->patience * ROUTER_TICK) / LINK_SECOND);
    router_wire_break(wire, true, error.text);
}
