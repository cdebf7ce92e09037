/* The life of a leg. It reads its endpoint only as far as it has credit, and whatever it is sent
 * fits its window, so a slow receiver holds up its own sender and nobody else. */
#include "shim/router/leg.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

#include "shim/router/trunk.h"

enum { NUMBER_BYTES = 4, BULKY_BYTES = 4096, TICKS_BETWEEN_YIELDS = 2 * LINK_SECOND / ROUTER_TICK };

static void tell(RouterLeg *leg, LinkRelayKind kind, const void *body, size_t size) {
    LinkRelayFrame frame = {.kind = kind, .channel = leg->far_number, .body = body, .size = size};
    if (leg->partner)
        router_leg_hear(leg->partner, &frame, NULL);
    else if (leg->trunk && leg->far_number)
        router_trunk_send(leg->trunk, &frame);
}

static void tell_number(RouterLeg *leg, LinkRelayKind kind, size_t number) {
    uint8_t body[NUMBER_BYTES];
    link_store(body, NUMBER_BYTES, number);
    tell(leg, kind, body, sizeof body);
}

/* A new socket has room for this one frame. */
static void tell_dialler(RouterLeg *leg, LinkRelayKind kind, const char *text) {
    LinkRelayFrame frame = {
        .kind = kind, .body = (const uint8_t *)text, .size = strnlen(text, LINK_RELAY_BODY_BYTES)};
    uint8_t bytes[LINK_RELAY_CONTROL_BYTES];
    size_t size = link_relay_put_control(&(LinkRelaySeal){.key = leg->key}, &frame, bytes);
    leg->deaf = router_write(&leg->actor, &(struct iovec){bytes, size}, 1) != (ssize_t)size;
}

static void open_leg(RouterLeg *leg) {
    leg->stage = ROUTER_LEG_OPEN;
    leg->actor.router->circuits += router_leg_stands_for_circuit(leg);
    router_wake(&leg->actor);
}

static void detach(RouterLeg *leg) {
    if (leg->partner)
        leg->partner->partner = NULL;
    leg->partner = NULL;
    leg->trunk = NULL;
    link_list_remove(&leg->parked);
}

void router_leg_orphan(RouterLeg *leg, const char *cause) {
    if (leg->orphaned)
        return;
    if (leg->stage == ROUTER_LEG_DIALLING) {
        (leg->actor.router->keeps_quiet ? link_note : link_warn)(
            "refused a circuit from %016" PRIx64 " to %016" PRIx64 ": %s", leg->near, leg->far,
            cause);
        tell_dialler(leg, LINK_RELAY_CLOSE, cause);
    }
    detach(leg);
    leg->orphaned = leg->far_ended = true;
    leg->patience = router_ticks(leg->actor.router->timeout);
    router_wake(&leg->actor);
}

void router_leg_abort(RouterLeg *leg, const char *cause) {
    tell(leg, LINK_RELAY_CLOSE, cause, strnlen(cause, LINK_RELAY_BODY_BYTES));
    router_leg_orphan(leg, cause);
    leg->deaf = leg->input_ended = true;
    router_wake(&leg->actor);
}

void router_leg_answer(RouterLeg *leg, int socket) {
    LinkError error;
    if (!router_watch(&leg->actor, socket, socket, &error)) {
        router_leg_abort(leg, error.text);
        return;
    }
    open_leg(leg);
    tell_number(leg, LINK_RELAY_OPENED, leg->number);
}

/* Follows every write to the endpoint, with whether it worked. */
static void settle(RouterLeg *leg, bool written) {
    if (!written) {
        leg->deaf = true;
        router_wake(&leg->actor);
    }
    if (leg->deaf)
        router_queue_clear(&leg->queue);
    if (leg->far_ended) {
        router_window_retire(&leg->window, leg->queue.size);
        return;
    }
    size_t batch = router_window_renew(&leg->window, leg->queue.size);
    if (batch > 0)
        tell_number(leg, LINK_RELAY_CREDIT, batch);
}

static bool hear_data(RouterLeg *leg, const LinkRelayFrame *frame) {
    if (leg->far_ended ||
        !router_window_spend(&leg->window, frame->size, frame->kind == LINK_RELAY_DATA_STARVED))
        return false;
    leg->received += frame->size;
    if (!leg->local)
        leg->actor.router->bytes += frame->size;
    settle(leg, leg->deaf || router_queue_send(&leg->queue, &leg->actor, frame->body, frame->size));
    return true;
}

static bool hear_number(RouterLeg *leg, LinkRelayKind kind, size_t number) {
    if (leg->stage == ROUTER_LEG_DIALLING && kind == LINK_RELAY_OPENED && number != 0) {
        leg->far_number = (uint32_t)number;
        tell_dialler(leg, LINK_RELAY_OPENED, "");
        open_leg(leg);
        return true;
    }
    if (leg->stage != ROUTER_LEG_OPEN)
        return false;
    if (kind == LINK_RELAY_YIELD)
        return router_window_yield(&leg->window, number);
    if (kind != LINK_RELAY_CREDIT)
        return false;
    leg->credit += number;
    if (leg->actor.readable)
        router_wake(&leg->actor);
    return true;
}

static bool hear(RouterLeg *leg, const LinkRelayFrame *frame) {
    if (link_relay_is_data(frame->kind))
        return leg->stage == ROUTER_LEG_OPEN && hear_data(leg, frame);
    if (frame->kind == LINK_RELAY_CLOSE) {
        char cause[LINK_RELAY_BODY_BYTES + 1];
        snprintf(cause, sizeof cause, "%.*s", (int)frame->size, (const char *)frame->body);
        router_leg_orphan(leg, cause);
        return true;
    }
    if (frame->kind == LINK_RELAY_END) {
        leg->far_ended = true;
        router_wake(&leg->actor);
        return leg->stage == ROUTER_LEG_OPEN;
    }
    return frame->size == NUMBER_BYTES &&
           hear_number(leg, frame->kind, link_load(frame->body, NUMBER_BYTES));
}

bool router_leg_hear(RouterLeg *leg, const LinkRelayFrame *frame, LinkError *error) {
    return hear(leg, frame) ||
           link_fail(error, "it sent a frame of kind %d out of turn, or beyond its credit",
                     (int)frame->kind);
}

/* An orphan reads on, and drops what it gets: to close a socket with unread input would reset it,
 * and lose the last of its output. */
void router_leg_forward(RouterLeg *leg) {
    if (!leg->actor.readable || leg->input_ended || (leg->credit == 0 && !leg->orphaned) ||
        (leg->trunk && router_trunk_park(leg->trunk, &leg->parked, leg->bulky)))
        return;
    Router *router = leg->actor.router;
    uint8_t *body = router->scratch + LINK_RELAY_HEAD_BYTES;
    bool limited = !leg->orphaned && leg->credit < LINK_RELAY_DATA_BYTES;
    ssize_t size = router_read(&leg->actor, body, limited ? leg->credit : LINK_RELAY_DATA_BYTES);
    if (size < 0) {
        leg->input_ended = true;
        leg->deaf |= size == ROUTER_FAILED;
        tell(leg, LINK_RELAY_END, NULL, 0);
        router_wake(&leg->actor);
    } else if (size > 0 && !leg->orphaned) {
        leg->credit -= (size_t)size;
        leg->sent += (size_t)size;
        router->bytes += (size_t)size;
        leg->bulky = size >= BULKY_BYTES;
        tell(leg, leg->credit ? LINK_RELAY_DATA : LINK_RELAY_DATA_STARVED, body, (size_t)size);
    }
}

static void deliver(RouterLeg *leg) {
    size_t queued = leg->queue.size;
    if (queued > 0 || leg->far_ended)
        settle(leg, router_queue_flush(&leg->queue, &leg->actor));
    if (leg->orphaned && leg->queue.size < queued)
        leg->patience = router_ticks(leg->actor.router->timeout);
    if (leg->far_ended && leg->queue.size == 0 && !leg->output_ended) {
        shutdown(leg->actor.output, SHUT_WR);
        leg->output_ended = true;
    }
}

static void end(RouterActor *actor) {
    RouterLeg *leg = (RouterLeg *)actor;
    if (!leg->input_ended || !leg->far_ended)
        router_leg_abort(leg, "the circuit was closed");
    detach(leg);
    if (leg->stage == ROUTER_LEG_OPEN && router_leg_stands_for_circuit(leg))
        link_note("the circuit of %016" PRIx64 " with %016" PRIx64 " closed: %" PRIu64
                  " bytes sent, %" PRIu64 " received",
                  leg->near, leg->far, leg->sent, leg->received);
    router_queue_clear(&leg->queue);
    router_window_retire(&leg->window, 0);
    actor->router->legs[leg->number % ROUTER_MOST_LEGS] = NULL;
    router_actor_free(actor);
}

static void act(RouterActor *actor) {
    RouterLeg *leg = (RouterLeg *)actor;
    if (leg->stage == ROUTER_LEG_OPEN) {
        deliver(leg);
        router_leg_forward(leg);
        if (leg->input_ended && (leg->output_ended || leg->deaf))
            end(actor);
    } else if (leg->orphaned) {
        end(actor);
    }
}

/* Credit beyond what it has lately used goes back, for the other router to lend elsewhere. */
static void yield_spare_credit(RouterLeg *leg) {
    uint64_t used = leg->sent - leg->sent_before;
    size_t kept = used > ROUTER_WINDOW_FLOOR ? used : ROUTER_WINDOW_FLOOR;
    leg->sent_before = leg->sent;
    if (leg->input_ended || leg->credit <= kept)
        return;
    size_t spare = leg->credit - kept;
    leg->credit = kept;
    tell_number(leg, LINK_RELAY_YIELD, spare);
}

static void tick(RouterActor *actor) {
    RouterLeg *leg = (RouterLeg *)actor;
    if (leg->stage == ROUTER_LEG_OPEN && !leg->orphaned) {
        leg->age = (leg->age + 1) % TICKS_BETWEEN_YIELDS;
        if (leg->age == 0)
            yield_spare_credit(leg);
    } else if (--leg->patience < 0) {
        router_leg_abort(leg, "the endpoint was not reached in time");
    }
}

static const RouterRole role = {ROUTER_LEG, act, tick, end};

RouterLeg *router_leg_new(Router *router, RouterLegStage stage, LinkId near, LinkId far,
                          LinkError *error) {
    RouterLeg *leg = router_actor_new(router, &role, sizeof *leg, error);
    if (!leg)
        return NULL;
    do
        leg->number = ++router->last_number;
    while (leg->number == 0 || router->legs[leg->number % ROUTER_MOST_LEGS]);
    router->legs[leg->number % ROUTER_MOST_LEGS] = leg;
    leg->stage = stage;
    leg->called = stage == ROUTER_LEG_CALLING;
    leg->near = near;
    leg->far = far;
    leg->credit = ROUTER_WINDOW_FLOOR;
    leg->window = router_window_open(&router->lent);
    return leg;
}

RouterLeg *router_leg_find(const Router *router, uint32_t number) {
    RouterLeg *leg = router->legs[number % ROUTER_MOST_LEGS];
    return leg && leg->number == number ? leg : NULL;
}
