/* How every connection to a router begins: TLS with the router key, one request and one reply,
 * each a greeting. docs/routers.md says which fields each request uses; the others are zero. */
#pragma once

#include "shim/link/greeting.h"
#include "shim/link/tls.h"

extern const LinkProtocol link_relay_protocol;

enum { LINK_RELAY_TEXT_BYTES = 512 };

typedef enum LinkRelayPurpose {
    LINK_RELAY_REGISTER = 1,
    LINK_RELAY_DIAL,
    LINK_RELAY_ANSWER,
    LINK_RELAY_TRUNK,
    LINK_RELAY_PUBLISH,
    LINK_RELAY_LOOK_UP,
    LINK_RELAY_STATUS,
} LinkRelayPurpose;

typedef struct LinkRelayRequest {
    LinkRelayPurpose purpose;
    LinkTime patience;
    LinkKey key; /* for the seals of the frames that follow */
    LinkId id, target;
    uint32_t call;
    LinkPlace place;
    const char *name, *value; /* NULL is sent as empty */
} LinkRelayRequest;

typedef enum LinkRelayVerdict {
    LINK_RELAY_GRANTED,
    LINK_RELAY_REFUSED, /* the text says why */
    LINK_RELAY_CROSSED, /* the router is itself making the trunk that was asked for */
} LinkRelayVerdict;

typedef struct LinkRelayReply {
    LinkRelayVerdict verdict;
    LinkId id;
    uint32_t number;
    LinkPlace place;
    char text[LINK_RELAY_TEXT_BYTES];
} LinkRelayReply;

bool link_same_place(const LinkPlace *a, const LinkPlace *b);

/* Reaches a router and authenticates. */
LinkStream *link_relay_connect(LinkTls *tls, const LinkPlace *router, LinkLimit limit,
                               LinkError *error);
/* Gives the request a new key, sends it and reads the reply. Fails unless it is granted. */
bool link_relay_ask(LinkStream *stream, LinkRelayRequest *request, LinkRelayReply *reply,
                    LinkLimit limit, LinkError *error);
/* Connects, asks and drops TLS. Returns the socket, or -1. */
int link_relay_request(LinkTls *tls, const LinkPlace *router, LinkRelayRequest *request,
                       LinkRelayReply *reply, LinkLimit limit, LinkError *error);
/* Asks for the router's report, which the caller frees. */
char *link_relay_ask_status(LinkStream *stream, LinkLimit limit, LinkError *error);
/* Puts the router's place before the cause, and returns false. */
bool link_relay_blame(const LinkPlace *router, LinkError *error);

/* The words of this refusal are part of the protocol: by them, a caller knows that its peer is
 * gone, and not only out of reach. */
void link_relay_fail_for_absence(LinkError *error, LinkId id);
bool link_relay_tells_absence(const LinkError *error, LinkId id);

/* The router's side. The request's texts point into the greeting. Replying never waits. */
bool link_relay_get_request(const LinkGreeting *greeting, LinkRelayRequest *request);
bool link_relay_reply(LinkStream *stream, const LinkRelayReply *reply);
