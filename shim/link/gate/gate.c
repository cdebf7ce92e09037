/* A gate joins three parts behind one descriptor: the lobby for those who call us, the dialler for
 * those we call, and the relay, whose circuits go to one or the other. */
#include "shim/link/gate.h"

#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "shim/link/gate/dialler.h"
#include "shim/link/gate/hail.h"
#include "shim/link/lobby.h"

struct LinkGate {
    LinkSettings settings;
    LinkAddress address;
    LinkRelay *relay; /* NULL if the route forbids one */
    LinkDialler *dialler;
    LinkLobby *lobby; /* its doors are routes */
    int events;
};

static bool open_relay(LinkGate *gate, const char *title, LinkError *error) {
    if (!link_route_allowed(&gate->settings, LINK_ROUTE_RELAY))
        return true;
    gate->relay = link_relay_open(&gate->settings, gate->address.id, title, error);
    if (gate->relay)
        gate->address.router = *link_relay_place(gate->relay);
    return gate->relay != NULL;
}

/* On every route, since status queries come this way. */
static bool listen_locally(LinkGate *gate, LinkError *error) {
    LinkLocalName name =
        link_local_name(gate->settings.realm, LINK_ENDPOINT_KIND, gate->address.id);
    int listener = link_local_listen(&name, error);
    return listener >= 0 && link_lobby_listen(gate->lobby, listener, NULL, LINK_ROUTE_LOCAL, error);
}

static bool listen_on_tcp(LinkGate *gate, LinkError *error) {
    const LinkSettings *settings = &gate->settings;
    LinkPlace place = settings->listen;
    if (!place.host[0] && settings->route == LINK_ROUTE_TCP)
        place = (LinkPlace){.host = "127.0.0.1"};
    if (!place.host[0] || !link_route_allowed(&gate->settings, LINK_ROUTE_TCP))
        return true;
    LinkTls *tls = link_dialler_tls(gate->dialler, error);
    if (!tls)
        return false;
    int listener = link_tcp_listen(&place, settings->last_port, error);
    if (listener < 0)
        return link_fail(error, "%s (see ISTHMUS_LISTEN)", error ? error->text : "");
    LinkPlace *advertised = &gate->address.direct;
    *advertised = settings->advertise.host[0] ? settings->advertise : place;
    if (advertised->port == 0)
        advertised->port = place.port;
    return link_lobby_listen(gate->lobby, listener, tls, LINK_ROUTE_TCP, error) &&
           link_tcp_advertise(advertised, error);
}

static bool watch(const LinkGate *gate, int descriptor) {
    struct epoll_event event = {.events = EPOLLIN};
    return epoll_ctl(gate->events, EPOLL_CTL_ADD, descriptor, &event) == 0;
}

static bool watch_parts(LinkGate *gate, LinkError *error) {
    gate->events = epoll_create1(EPOLL_CLOEXEC);
    return (gate->events >= 0 && watch(gate, link_lobby_descriptor(gate->lobby)) &&
            watch(gate, link_dialler_descriptor(gate->dialler)) &&
            (!gate->relay || watch(gate, link_relay_descriptor(gate->relay)))) ||
           link_fail(error, "cannot watch for connections: %m");
}

static bool open_parts(LinkGate *gate, const char *title, LinkError *error) {
    if (!open_relay(gate, title, error))
        return false;
    gate->dialler = link_dialler_open(&gate->settings, gate->address.id, gate->relay, error);
    gate->lobby = link_lobby_open(&link_endpoint_protocol, gate->settings.timeout, error);
    return gate->dialler && gate->lobby && listen_locally(gate, error) &&
           listen_on_tcp(gate, error) && watch_parts(gate, error);
}

LinkGate *link_gate_open(const LinkSettings *settings, const char *title, LinkError *error) {
    LinkGate *gate = malloc(sizeof *gate);
    if (!gate) {
        link_fail(error, "out of memory");
        return NULL;
    }
    *gate = (LinkGate){.settings = *settings, .address.id = link_new_id(), .events = -1};
    if (open_parts(gate, title, error))
        return gate;
    link_gate_close(gate);
    return NULL;
}

void link_gate_close(LinkGate *gate) {
    if (!gate)
        return;
    link_lobby_close(gate->lobby); /* first, since it uses the dialler's key */
    link_dialler_close(gate->dialler);
    if (gate->relay)
        link_relay_close(gate->relay);
    if (gate->events >= 0)
        close(gate->events);
    free(gate);
}

const LinkAddress *link_gate_address(const LinkGate *gate) {
    return &gate->address;
}

bool link_gate_use_router(LinkGate *gate, const LinkPlace *router, LinkError *error) {
    if (!gate->relay || gate->settings.router.host[0])
        return true;
    if (!link_relay_settle_at(gate->relay, router, error))
        return false;
    gate->settings.router = *router;
    gate->address.router = *link_relay_place(gate->relay);
    return true;
}

int link_gate_descriptor(const LinkGate *gate) {
    return gate->events;
}

bool link_gate_dial(LinkGate *gate, const LinkAddress *address) {
    return link_dialler_dial(gate->dialler, address);
}

static void admit_circuit(LinkGate *gate, int socket) {
    LinkError error;
    LinkTls *tls = link_dialler_tls(gate->dialler, &error);
    if (tls) {
        link_lobby_admit(gate->lobby, socket, tls, LINK_ROUTE_RELAY, "the router");
    } else {
        link_warn("dropped a connection from the router: %s", error.text);
        close(socket);
    }
}

static void hear_relay(LinkGate *gate) {
    LinkRelayEvent event;
    while (gate->relay && link_relay_next(gate->relay, &event))
        if (event.kind == LINK_RELAY_CALLED)
            admit_circuit(gate, event.socket);
        else
            link_dialler_hear_relay(gate->dialler, &event);
}

static LinkVerdict judge(const LinkGate *gate, const LinkHail *hail, LinkRoute route) {
    if (hail->wanted != gate->address.id)
        return LINK_VERDICT_STALE;
    if (hail->purpose == LINK_HAIL_MESSAGES && !link_route_allowed(&gate->settings, route))
        return LINK_VERDICT_OTHER_ROUTE;
    return LINK_VERDICT_WELCOME;
}

static bool receive_guest(const LinkGate *gate, LinkGuest *guest, LinkGateEvent *event) {
    LinkHail hail;
    if (!link_hail_parse(&guest->greeting, &hail)) {
        link_lobby_dismiss(guest, "its greeting is malformed");
        return false;
    }
    LinkError error;
    LinkRoute route = (LinkRoute)guest->door;
    LinkVerdict verdict = judge(gate, &hail, route);
    if (!link_hail_answer(guest->stream, verdict, &error)) {
        link_lobby_dismiss(guest, error.text);
    } else if (verdict == LINK_VERDICT_STALE) {
        link_lobby_dismiss(guest, "it wants another process, so its address is stale");
    } else if (verdict == LINK_VERDICT_OTHER_ROUTE) {
        link_stream_close(guest->stream); /* no fault: it goes on to its next route */
    } else {
        bool query = hail.purpose == LINK_HAIL_STATUS;
        *event = (LinkGateEvent){.kind = query ? LINK_GATE_QUERIED : LINK_GATE_ACCEPTED,
                                 .id = hail.caller,
                                 .stream = guest->stream,
                                 .route = route};
        return true;
    }
    return false;
}

bool link_gate_next(LinkGate *gate, LinkGateEvent *event) {
    hear_relay(gate);
    if (link_dialler_next(gate->dialler, event))
        return true;
    LinkGuest guest;
    while (link_lobby_next(gate->lobby, &guest))
        if (receive_guest(gate, &guest, event))
            return true;
    return false;
}

LinkStream *link_gate_query(const LinkSettings *settings, LinkId id, LinkError *error) {
    LinkHail hail = {.purpose = LINK_HAIL_STATUS, .wanted = id};
    LinkLimit limit = {link_now() + settings->timeout, -1};
    return link_hail_locally(settings->realm, &hail, limit, error);
}
