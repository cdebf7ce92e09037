/* Starting and stopping a router, and the three actors that serve the others. */
#include "shim/router/router.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "shim/router/reception.h"

static void attend_lobby(RouterActor *actor) {
    Router *router = actor->router;
    LinkGuest guest;
    if (link_lobby_next(router->lobby, &guest)) {
        router_receive(router, &guest);
        router_wake(actor);
    } else if (poll(&(struct pollfd){actor->input, POLLIN, 0}, 1, 0) > 0) {
        router_wake(actor);
    }
}

static void leave_lobby(RouterActor *actor) {
    router_unwatch(actor);
    router_actor_free(actor);
}

static void tick_all(RouterActor *clock) {
    uint64_t expiries;
    if (read(clock->input, &expiries, sizeof expiries) < 0)
        return;
    for (RouterKind kind = 0; kind < ROUTER_KINDS; kind++)
        for (RouterActor *actor = router_first(clock->router, kind); actor;
             actor = router_next(actor))
            if (actor->role->tick)
                actor->role->tick(actor);
}

static void heed_bell(RouterActor *actor) {
    actor->router->stopping = actor->readable;
}

static const RouterRole lobby_role = {ROUTER_SERVICE, attend_lobby, NULL, leave_lobby};
static const RouterRole clock_role = {ROUTER_SERVICE, tick_all, NULL, router_actor_free};
static const RouterRole bell_role = {ROUTER_SERVICE, heed_bell, NULL, router_actor_free};

static RouterActor *new_service(Router *router, const RouterRole *role, LinkError *error) {
    return router_actor_new(router, role, sizeof(RouterActor), error);
}

static bool start_clock(Router *router, LinkError *error) {
    RouterActor *actor = new_service(router, &clock_role, error);
    if (!actor)
        return false;
    int timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK);
    if (timer < 0)
        return link_fail(error, "cannot make a timer: %m");
    struct timespec tick = link_timespec(ROUTER_TICK);
    timerfd_settime(timer, 0, &(struct itimerspec){.it_interval = tick, .it_value = tick}, NULL);
    return router_watch(actor, timer, timer, error);
}

static bool hang_bell(Router *router, LinkError *error) {
    RouterActor *actor = new_service(router, &bell_role, error);
    router->bell = actor ? link_bell_open(error) : -1;
    return router->bell >= 0 && router_watch(actor, router->bell, router->bell, error);
}

static bool open_lobby(Router *router, LinkError *error) {
    router->lobby = link_lobby_open(&link_relay_protocol, router->timeout, error);
    RouterActor *actor = router->lobby ? new_service(router, &lobby_role, error) : NULL;
    if (!actor)
        return false;
    int descriptor = link_lobby_descriptor(router->lobby);
    return router_watch(actor, descriptor, descriptor, error);
}

static bool open_port(Router *router, const RouterOptions *options, LinkError *error) {
    LinkPlace place = options->listen;
    if (!place.host[0])
        place = (LinkPlace){.host = "127.0.0.1", .port = place.port};
    int listener = link_tcp_listen(&place, place.port, error);
    if (listener < 0 ||
        !link_lobby_listen(router->lobby, listener, router->tls, ROUTER_DOOR_TCP, error) ||
        !link_tcp_advertise(&place, error))
        return false;
    link_place_format(&place, router->place);
    router->advertised = options->advertise.host[0] ? options->advertise : place;
    router->advertised.port = options->advertise.port ? options->advertise.port : place.port;
    return true;
}

static bool open_local_socket(Router *router, const char *realm, LinkError *error) {
    LinkLocalName name = link_local_name(realm, ROUTER_LOCAL_KIND, router->id);
    int listener = link_local_listen(&name, error);
    return listener >= 0 &&
           link_lobby_listen(router->lobby, listener, NULL, ROUTER_DOOR_LOCAL, error);
}

static void end_all(Router *router, RouterKind kind) {
    for (RouterActor *actor; (actor = router_first(router, kind));)
        actor->role->end(actor);
}

static void *run(void *argument) {
    Router *router = argument;
    while (!router->stopping)
        router_take_turns(router);
    /* Their last writes need this thread, on which SIGPIPE is blocked. */
    for (RouterKind kind = 0; kind < ROUTER_SERVICE; kind++)
        end_all(router, kind);
    return NULL;
}

static void release(Router *router) {
    end_all(router, ROUTER_SERVICE);
    if (router->lobby)
        link_lobby_close(router->lobby);
    link_tls_close(router->tls);
    if (router->poller >= 0)
        close(router->poller);
    free(router);
}

Router *router_start(const LinkSettings *settings, const RouterOptions *options, LinkError *error) {
    Router *router = calloc(1, sizeof *router);
    if (!router) {
        link_fail(error, "out of memory");
        return NULL;
    }
    router->id = link_new_id();
    router->timeout = settings->timeout;
    router->options = *options;
    router->keeps_quiet = settings->keeps_quiet;
    router->poller = epoll_create1(EPOLL_CLOEXEC);
    if (router->poller < 0)
        link_fail(error, "cannot make an event queue: %m");
    else
        router->tls = link_tls_open(settings, LINK_KEY_ROUTER, error);
    if (router->tls && start_clock(router, error) && hang_bell(router, error) &&
        open_lobby(router, error) && open_port(router, options, error) &&
        open_local_socket(router, settings->realm, error) &&
        link_thread_start(&router->thread, run, router, error))
        return router;
    release(router);
    return NULL;
}

void router_stop(Router *router) {
    link_bell_ring(router->bell);
    pthread_join(router->thread, NULL);
    link_note("the router at %s carried %" PRIu64 " bytes in %" PRIu64 " circuits", router->place,
              router->bytes, router->circuits);
    release(router);
}

const char *router_place(const Router *router) {
    return router->place;
}
