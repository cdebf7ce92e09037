/* A channel whose stream drops is suspended, and goes on over a new stream from the very byte that
 * each side had reached. So nothing above it sees the break.
 *
 * A suspended side dials, and says RESUME, with its count of bytes, on every stream that greets it.
 * That suspends the other side too. The leader says START on one where both have spoken. Each then
 * closes the rest, so it never reads a stream on which it gave an older count. */
#include <stdlib.h>

#include "shim/link/endpoint/endpoint.h"

#define DIAL_INTERVAL (200 * LINK_MILLISECOND)
/* For how long word that the peer is absent must last. One that has lost its router needs a moment
 * to register again. */
#define ABSENCE_TIME (1500 * LINK_MILLISECOND)

static LinkChannel *candidate_at(LinkNode *node) {
    return LINK_ITEM(node, LinkChannel, candidate);
}

bool link_resume_suspend(LinkChannel *channel, const char *reason, bool has_ended) {
    LinkPeer *peer = channel->peer;
    if (channel->stage != LINK_STAGE_ACTIVE || !channel->can_resume || peer->endpoint->closing)
        return false;
    link_note("link to %s dropped: %s", peer->title, reason);
    link_channel_let_stream_go(channel);
    link_fail(&channel->error, "%s", reason);
    channel->broken = channel->has_more = false;
    channel->blocked = true;
    channel->flushed = channel->backlog.size = 0;
    /* The follower dials later, so that the two seldom cross. */
    channel->next_dial = link_now() + (link_we_lead(peer) ? 0 : DIAL_INTERVAL / 2);
    /* With no place to dial, all we know is that a process's end closes its sockets in order. */
    channel->absent_since =
        has_ended && !link_has_place(&peer->address) && channel->route == LINK_ROUTE_TCP
            ? link_now()
            : 0;
    link_heartbeat_serve(peer->endpoint, LINK_RESUME_PACE);
    link_peer_unsettle(peer);
    return true;
}

void link_resume_note_failure(LinkPeer *peer, const char *reason, bool is_absent) {
    LinkChannel *channel = peer->active;
    channel->next_dial = link_now() + DIAL_INTERVAL;
    if (is_absent && !channel->absent_since)
        channel->absent_since = link_now();
    else if (!is_absent && link_has_place(&peer->address))
        channel->absent_since = 0;
    link_fail(&channel->last_dial, "%s", reason);
}

void link_resume_give_up(LinkPeer *peer) {
    const LinkChannel *channel = peer->active;
    LinkError cause = channel->error;
    if (!channel->absent_since)
        link_fail(&cause, "%s, and no other was made within ISTHMUS_TIMEOUT%s%s", cause.text,
                  channel->last_dial.text[0] ? ": " : "", channel->last_dial.text);
    link_peer_lose(peer, cause.text);
}

/* Gives the candidate's stream to the suspended channel. */
static void graft(LinkChannel *candidate) {
    LinkPeer *peer = candidate->peer;
    LinkChannel *channel = peer->active;
    if (candidate->backlog.size > candidate->flushed)
        link_put_bytes(&channel->backlog, candidate->backlog.bytes + candidate->flushed,
                       candidate->backlog.size - candidate->flushed);
    if (!link_replay_write(&channel->replay, candidate->their_count, &channel->backlog) ||
        !link_channel_take_stream(channel, candidate)) {
        free(channel->backlog.bytes);
        channel->backlog = (LinkWriter){0};
        link_channel_close(candidate);
        return;
    }
    candidate->successor = channel;
    while (peer->candidates.first)
        link_channel_close(candidate_at(peer->candidates.first));
    channel->last_dial.text[0] = '\0';
    channel->heard = true;
    link_note("link to %s by %s resumed", peer->title, link_route_name(channel->route));
}

static void say_resume(LinkChannel *candidate) {
    if (!candidate->said_resume)
        link_channel_emit(
            candidate,
            (LinkFrame){.kind = LINK_FRAME_RESUME, .size = candidate->peer->active->bytes_received},
            NULL);
    candidate->said_resume = true;
}

void link_resume_advance(LinkPeer *peer) {
    LinkChannel *channel = peer->active;
    for (LinkNode *node = peer->candidates.first; node; node = node->next) {
        LinkChannel *candidate = candidate_at(node);
        if (candidate->stage == LINK_STAGE_GREETING)
            continue;
        say_resume(candidate);
        if (candidate->heard_resume && link_we_lead(peer)) {
            link_channel_say(candidate, LINK_FRAME_START);
            graft(candidate);
            return;
        }
    }
    if (peer->dialling || peer->candidates.first)
        return;
    if (channel->absent_since && link_now() - channel->absent_since > ABSENCE_TIME)
        link_resume_give_up(peer);
    else if (link_now() >= channel->next_dial)
        peer->dialling = link_gate_dial(peer->endpoint->gate, &peer->address);
}

const char *link_resume_frame(LinkChannel *candidate, const LinkFrame *frame) {
    LinkChannel *channel = candidate->peer->active;
    if (candidate == channel || candidate->stage == LINK_STAGE_GREETING)
        return "a request to resume out of turn";
    if (!channel || (channel->stream &&
                     !link_resume_suspend(channel, "its other end saw the stream drop", false))) {
        link_channel_close(candidate); /* we have nothing to resume */
        return NULL;
    }
    if (frame->kind == LINK_FRAME_RESUME) {
        candidate->their_count = frame->size;
        candidate->heard_resume = true;
        say_resume(candidate);
    } else if (candidate->heard_resume && !link_we_lead(candidate->peer)) {
        graft(candidate);
    } else {
        link_peer_lose(candidate->peer, "its stream dropped, and it could not resume");
    }
    return NULL;
}
