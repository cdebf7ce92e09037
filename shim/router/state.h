/* What the parts of a router share. It is one thread, on which actors take turns: each is woken by
 * its descriptors or by another actor, does a bounded piece of work, and wakes itself if more is
 * left. An actor is freed only in its own turn, so those that it calls never pull the ground from
 * under it. */
#pragma once

#include "shim/link/list.h"
#include "shim/link/lobby.h"
#include "shim/link/relay_frame.h"
#include "shim/link/relay_request.h"
#include "shim/router/router.h"

/* With the windows of window.h, these keep a router under 64 MB. */
enum {
    ROUTER_MOST_LEGS = 4096,
    ROUTER_MOST_ENDPOINTS = 4096,
    ROUTER_MOST_TRUNKS = 32,
    ROUTER_MOST_NAMES = 1024,
    ROUTER_MOST_REPORTS = 4,
};

/* Time is counted in ticks that the router has lived through. So moving data needs no clock, and a
 * router that was stopped for a while does not take the silence for its peers'. */
#define ROUTER_TICK (250 * LINK_MILLISECOND)

/* The kind of the Unix socket on which a router gives its report. */
#define ROUTER_LOCAL_KIND "router"

typedef struct RouterActor RouterActor;
typedef struct RouterLeg RouterLeg;
typedef struct RouterTrunk RouterTrunk;

typedef enum RouterKind {
    ROUTER_LEG,
    ROUTER_TRUNK,
    ROUTER_RETIRED_DIAL,
    ROUTER_ENDPOINT,
    ROUTER_NAME,
    ROUTER_REPORT,
    ROUTER_SERVICE, /* the lobby, the clock and the bell that stops the router */
    ROUTER_KINDS,
} RouterKind;

typedef struct RouterRole {
    RouterKind kind;
    void (*act)(RouterActor *actor);
    void (*tick)(RouterActor *actor); /* may be NULL, and frees no actor */
    void (*end)(RouterActor *actor);  /* frees it */
} RouterRole;

/* The first member of whatever takes turns. */
struct RouterActor {
    Router *router;
    const RouterRole *role;
    LinkNode member, turn;
    int input, output; /* the same socket twice, two pipes, or -1 */
    /* Descriptors report only changes, so these stay set until a call finds otherwise. */
    bool readable, writable, hung_up;
};

struct Router {
    LinkId id;
    LinkTime timeout;
    RouterOptions options;
    LinkPlace advertised;
    char place[LINK_PLACE_TEXT_BYTES];
    LinkTls *tls;
    LinkLobby *lobby;

    pthread_t thread;
    int poller;
    bool stopping, keeps_quiet;
    int bell; /* stops it */
    LinkList ready;
    LinkList actors[ROUTER_KINDS];
    int counts[ROUTER_KINDS];

    RouterLeg *legs[ROUTER_MOST_LEGS]; /* by number, modulo the size */
    uint32_t last_number;
    size_t lent; /* to the windows of legs */
    uint64_t circuits, bytes;

    /* Every read lands here, and what is not written on at once is queued elsewhere. */
    uint8_t scratch[LINK_RELAY_HEAD_BYTES + LINK_RELAY_DATA_BYTES];
};

/* Returns `size` zeroed bytes that begin with an actor, or fails if there are too many. */
void *router_actor_new(Router *router, const RouterRole *role, size_t size, LinkError *error);
/* Closes its descriptors too. */
void router_actor_free(RouterActor *actor);
/* Takes over the descriptors, even if it fails. */
bool router_watch(RouterActor *actor, int input, int output, LinkError *error);
/* Gives the descriptors back, unclosed. */
void router_unwatch(RouterActor *actor);

/* The first actor of a kind, or the one after `actor`. NULL if there is none. */
void *router_first(const Router *router, RouterKind kind);
void *router_next(const void *actor);

void router_wake(RouterActor *actor);
/* Waits if no actor is ready, and then gives a turn to each one that is. */
void router_take_turns(Router *router);

enum { ROUTER_ENDED = -1, ROUTER_FAILED = -2 };

/* Returns how many bytes came, 0 if none can now, or one of the codes above. It wakes the actor if
 * there may be more. */
ssize_t router_read(RouterActor *actor, void *bytes, size_t size);
/* Returns how many bytes went, or ROUTER_FAILED. */
ssize_t router_write(RouterActor *actor, const struct iovec *parts, int count);

/* How many ticks a peer's patience lasts; never less than a second's worth. */
int router_ticks(LinkTime patience);
