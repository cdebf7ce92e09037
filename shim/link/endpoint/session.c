/* How two endpoints come to share one stream, and how they give it up.
 *
 * Either may dial, or both. The one with the lower id leads: it says START on a stream that has
 * greeted it, and the follower answers once it is done with any earlier stream. Nothing else is
 * sent until then, so a spare stream carries no message, and its dialler simply closes it.
 *
 * A side with no use for the stream says RELEASE, and holds new sends back until the answer. That
 * is CLOSE, or KEEP, which makes it the other side's turn to ask. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "shim/link/endpoint/endpoint.h"

/* How long a peer that should have been reachable is given to reach us instead. */
#define GRACE (2 * LINK_SECOND)

static LinkChannel *candidate_at(LinkNode *node) {
    return LINK_ITEM(node, LinkChannel, candidate);
}

static void fail_dial(LinkPeer *peer, const char *reason, LinkTime grace) {
    if (peer->gone || peer->active)
        return;
    link_fail(&peer->cause, "%s", reason);
    peer->give_up = link_now() + grace;
    link_heartbeat_serve(peer->endpoint, peer->endpoint->timeout);
    link_peer_unsettle(peer);
}

/* For how long after our dial has failed theirs may still come. */
static LinkTime grace_for(const LinkPeer *peer) {
    LinkTime timeout = peer->endpoint->timeout;
    if (peer->is_unaware || !link_has_place(link_address(peer->endpoint)))
        return 0;
    return link_has_place(&peer->address) && GRACE < timeout ? GRACE : timeout;
}

static bool say_hello(LinkChannel *channel) {
    LinkEndpoint *endpoint = channel->endpoint;
    char address[LINK_ADDRESS_TEXT_BYTES];
    link_address_format(link_address(endpoint), address);
    LinkWriter hello = {0};
    link_put(&hello, 8, (uint64_t)endpoint->timeout);
    link_put_format(&hello, &endpoint->format);
    link_put_text(&hello, address);
    link_put_text(&hello, endpoint->title);
    LinkFrame frame = {.kind = LINK_FRAME_HELLO, .length = (uint32_t)hello.size};
    if (!hello.failed)
        link_channel_emit(channel, frame, hello.bytes);
    free(hello.bytes);
    return !hello.failed;
}

const char *link_session_hello(LinkChannel *channel) {
    LinkPeer *peer = channel->peer;
    LinkReader hello = {.next = channel->hello.bytes, .left = channel->hello.size};
    uint64_t timeout = link_get(&hello, 8);
    LinkFormat format = link_get_format(&hello);
    LinkAddress address;
    bool has_address = link_address_parse(link_get_text(&hello), &address);
    const char *title = link_get_text(&hello);
    if (hello.failed || !has_address || timeout == 0 || timeout > INT64_MAX)
        return "a malformed hello";
    if (address.id != peer->address.id)
        return "the hello of another endpoint";
    if (!link_has_place(&peer->address))
        peer->address = address;
    peer->format = format;
    if (*title)
        link_copy_title(peer->title, title);
    channel->their_timeout = (LinkTime)timeout;
    link_heartbeat_serve(peer->endpoint, channel->their_timeout);
    channel->stage = LINK_STAGE_GREETED;
    link_peer_unsettle(peer);
    return NULL;
}

static void add_candidate(LinkPeer *peer, LinkStream *stream, LinkRoute route, bool dialled) {
    LinkError error;
    LinkChannel *channel = link_channel_open(peer->endpoint, stream, &error);
    if (!channel) {
        link_warn("dropped a stream to %s: %s", peer->title, error.text);
        if (dialled)
            fail_dial(peer, error.text, 0);
        return;
    }
    channel->peer = peer;
    channel->route = route;
    channel->dialled = dialled;
    channel->can_resume = route != LINK_ROUTE_LOCAL;
    link_list_append(&peer->candidates, &channel->candidate);
    if (!say_hello(channel))
        link_session_fail(channel, true, "out of memory");
}

static void take_stream(LinkPeer *peer, const LinkGateEvent *event, bool dialled) {
    if (!peer || (peer->gone && !peer->endpoint->closing) ||
        (dialled && peer->active && peer->active->stream)) {
        link_stream_close(event->stream);
        return;
    }
    add_candidate(peer, event->stream, event->route, dialled);
    if (peer->gone)
        link_session_leave(peer); /* a latecomer gets its goodbye too */
}

void link_session_event(LinkEndpoint *endpoint, const LinkGateEvent *event) {
    bool dialled = event->kind != LINK_GATE_ACCEPTED;
    LinkPeer *peer = link_peer_with_id(endpoint, event->id);
    if (peer) {
        link_peer_unsettle(peer);
        peer->dialling &= !dialled;
    }
    if (event->kind != LINK_GATE_FAILED) {
        take_stream(peer, event, dialled);
    } else if (peer && link_channel_is_suspended(peer->active)) {
        link_resume_note_failure(peer, event->error.text, event->is_absent);
    } else if (peer) {
        peer->undialable = true;
        fail_dial(peer, event->error.text, grace_for(peer));
    }
}

/* An endpoint reaches itself through a pipe: it reads its own frames, and answers them. */
static void dial_self(LinkPeer *peer) {
    LinkError error;
    LinkStream *stream = NULL;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) == 0)
        stream = link_stream_plain(ends[0], ends[1], &error);
    else
        link_fail(&error, "cannot make a pipe: %s", strerror(errno));
    if (stream)
        add_candidate(peer, stream, LINK_ROUTE_LOCAL, true);
    else
        fail_dial(peer, error.text, 0);
}

static void dial(LinkPeer *peer) {
    if (peer->address.id == link_address(peer->endpoint)->id)
        dial_self(peer);
    else if (link_gate_dial(peer->endpoint->gate, &peer->address))
        peer->dialling = true;
    else
        fail_dial(peer, "out of memory", 0);
}

static void activate(LinkChannel *channel) {
    LinkPeer *peer = channel->peer;
    link_list_remove(&channel->candidate);
    channel->stage = LINK_STAGE_ACTIVE;
    channel->may_ask = channel->dialled;
    peer->active = channel;
    peer->session++;
    peer->is_unaware = false;
    peer->give_up = 0;
    for (LinkNode *node = peer->candidates.first, *next; node; node = next) {
        next = node->next;
        if (candidate_at(node)->dialled)
            link_channel_close(candidate_at(node));
    }
    link_note("link to %s by %s opened", peer->title, link_route_name(channel->route));
    link_peer_unsettle(peer);
    peer->endpoint->moves++;
}

static LinkChannel *find_candidate(const LinkPeer *peer, LinkStage stage) {
    LinkNode *node = peer->candidates.first;
    while (node && candidate_at(node)->stage != stage)
        node = node->next;
    return candidate_at(node);
}

static void choose_candidate(LinkPeer *peer) {
    LinkChannel *chosen = find_candidate(peer, LINK_STAGE_CHOSEN);
    if (link_we_lead(peer)) {
        if (!chosen && (chosen = find_candidate(peer, LINK_STAGE_GREETED))) {
            link_channel_say(chosen, LINK_FRAME_START);
            chosen->stage = LINK_STAGE_CHOSEN;
        }
    } else if (chosen) {
        link_channel_say(chosen, LINK_FRAME_START);
        activate(chosen);
    }
}

static void seek_stream(LinkPeer *peer) {
    if (peer->candidates.first)
        choose_candidate(peer);
    else if (peer->said_goodbye)
        link_peer_end(peer);
    else if (!peer->wanted || peer->dialling)
        return;
    else if (!peer->give_up)
        dial(peer);
    else if (link_now() >= peer->give_up)
        link_peer_lose(peer, peer->cause.text);
}

/* A stream that we might not be able to dial again is kept, however idle. */
static bool needs_stream(const LinkPeer *peer) {
    const LinkChannel *channel = peer->active;
    bool one_way = peer->dialling || peer->undialable || !link_has_place(&peer->address);
    return link_peer_in_use(peer) ||
           (one_way && !channel->dialled && channel->route != LINK_ROUTE_LOCAL);
}

void link_session_advance(LinkPeer *peer) {
    if (peer->gone)
        return;
    peer->wanted &= link_peer_in_use(peer);
    if (!peer->wanted)
        peer->give_up = 0;
    if (peer->endpoint->closing && peer->posts == 0)
        link_session_leave(peer);
    else if (!peer->active)
        seek_stream(peer);
    else if (!peer->active->stream)
        link_resume_advance(peer);
    link_sends_pump(peer);
    LinkChannel *channel = peer->active;
    if (channel && channel->may_ask && !channel->asking && !needs_stream(peer)) {
        channel->may_ask = false;
        channel->asking = true;
        link_channel_say(channel, LINK_FRAME_RELEASE);
    }
}

static void say_last(LinkChannel *channel, LinkFrameKind kind) {
    link_channel_say(channel, kind);
    link_channel_drain(channel);
}

void link_session_leave(LinkPeer *peer) {
    if (peer->active)
        say_last(peer->active, LINK_FRAME_GOODBYE);
    while (peer->candidates.first)
        say_last(candidate_at(peer->candidates.first), LINK_FRAME_GOODBYE);
    link_peer_end(peer);
}

static const char *take_start(LinkChannel *channel) {
    bool leading = link_we_lead(channel->peer);
    if (channel->stage != (leading ? LINK_STAGE_CHOSEN : LINK_STAGE_GREETED))
        return "a start out of turn";
    if (leading)
        activate(channel);
    else
        channel->stage = LINK_STAGE_CHOSEN;
    return NULL;
}

static void take_goodbye(LinkChannel *channel) {
    LinkPeer *peer = channel->peer;
    bool was_active = channel == peer->active;
    /* A goodbye on a spare stream can overtake messages on the chosen one, so it is only noted. */
    peer->said_goodbye = true;
    channel->heard_last = true;
    say_last(channel, LINK_FRAME_CLOSE);
    if (was_active)
        link_peer_end(peer);
}

static void take_release(LinkChannel *channel) {
    /* A message that crossed the request has given them a use for the stream again. */
    if (needs_stream(channel->peer) || link_channel_has_unacknowledged_data(channel)) {
        channel->may_ask = true;
        link_channel_say(channel, LINK_FRAME_KEEP);
    } else {
        say_last(channel, LINK_FRAME_CLOSE);
    }
}

static const char *take_answer(LinkChannel *channel, LinkFrameKind kind) {
    LinkPeer *peer = channel->peer;
    if (!channel->asking)
        return "an answer to a release that was never asked for";
    channel->asking = false;
    if (kind == LINK_FRAME_KEEP)
        return NULL;
    if (peer->arrivals_by_offer.count > 0)
        return "a close in the middle of a transfer";
    /* Whoever took a reference meanwhile saw a connected peer, and expects to notice its end. */
    peer->wanted = true;
    channel->heard_last = true;
    say_last(channel, LINK_FRAME_CLOSE);
    return NULL;
}

const char *link_session_frame(LinkChannel *channel, const LinkFrame *frame) {
    link_peer_unsettle(channel->peer);
    if (frame->kind == LINK_FRAME_RESUME ||
        (frame->kind == LINK_FRAME_START && link_channel_is_suspended(channel->peer->active)))
        return link_resume_frame(channel, frame);
    if (frame->kind == LINK_FRAME_START)
        return take_start(channel);
    if (frame->kind == LINK_FRAME_GOODBYE)
        take_goodbye(channel);
    else if (channel->stage != LINK_STAGE_ACTIVE)
        return "a frame before the start";
    else if (frame->kind == LINK_FRAME_RELEASE)
        take_release(channel);
    else
        return take_answer(channel, frame->kind);
    return NULL;
}

void link_session_fail(LinkChannel *channel, bool at_fault, const char *reason) {
    LinkPeer *peer = channel->peer;
    if (channel->stage == LINK_STAGE_ACTIVE) {
        link_peer_lose(peer, reason);
        return;
    }
    if (peer && at_fault)
        link_warn("dropped a stream to %s: %s", peer->title, reason);
    else if (at_fault && link_channel_has_unacknowledged_data(channel))
        link_warn("a peer may have missed its last messages: %s", reason);
    if (peer && channel->dialled && link_channel_is_suspended(peer->active))
        link_resume_note_failure(peer, reason, true);
    else if (peer && channel->dialled)
        fail_dial(peer, reason, 0);
    link_channel_close(channel);
}
