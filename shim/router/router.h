/* A router, on a thread of its own that blocks all signals. It relays circuits between the
 * endpoints that register with it, and with the routers that it has trunks to (docs/routers.md). */
#pragma once

#include "shim/link/settings.h"
#include "shim/link/wait.h"

typedef struct Router Router;

/* Zeroed, it asks for a free port on loopback. */
typedef struct RouterOptions {
    LinkPlace listen;
    LinkPlace advertise; /* for other routers; a missing host or port is the listener's */
    /* Gives a socket to another router, or -1, in the place of link_tcp_dial. It runs on any
     * thread. */
    int (*dial)(void *context, const LinkPlace *place, LinkLimit limit, LinkError *error);
    void *context;
} RouterOptions;

/* Of the settings, only the key file, the realm and the timeout count. The router is ready when
 * this returns. */
Router *router_start(const LinkSettings *settings, const RouterOptions *options, LinkError *error);
/* Closes every connection, notes the totals, and frees the router. */
void router_stop(Router *router);

/* Where it listens, as HOST:PORT: the value for ISTHMUS_ROUTER. */
const char *router_place(const Router *router);
