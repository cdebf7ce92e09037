/* The endpoint sets the pace: it beats, the router echoes, and both use the endpoint's timeout. */
#include "shim/router/endpoint.h"

#include <inttypes.h>
#include <stdio.h>

#include "shim/router/leg.h"

static bool handle(RouterWire *wire, const LinkRelayFrame *frame, LinkError *error) {
    if (frame->kind != LINK_RELAY_BEAT)
        return link_fail(error, "it sent a frame that is out of place");
    router_wire_send(wire, &(LinkRelayFrame){.kind = LINK_RELAY_BEAT});
    return true;
}

/* The circuits of an endpoint that merely closed may still hold its last words, so they are left
 * to end by themselves. Those of a silent one never would. */
static void abort_legs(const RouterEndpoint *endpoint) {
    const RouterWire *wire = &endpoint->wire;
    bool silent = wire->silence > wire->patience;
    for (RouterLeg *leg = router_first(wire->actor.router, ROUTER_LEG); leg; leg = router_next(leg))
        if (leg->near == endpoint->id && (silent || leg->stage == ROUTER_LEG_CALLING))
            router_leg_abort(leg, "the endpoint is gone");
}

static void end(RouterActor *actor) {
    RouterEndpoint *endpoint = (RouterEndpoint *)actor;
    if (!router_endpoint_find(actor->router, endpoint->id, NULL))
        abort_legs(endpoint);
    char who[ROUTER_TITLE_BYTES + 32];
    snprintf(who, sizeof who, "%016" PRIx64 " (%s)", endpoint->id, endpoint->title);
    router_wire_free(&endpoint->wire, "the endpoint", who);
}

static void act(RouterActor *actor) {
    RouterWire *wire = (RouterWire *)actor;
    router_wire_serve(wire, handle);
    if (wire->broken)
        end(actor);
}

static void tick(RouterActor *actor) {
    router_wire_tick((RouterWire *)actor);
}

static const RouterRole role = {ROUTER_ENDPOINT, act, tick, end};

RouterEndpoint *router_endpoint_new(Router *router, const LinkRelayRequest *request,
                                    const char *origin, LinkError *error) {
    RouterEndpoint *old = router_endpoint_find(router, request->id, NULL);
    if (old)
        router_wire_break(&old->wire, false, "it registered again");
    RouterEndpoint *endpoint = router_actor_new(router, &role, sizeof *endpoint, error);
    if (!endpoint)
        return NULL;
    endpoint->id = request->id;
    endpoint->wire.patience = router_ticks(request->patience);
    snprintf(endpoint->origin, sizeof endpoint->origin, "%s", origin);
    snprintf(endpoint->title, sizeof endpoint->title, "%s", request->name);
    return endpoint;
}

RouterEndpoint *router_endpoint_find(const Router *router, LinkId id, LinkError *error) {
    for (RouterEndpoint *endpoint = router_first(router, ROUTER_ENDPOINT); endpoint;
         endpoint = router_next(endpoint))
        if (endpoint->id == id && !endpoint->wire.broken)
            return endpoint;
    link_relay_fail_for_absence(error, id);
    return NULL;
}

RouterLeg *router_endpoint_call(Router *router, LinkId id, LinkId caller, LinkError *error) {
    RouterEndpoint *endpoint = router_endpoint_find(router, id, error);
    RouterLeg *leg =
        endpoint ? router_leg_new(router, ROUTER_LEG_CALLING, id, caller, error) : NULL;
    if (!leg)
        return NULL;
    leg->patience = endpoint->wire.patience;
    uint8_t body[sizeof caller];
    link_store(body, sizeof body, caller);
    router_wire_send(&endpoint->wire,
                     &(LinkRelayFrame){LINK_RELAY_CALL, leg->number, body, sizeof body});
    return leg;
}
