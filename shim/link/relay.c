/* Each dial and each call back is an errand: a short-lived thread that blocks, leaves its event
 * behind and rings the relay's bell. */
#include "shim/link/relay.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <sys/socket.h>
#include <unistd.h>

#include "shim/link/relay_frame.h"
#include "shim/link/relay_registration.h"
#include "shim/link/relay_request.h"

enum { TITLE_BYTES = 200 };

typedef struct Errand {
    LinkRelay *relay;
    LinkPlace router; /* the one to connect to */
    LinkRelayRequest request;
    LinkLimit limit;
    pthread_t thread;
    bool has_thread, done;
    LinkRelayEvent event;
    TAILQ_ENTRY(Errand) entry;
} Errand;

typedef struct Membership {
    LinkPlace router;
    LinkRegistration *registration;
    struct Membership *next;
} Membership;

struct LinkRelay {
    LinkSettings settings;
    char title[TITLE_BYTES];
    LinkRegistrant registrant;
    LinkPlace advertised;
    int bell;

    pthread_mutex_t lock; /* of the fields below, and of each errand's `done` */
    bool closing;
    LinkTls *tls; /* opened with the first membership */
    Membership *memberships;
    TAILQ_HEAD(, Errand) errands;
};

static bool has_router(const LinkRelay *relay) {
    return relay->settings.router.host[0] != '\0';
}

/* With the lock held. */
static LinkRegistration *find_or_register(LinkRelay *relay, const LinkPlace *router,
                                          LinkError *error) {
    for (Membership *known = relay->memberships; known; known = known->next)
        if (link_same_place(&known->router, router))
            return known->registration;
    if (!relay->tls && !(relay->tls = link_tls_open(&relay->settings, LINK_KEY_ROUTER, error)))
        return NULL;
    Membership *membership = malloc(sizeof *membership);
    if (!membership) {
        link_fail(error, "out of memory");
        return NULL;
    }
    LinkRegistration *registration =
        link_registration_open(&relay->registrant, relay->tls, router, has_router(relay), error);
    if (!registration) {
        free(membership);
        return NULL;
    }
    *membership = (Membership){*router, registration, relay->memberships};
    relay->memberships = membership;
    return registration;
}

static bool register_with(LinkRelay *relay, const LinkPlace *router, LinkLimit limit,
                          LinkPlace *advertised, LinkError *error) {
    pthread_mutex_lock(&relay->lock);
    LinkRegistration *registration = find_or_register(relay, router, error);
    pthread_mutex_unlock(&relay->lock);
    return registration && link_registration_await(registration, limit, advertised, error);
}

/* One frame says whether the circuit opened. What follows it is the other endpoint's, so it is
 * read a byte at a time. */
static bool await_circuit(const Errand *errand, int socket, LinkError *error) {
    LinkRelayParser parser = {.seal.key = errand->request.key};
    LinkRelayParse parse = LINK_RELAY_HUNGRY;
    LinkRelayFrame frame;
    uint8_t byte;
    while (parse == LINK_RELAY_HUNGRY) {
        ssize_t size = recv(socket, &byte, 1, 0);
        if (size > 0)
            parse = link_relay_parse(&parser, &(LinkReader){&byte, 1, false}, &frame, error);
        else if (size == 0 || errno != EAGAIN)
            return link_fail(error, "it closed the connection");
        else if (!link_wait(socket, POLLIN, errand->limit, error))
            return link_fail(error, "waiting for the other side's router or endpoint: %s",
                             error->text);
    }
    if (parse == LINK_RELAY_MALFORMED)
        return false;
    if (frame.kind == LINK_RELAY_CLOSE)
        return link_fail(error, "%.*s", (int)frame.size, (const char *)frame.body);
    return frame.kind == LINK_RELAY_OPENED ||
           link_fail(error, "it sent a frame that is out of place");
}

static int make_circuit(Errand *errand, LinkError *error) {
    LinkRelay *relay = errand->relay;
    bool dialling = errand->request.purpose == LINK_RELAY_DIAL;
    if (dialling && !register_with(relay, &errand->router, errand->limit, NULL, error))
        return -1;
    LinkRelayReply reply;
    int socket = link_relay_request(relay->tls, &errand->router, &errand->request, &reply,
                                    errand->limit, error);
    if (socket >= 0 && dialling && !await_circuit(errand, socket, error)) {
        close(socket);
        return -1;
    }
    return socket;
}

static void *run_errand(void *argument) {
    Errand *errand = argument;
    errand->event.socket = make_circuit(errand, &errand->event.error);
    if (errand->event.socket < 0)
        link_relay_blame(&errand->router, &errand->event.error);
    pthread_mutex_lock(&errand->relay->lock);
    errand->done = true;
    link_bell_ring(errand->relay->bell);
    pthread_mutex_unlock(&errand->relay->lock);
    return NULL;
}

static void start_errand(LinkRelay *relay, const LinkPlace *router, const LinkRelayRequest *request,
                         LinkId peer) {
    Errand *errand = malloc(sizeof *errand);
    if (!errand) {
        link_warn("no memory for a circuit with %016" PRIx64, peer);
        return;
    }
    *errand = (Errand){.relay = relay,
                       .router = *router,
                       .request = *request,
                       .limit = {link_now() + request->patience, relay->registrant.cancel},
                       .event = {.id = peer, .socket = -1}};
    errand->request.id = relay->registrant.id;

    pthread_mutex_lock(&relay->lock);
    TAILQ_INSERT_TAIL(&relay->errands, errand, entry);
    if (!router->host[0])
        link_fail(&errand->event.error, "neither side has a router");
    else if (!relay->closing)
        errand->has_thread =
            link_thread_start(&errand->thread, run_errand, errand, &errand->event.error);
    if (!errand->has_thread) {
        errand->done = true;
        link_bell_ring(relay->bell);
    }
    pthread_mutex_unlock(&relay->lock);
}

static void call_back(void *context, const LinkPlace *router, uint32_t call, LinkId caller) {
    LinkRelay *relay = context;
    LinkRelayRequest request = {
        .purpose = LINK_RELAY_ANSWER, .patience = relay->settings.timeout, .call = call};
    start_errand(relay, router, &request, caller);
}

void link_relay_dial(LinkRelay *relay, const LinkAddress *address, LinkTime patience) {
    LinkRelayRequest request = {.purpose = LINK_RELAY_DIAL,
                                .patience = patience > 0 ? patience : 0,
                                .target = address->id,
                                .place = address->router};
    start_errand(relay, has_router(relay) ? &relay->settings.router : &address->router, &request,
                 address->id);
}

/* Takes the first errand that is done, or else any if `waiting`, and gives its event. */
static bool collect(LinkRelay *relay, bool waiting, LinkRelayEvent *event) {
    pthread_mutex_lock(&relay->lock);
    Errand *errand = TAILQ_FIRST(&relay->errands);
    while (errand && !errand->done && !waiting)
        errand = TAILQ_NEXT(errand, entry);
    if (errand)
        TAILQ_REMOVE(&relay->errands, errand, entry);
    else
        link_bell_clear(relay->bell);
    pthread_mutex_unlock(&relay->lock);
    if (!errand)
        return false;

    if (errand->has_thread)
        pthread_join(errand->thread, NULL);
    *event = errand->event;
    if (errand->request.purpose == LINK_RELAY_ANSWER)
        event->kind = LINK_RELAY_CALLED;
    else
        event->kind = event->socket >= 0 ? LINK_RELAY_DIALLED : LINK_RELAY_FAILED;
    free(errand);
    return true;
}

bool link_relay_next(LinkRelay *relay, LinkRelayEvent *event) {
    while (collect(relay, false, event)) {
        if (event->kind != LINK_RELAY_CALLED || event->socket >= 0)
            return true;
        link_warn("could not take a call from %016" PRIx64 ": %s", event->id, event->error.text);
    }
    return false;
}

static bool register_at_home(LinkRelay *relay, LinkError *error) {
    /* The attempt gives up first, and knows better why. */
    LinkLimit limit = {link_now() + relay->settings.timeout + LINK_SECOND, -1};
    return register_with(relay, &relay->settings.router, limit, &relay->advertised, error) ||
           link_relay_blame(&relay->settings.router, error);
}

static void set_home(LinkRelay *relay, const LinkPlace *router) {
    pthread_mutex_lock(&relay->lock);
    relay->settings.router = *router;
    pthread_mutex_unlock(&relay->lock);
}

bool link_relay_settle_at(LinkRelay *relay, const LinkPlace *router, LinkError *error) {
    set_home(relay, router);
    bool is_registered = register_at_home(relay, error);
    if (!is_registered)
        set_home(relay, &(LinkPlace){0});
    return is_registered;
}

LinkRelay *link_relay_open(const LinkSettings *settings, LinkId id, const char *title,
                           LinkError *error) {
    LinkRelay *relay = malloc(sizeof *relay);
    if (!relay) {
        link_fail(error, "out of memory");
        return NULL;
    }
    *relay = (LinkRelay){.settings = *settings,
                         .registrant = {.id = id,
                                        .title = relay->title,
                                        .timeout = settings->timeout,
                                        .cancel = link_bell_open(error),
                                        .context = relay,
                                        .called = call_back},
                         .bell = link_bell_open(error),
                         .lock = PTHREAD_MUTEX_INITIALIZER};
    snprintf(relay->title, sizeof relay->title, "%s", title);
    TAILQ_INIT(&relay->errands);
    if (relay->bell >= 0 && relay->registrant.cancel >= 0 &&
        (!has_router(relay) || register_at_home(relay, error)))
        return relay;
    link_relay_close(relay);
    return NULL;
}

static void drop_errands(LinkRelay *relay) {
    for (LinkRelayEvent event; collect(relay, true, &event);)
        if (event.socket >= 0)
            close(event.socket);
}

void link_relay_close(LinkRelay *relay) {
    if (!relay)
        return;
    pthread_mutex_lock(&relay->lock);
    relay->closing = true;
    pthread_mutex_unlock(&relay->lock);
    link_bell_ring(relay->registrant.cancel);

    /* Errands use registrations, which may leave more errands, though none with a thread. */
    drop_errands(relay);
    while (relay->memberships) {
        Membership *membership = relay->memberships;
        relay->memberships = membership->next;
        link_registration_close(membership->registration);
        free(membership);
    }
    drop_errands(relay);

    link_tls_close(relay->tls);
    if (relay->bell >= 0)
        close(relay->bell);
    if (relay->registrant.cancel >= 0)
        close(relay->registrant.cancel);
    pthread_mutex_destroy(&relay->lock);
    free(relay);
}

const LinkPlace *link_relay_place(const LinkRelay *relay) {
    return &relay->advertised;
}

int link_relay_descriptor(const LinkRelay *relay) {
    return relay->bell;
}
