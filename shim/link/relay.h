/* The client half of the relay protocol (docs/routers.md): an endpoint's registrations with
 * routers, and the circuits that it dials or is called on.
 *
 * A circuit comes out as a connected socket that never blocks and carries raw bytes to the other
 * endpoint. Nothing vouches for that endpoint yet, so the caller runs TLS over it, and the side
 * that dialled must speak first. One thread uses a relay at a time. */
#pragma once

#include "shim/link/names.h"
#include "shim/link/stream.h"

typedef struct LinkRelay LinkRelay;

typedef enum LinkRelayEventKind {
    LINK_RELAY_DIALLED, /* `socket` leads to the endpoint `id` that we dialled */
    LINK_RELAY_FAILED,  /* no circuit reached `id`; `error` says why */
    LINK_RELAY_CALLED,  /* `socket` comes from an endpoint that registered as `id` */
} LinkRelayEventKind;

typedef struct LinkRelayEvent {
    LinkRelayEventKind kind;
    LinkId id;
    int socket; /* now the caller's */
    LinkError error;
} LinkRelayEvent;

/* If the settings name a router, blocks until `id` is registered there, and registers again
 * whenever that router is lost. Otherwise it touches neither the network nor the key file. */
LinkRelay *link_relay_open(const LinkSettings *settings, LinkId id, const char *title,
                           LinkError *error);
void link_relay_close(LinkRelay *relay);
/* Makes this its own router, as if the settings had named it. */
bool link_relay_settle_at(LinkRelay *relay, const LinkPlace *router, LinkError *error);
/* Where others reach our router, for the endpoint's address. The host is empty if there is none. */
const LinkPlace *link_relay_place(const LinkRelay *relay);

/* Gives exactly one event, DIALLED or FAILED, within `patience`. With no router of our own, it
 * first registers at the one in the address. */
void link_relay_dial(LinkRelay *relay, const LinkAddress *address, LinkTime patience);

/* Readable when link_relay_next has work to do, its timers included. */
int link_relay_descriptor(const LinkRelay *relay);
/* Does that work without blocking, and returns false once no event is left. */
bool link_relay_next(LinkRelay *relay, LinkRelayEvent *event);

/* The calls below ask the router in the settings. They block, within the settings' timeout, and
 * are thread-safe. */

typedef struct LinkRelayName LinkRelayName;

/* Fails if the name is taken. It stays published until it is withdrawn or the process ends. */
LinkRelayName *link_relay_publish(const LinkSettings *settings, const char *name, const char *value,
                                  LinkError *error);
/* Returns once the router has forgotten the name, or is lost. */
void link_relay_withdraw(LinkRelayName *published);
bool link_relay_look_up(const LinkSettings *settings, const char *name,
                        char value[LINK_NAME_VALUE_BYTES], LinkError *error);
/* The router's report for `isthmus status`, which the caller frees. */
char *link_relay_status(const LinkSettings *settings, LinkError *error);
