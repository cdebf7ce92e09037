/* Where an endpoint's streams come from. The gate listens, keeps its registration with a router,
 * chooses routes and authenticates; strangers are dropped and logged here, and never seen above.
 * Only opening, closing and taking a router block, and one thread uses a gate at a time. */
#pragma once

#include "shim/link/settings.h"
#include "shim/link/stream.h"

typedef struct LinkGate LinkGate;

typedef enum LinkGateEventKind {
    LINK_GATE_DIALLED,  /* `stream` reaches the endpoint `id` that we dialled */
    LINK_GATE_FAILED,   /* no route reached `id`; `error` says what each one met */
    LINK_GATE_ACCEPTED, /* `stream` comes from the endpoint `id`, and was meant for us */
    LINK_GATE_QUERIED,  /* `stream` comes from `isthmus status`, which reads text until it ends */
} LinkGateEventKind;

typedef struct LinkGateEvent {
    LinkGateEventKind kind;
    LinkId id;
    LinkStream *stream; /* now the caller's */
    LinkRoute route;
    LinkError error;
    bool is_absent; /* its host or its router answered, and it is not there */
} LinkGateEvent;

/* `title` tells a router's status whose endpoint this is. */
LinkGate *link_gate_open(const LinkSettings *settings, const char *title, LinkError *error);
void link_gate_close(LinkGate *gate);
const LinkAddress *link_gate_address(const LinkGate *gate);
/* As link_use_router. */
bool link_gate_use_router(LinkGate *gate, const LinkPlace *router, LinkError *error);

/* Gives exactly one event, DIALLED or FAILED, within the settings' timeout, unless it returns false
 * because memory ran out. */
bool link_gate_dial(LinkGate *gate, const LinkAddress *address);

/* Readable when link_gate_next has work to do, its timers included. */
int link_gate_descriptor(const LinkGate *gate);
/* Does that work, and returns false once no event is left. */
bool link_gate_next(LinkGate *gate, LinkGateEvent *event);

/* For `isthmus status`: blocks, and gives the stream on which an endpoint of this host answers. */
LinkStream *link_gate_query(const LinkSettings *settings, LinkId id, LinkError *error);
