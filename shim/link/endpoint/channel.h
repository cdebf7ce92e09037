/* A stream as an endpoint uses it: frames in sequence, and credit in both directions. A frame is
 * always taken whole; what the stream has no room for is copied to a backlog. So no transfer is
 * ever caught in mid-frame, and a heartbeat or a goodbye can follow at any time. */
#pragma once

#include "shim/link/endpoint/replay.h"
#include "shim/link/frame.h"
#include "shim/link/link.h"
#include "shim/link/stream.h"

typedef enum LinkStage {
    LINK_STAGE_GREETING, /* their hello is awaited */
    LINK_STAGE_GREETED,
    LINK_STAGE_CHOSEN, /* the leader has said START, and the follower not yet */
    LINK_STAGE_ACTIVE,
    LINK_STAGE_DRAINING, /* we have said our last, and it belongs to no peer */
    LINK_STAGE_CLOSED,
} LinkStage;

typedef struct LinkChannel {
    LinkEndpoint *endpoint;
    LinkPeer *peer;
    LinkNode node, candidate;
    LinkNode chore;     /* among the endpoint's unread or closed channels */
    LinkStream *stream; /* NULL while it is suspended, and once it is closed */
    LinkRoute route;
    LinkStage stage;
    bool dialled;
    bool may_ask, asking; /* the next RELEASE is ours to send; ours awaits its answer */
    bool heard_last;      /* they will say no more */

    LinkParser parser;
    LinkWriter hello;
    LinkWriter backlog;
    size_t flushed;   /* the part of the backlog that is written */
    bool blocked;     /* the backlog or the stream holds bytes */
    bool has_more;    /* its peer's sends stopped only to give others a turn */
    bool awaits_room; /* as epoll was last told */
    bool broken;      /* writing failed with `error`; what was sent to us is still read */
    LinkError error;

    uint64_t frames_sent, frames_received, frames_acknowledged;
    uint64_t offers_sent, offers_received;
    uint64_t last_data, last_ping; /* frames_sent after the last frame of a send, and PING */
    uint64_t credit;               /* ours to spend */
    uint32_t granted, owed;        /* theirs to spend; theirs with the next frame */

    bool heard, spoke;       /* since the last tick */
    LinkTime silence, quiet; /* for how long they, and we, have said nothing */
    LinkTime their_timeout;

    /* See resume.c. */
    bool can_resume;
    LinkReplay replay;
    uint64_t bytes_received, bytes_answered; /* the second, when we last spoke */
    LinkTime next_dial, absent_since;
    LinkError last_dial;
    bool said_resume, heard_resume; /* these four are a candidate's */
    uint64_t their_count;
    struct LinkChannel *successor;
} LinkChannel;

static inline bool link_channel_is_suspended(const LinkChannel *channel) {
    return channel && channel->stage == LINK_STAGE_ACTIVE && !channel->stream;
}

static inline bool link_channel_has_unacknowledged_data(const LinkChannel *channel) {
    return channel->last_data > channel->frames_acknowledged;
}

/* Takes the stream, even on failure. */
LinkChannel *link_channel_open(LinkEndpoint *endpoint, LinkStream *stream, LinkError *error);
/* It is freed by link_settle. */
void link_channel_close(LinkChannel *channel);
void link_channel_free(LinkChannel *channel);
void link_channel_let_stream_go(LinkChannel *channel);
bool link_channel_take_stream(LinkChannel *channel, LinkChannel *from);

/* Fills in the sequence, acknowledgement and credit. These return false if the channel is broken,
 * and will not resume, which is dealt with in a later turn. */
bool link_channel_emit(LinkChannel *channel, LinkFrame frame, const void *payload);
/* The send lends its data, until it ends and takes it back. */
bool link_channel_emit_fragment(LinkChannel *channel, LinkFrame frame, const LinkTransfer *send);
void link_channel_return_data(LinkChannel *channel, const LinkTransfer *send);
bool link_channel_say(LinkChannel *channel, LinkFrameKind kind);
bool link_channel_write(LinkChannel *channel, struct iovec *parts, int count);
void link_channel_set_more(LinkChannel *channel, bool has_more);
/* Parts it from its peer. It closes once its bytes are out and the other side has said its last,
 * for a socket that is closed with bytes unread is reset, and a reset discards what was sent. */
void link_channel_drain(LinkChannel *channel);

/* These serve a stream that may have room, or input. They can run callbacks. */
void link_channel_flush(LinkChannel *channel);
void link_channel_read(LinkChannel *channel);
