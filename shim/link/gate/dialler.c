/* A dial is plain blocking code on a short-lived thread: one for the Unix socket and direct TCP,
 * and, if the relay then gives a circuit, another for the handshake over it. While a thread runs,
 * the dial is its own; it hands it back by setting the stage and ringing the bell. */
#include "shim/link/gate/dialler.h"

#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "shim/link/gate/hail.h"
#include "shim/link/list.h"
#include "shim/link/relay_request.h"
#include "shim/link/socket.h"

/* For direct TCP when a router is left to try: an advertised address may swallow packets. */
#define DIRECT_PATIENCE (3 * LINK_SECOND)

typedef enum Stage { ON_THREAD, AWAITING_CIRCUIT, RETURNED } Stage;

typedef struct Dial {
    LinkNode node;
    LinkDialler *dialler;
    LinkAddress address;
    LinkLimit limit;
    _Atomic Stage stage;
    pthread_t thread;
    bool must_join;
    bool relay_left; /* to try */
    int circuit;
    LinkGateEvent outcome; /* its error grows with each route that fails */
} Dial;

struct LinkDialler {
    const LinkSettings *settings;
    LinkId id;
    LinkRelay *relay;
    int returned, closing; /* bells */
    LinkList dials;
    pthread_mutex_t tls_lock;
    LinkTls *tls;
};

LinkDialler *link_dialler_open(const LinkSettings *settings, LinkId id, LinkRelay *relay,
                               LinkError *error) {
    LinkDialler *dialler = malloc(sizeof *dialler);
    if (!dialler) {
        link_fail(error, "out of memory");
        return NULL;
    }
    *dialler = (LinkDialler){
        .settings = settings, .id = id, .relay = relay, .tls_lock = PTHREAD_MUTEX_INITIALIZER};
    dialler->returned = link_bell_open(error);
    dialler->closing = link_bell_open(error);
    if (dialler->returned >= 0 && dialler->closing >= 0)
        return dialler;
    link_dialler_close(dialler);
    return NULL;
}

static Dial *dial_at(LinkNode *node) {
    return LINK_ITEM(node, Dial, node);
}

static void join(Dial *dial) {
    if (dial->must_join)
        pthread_join(dial->thread, NULL);
    dial->must_join = false;
}

void link_dialler_close(LinkDialler *dialler) {
    if (!dialler)
        return;
    link_bell_ring(dialler->closing);
    for (Dial *dial; (dial = dial_at(link_list_take(&dialler->dials)));) {
        join(dial);
        link_stream_close(dial->outcome.stream);
        free(dial);
    }
    link_tls_close(dialler->tls);
    pthread_mutex_destroy(&dialler->tls_lock);
    if (dialler->returned >= 0)
        close(dialler->returned);
    if (dialler->closing >= 0)
        close(dialler->closing);
    free(dialler);
}

int link_dialler_descriptor(const LinkDialler *dialler) {
    return dialler->returned;
}

LinkTls *link_dialler_tls(LinkDialler *dialler, LinkError *error) {
    pthread_mutex_lock(&dialler->tls_lock);
    if (!dialler->tls)
        dialler->tls = link_tls_open(dialler->settings, LINK_KEY_LINK, error);
    LinkTls *tls = dialler->tls;
    pthread_mutex_unlock(&dialler->tls_lock);
    return tls;
}

static void note_failure(Dial *dial, LinkRoute route, const char *cause) {
    LinkError *story = &dial->outcome.error;
    char place[LINK_PLACE_TEXT_BYTES] = "";
    if (route == LINK_ROUTE_TCP && dial->address.direct.host[0])
        link_place_format(&dial->address.direct, place);
    link_fail(story, "%s%s%s%s%s: %s", story->text, story->text[0] ? "; " : "",
              link_route_name(route), place[0] ? " to " : "", place, cause);
}

static void settle(Dial *dial, LinkRoute route, LinkStream *stream, const LinkError *error) {
    dial->outcome.route = route;
    dial->outcome.stream = stream;
    if (!stream)
        note_failure(dial, route, error->text);
}

static void hand_back(Dial *dial) {
    dial->stage = RETURNED;
    link_bell_ring(dial->dialler->returned);
}

static LinkHail hail_of(const Dial *dial) {
    return (LinkHail){LINK_HAIL_MESSAGES, dial->dialler->id, dial->address.id};
}

/* Only the handshake has the shorter limit. Once hailed, the peer may count on the stream. */
static LinkStream *meet(Dial *dial, int socket, LinkLimit handshake_limit, LinkError *error) {
    LinkTls *tls = link_dialler_tls(dial->dialler, error);
    if (!tls) {
        close(socket);
        return NULL;
    }
    LinkHail hail = hail_of(dial);
    LinkStream *stream = link_tls_connect(tls, socket, handshake_limit, error);
    if (stream && link_hail(stream, &hail, dial->limit, error))
        return stream;
    link_stream_close(stream);
    return NULL;
}

static LinkStream *dial_tcp(Dial *dial, LinkError *error) {
    if (!dial->address.direct.host[0]) {
        link_fail(error, "it does not listen (set ISTHMUS_LISTEN for it)");
        return NULL;
    }
    /* Read first, since a busy lobby does not wait long for a caller to speak. */
    if (!link_dialler_tls(dial->dialler, error))
        return NULL;
    LinkLimit limit = dial->limit;
    if (dial->relay_left) {
        LinkTime now = link_now(), share = (limit.deadline - now) / 3;
        limit.deadline = now + (share < DIRECT_PATIENCE ? share : DIRECT_PATIENCE);
    }
    int socket = link_tcp_dial(&dial->address.direct, limit, error);
    if (socket < 0) {
        dial->outcome.is_absent = errno == ECONNREFUSED;
        link_fail(error, "%s (it has ended, or needs ISTHMUS_ADVERTISE)", error->text);
        return NULL;
    }
    return meet(dial, socket, limit, error);
}

static void *try_direct_routes(void *argument) {
    Dial *dial = argument;
    const LinkSettings *settings = dial->dialler->settings;
    LinkError error;
    if (link_route_allowed(settings, LINK_ROUTE_LOCAL)) {
        LinkHail hail = hail_of(dial);
        LinkStream *stream = link_hail_locally(settings->realm, &hail, dial->limit, &error);
        settle(dial, LINK_ROUTE_LOCAL, stream, &error);
    }
    if (link_route_allowed(settings, LINK_ROUTE_TCP) && !dial->outcome.stream)
        settle(dial, LINK_ROUTE_TCP, dial_tcp(dial, &error), &error);
    if (link_route_allowed(settings, LINK_ROUTE_RELAY) && !dial->outcome.stream &&
        !dial->relay_left)
        note_failure(dial, LINK_ROUTE_RELAY, "neither end has a router (set ISTHMUS_ROUTER)");
    hand_back(dial);
    return NULL;
}

static void *try_circuit(void *argument) {
    Dial *dial = argument;
    LinkError error;
    settle(dial, LINK_ROUTE_RELAY, meet(dial, dial->circuit, dial->limit, &error), &error);
    hand_back(dial);
    return NULL;
}

static bool start_thread(Dial *dial, void *(*run)(void *)) {
    dial->stage = ON_THREAD;
    dial->must_join = link_thread_start(&dial->thread, run, dial, &dial->outcome.error);
    if (!dial->must_join)
        hand_back(dial);
    return dial->must_join;
}

static void ask_for_circuit(Dial *dial) {
    dial->relay_left = false;
    dial->stage = AWAITING_CIRCUIT;
    link_relay_dial(dial->dialler->relay, &dial->address, dial->limit.deadline - link_now());
}

bool link_dialler_dial(LinkDialler *dialler, const LinkAddress *address) {
    Dial *dial = malloc(sizeof *dial);
    if (!dial)
        return false;
    bool has_router = address->router.host[0] || dialler->settings->router.host[0];
    *dial = (Dial){.dialler = dialler,
                   .address = *address,
                   .limit = {link_now() + dialler->settings->timeout, dialler->closing},
                   .relay_left = dialler->relay && has_router,
                   .outcome.id = address->id};
    link_list_append(&dialler->dials, &dial->node);
    if (dial->relay_left && dialler->settings->route == LINK_ROUTE_RELAY)
        ask_for_circuit(dial);
    else
        start_thread(dial, try_direct_routes);
    return true;
}

void link_dialler_hear_relay(LinkDialler *dialler, const LinkRelayEvent *event) {
    Dial *dial = dial_at(dialler->dials.first);
    while (dial && (dial->stage != AWAITING_CIRCUIT || dial->address.id != event->id))
        dial = dial_at(dial->node.next);
    if (event->kind == LINK_RELAY_DIALLED) {
        if (dial)
            dial->circuit = event->socket;
        if (!dial || !start_thread(dial, try_circuit))
            close(event->socket);
    } else if (dial) {
        dial->outcome.is_absent = link_relay_tells_absence(&event->error, event->id);
        settle(dial, LINK_ROUTE_RELAY, NULL, &event->error);
        hand_back(dial);
    }
}

static void report(const Dial *dial, LinkGateEvent *event) {
    *event = dial->outcome;
    event->kind = event->stream ? LINK_GATE_DIALLED : LINK_GATE_FAILED;
    const char *route = link_route_name(event->route);
    if (event->stream)
        link_note("reached %016" PRIx64 " by the route %s%s%s", event->id, route,
                  event->error.text[0] ? ", after " : "", event->error.text);
    else if (dial->dialler->settings->route != LINK_ROUTE_AUTO)
        link_fail(&event->error, "%s (ISTHMUS_ROUTE is %s)", event->error.text,
                  link_route_name(dial->dialler->settings->route));
}

bool link_dialler_next(LinkDialler *dialler, LinkGateEvent *event) {
    link_bell_clear(dialler->returned);
    for (Dial *dial = dial_at(dialler->dials.first); dial; dial = dial_at(dial->node.next)) {
        if (dial->stage != RETURNED)
            continue;
        join(dial);
        if (!dial->outcome.stream && dial->relay_left && link_now() < dial->limit.deadline) {
            ask_for_circuit(dial);
            continue;
        }
        report(dial, event);
        link_list_remove(&dial->node);
        free(dial);
        link_bell_ring(dialler->returned); /* others may have returned too */
        return true;
    }
    return false;
}
