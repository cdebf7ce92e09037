/* The thread reads only fields of the router that never change. */
#include "shim/router/trunk_dial.h"

#include <stdlib.h>
#include <unistd.h>

#include "shim/link/socket.h"

static void *run(void *argument) {
    RouterDial *dial = argument;
    LinkLimit limit = {.deadline = link_now() + dial->router->timeout, .cancel = dial->cancel};
    const RouterOptions *options = &dial->router->options;
    int socket = options->dial ? options->dial(options->context, &dial->place, limit, &dial->error)
                               : link_tcp_dial(&dial->place, limit, &dial->error);
    LinkStream *stream =
        socket < 0 ? NULL : link_tls_connect(dial->router->tls, socket, limit, &dial->error);
    if (stream && !atomic_flag_test_and_set(&dial->decided) &&
        link_relay_ask(stream, &dial->request, &dial->reply, limit, &dial->error))
        dial->socket = link_tls_detach(stream);
    else if (stream)
        link_stream_close(stream);
    /* The other router's own request is on its way, and will call this dial off. */
    if (dial->reply.verdict == LINK_RELAY_CROSSED)
        link_wait(-1, 0, limit, NULL);
    link_bell_ring(dial->done);
    return NULL;
}

static void close_bells(const RouterDial *dial) {
    if (dial->cancel >= 0)
        close(dial->cancel);
    if (dial->done >= 0)
        close(dial->done);
}

RouterDial *router_dial_start(const Router *router, const LinkPlace *place, LinkError *error) {
    RouterDial *dial = malloc(sizeof *dial);
    if (!dial) {
        link_fail(error, "it is out of memory");
        return NULL;
    }
    *dial = (RouterDial){.router = router,
                         .place = *place,
                         .cancel = link_bell_open(error),
                         .done = link_bell_open(error),
                         .decided = ATOMIC_FLAG_INIT,
                         .socket = -1,
                         .request = {.purpose = LINK_RELAY_TRUNK,
                                     .patience = router->timeout,
                                     .id = router->id,
                                     .place = router->advertised}};
    if (dial->cancel >= 0 && dial->done >= 0 && link_thread_start(&dial->thread, run, dial, error))
        return dial;
    close_bells(dial);
    free(dial);
    return NULL;
}

bool router_dial_give_way(RouterDial *dial) {
    return !atomic_flag_test_and_set(&dial->decided);
}

void router_dial_finish(RouterDial *dial) {
    link_bell_ring(dial->cancel);
    pthread_join(dial->thread, NULL);
    close_bells(dial);
}

void router_dial_abandon(RouterDial *dial) {
    router_dial_finish(dial);
    if (dial->socket >= 0)
        close(dial->socket);
    free(dial);
}

typedef struct RetiredDial {
    RouterActor actor;
    RouterDial *dial;
} RetiredDial;

static void end_retired(RouterActor *actor) {
    router_unwatch(actor);
    router_dial_abandon(((RetiredDial *)actor)->dial);
    router_actor_free(actor);
}

static void attend_retired(RouterActor *actor) {
    if (actor->readable)
        end_retired(actor);
}

void router_dial_retire(Router *router, RouterDial *dial) {
    static const RouterRole role = {ROUTER_RETIRED_DIAL, attend_retired, NULL, end_retired};
    RetiredDial *retired = router_actor_new(router, &role, sizeof *retired, NULL);
    if (!retired) {
        router_dial_abandon(dial);
        return;
    }
    retired->dial = dial;
    if (!router_watch(&retired->actor, dial->done, dial->done, NULL))
        end_retired(&retired->actor);
}
