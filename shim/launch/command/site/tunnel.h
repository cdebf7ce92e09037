/* All that two sites say to each other over one ssh stream: messages, a job's standard streams, and
 * the trunks of routers that have no open port. A thread of its own moves them, and keeps up the
 * heartbeats, whatever its owner is doing. docs/site-protocol.md has the bytes. */
#pragma once

#include "shim/link/address.h"
#include "shim/link/bytes.h"
#include "shim/link/clock.h"
#include "shim/link/error.h"

typedef struct Tunnel Tunnel;

typedef struct TunnelEnds {
    int input, output; /* taken over */
    /* An agent speaks first, and a login may print anything before it does. */
    bool is_agent;
    /* Standard output and error, in an agent to read and at home to write; and in an agent,
     * standard input to write. An agent's are taken over. */
    int streams[3];
    LinkTime timeout;
} TunnelEnds;

/* Gives a socket to the router at a place that the other end asks for, or -1. It runs on the
 * tunnel's thread. */
typedef int TunnelAnswer(void *context, const LinkPlace *place);

Tunnel *tunnel_open(const TunnelEnds *ends, LinkError *error);
void tunnel_set_timeout(Tunnel *tunnel, LinkTime timeout);
/* Once it returns, the function before is no longer running. */
void tunnel_set_answer(Tunnel *tunnel, TunnelAnswer *answer, void *context);
/* Sends what can be read now, if `flushes`, and then frees it. */
void tunnel_close(Tunnel *tunnel, bool flushes);

/* These three are thread-safe. */
void tunnel_send(Tunnel *tunnel, int kind, const LinkWriter *body);
/* A socket that leads to that router, or -1. It ends at once if the other end knows of none. */
int tunnel_dial(Tunnel *tunnel, const LinkPlace *place);
/* From now on, our standard input is the agent's. */
void tunnel_share_input(Tunnel *tunnel);

/* The last message, once all output is written: a text, which says how the stream ended. */
enum { TUNNEL_LOST = 0 };

typedef struct TunnelMessage {
    int kind;
    LinkReader body;
} TunnelMessage;

/* Readable while a message waits. */
int tunnel_descriptor(const Tunnel *tunnel);
/* Does not block. The message lasts until the next call. */
bool tunnel_next(Tunnel *tunnel, TunnelMessage *message);
