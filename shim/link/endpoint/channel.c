/* A channel's life, and its output. Writing never closes a channel, so it is safe anywhere. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>

#include "shim/link/endpoint/endpoint.h"

static bool tell_epoll(LinkChannel *channel, int operation, int descriptor, uint32_t events) {
    struct epoll_event event = {.events = events, .data.ptr = channel};
    return epoll_ctl(channel->endpoint->epoll, operation, descriptor, &event) == 0 ||
           link_fail(&channel->error, "cannot watch its stream: %s", strerror(errno));
}

static void await_room(LinkChannel *channel, bool awaits) {
    if (awaits == channel->awaits_room || !channel->stream)
        return;
    channel->awaits_room = awaits;
    channel->endpoint->writers += awaits ? 1 : -1;
    int output = link_stream_output(channel->stream);
    bool told = output == link_stream_input(channel->stream)
                    ? tell_epoll(channel, EPOLL_CTL_MOD, output, EPOLLIN | (awaits ? EPOLLOUT : 0))
                    : tell_epoll(channel, awaits ? EPOLL_CTL_ADD : EPOLL_CTL_DEL, output, EPOLLOUT);
    channel->broken |= !told;
}

/* A broken channel asks for room too, so that some turn comes to it. */
static void update_interest(LinkChannel *channel) {
    await_room(channel, channel->blocked || channel->has_more || channel->broken);
}

void link_channel_set_more(LinkChannel *channel, bool has_more) {
    channel->has_more = has_more;
    update_interest(channel);
}

LinkChannel *link_channel_open(LinkEndpoint *endpoint, LinkStream *stream, LinkError *error) {
    LinkChannel *channel = calloc(1, sizeof *channel);
    if (!channel) {
        link_fail(error, "out of memory");
        goto fail;
    }
    channel->endpoint = endpoint;
    channel->stream = stream;
    channel->owed = endpoint->credit;
    channel->their_timeout = endpoint->timeout;
    if (!tell_epoll(channel, EPOLL_CTL_ADD, link_stream_input(stream), EPOLLIN)) {
        *error = channel->error;
        goto fail;
    }
    link_list_append(&endpoint->channels, &channel->node);
    if (link_stream_has_input(stream))
        link_list_append(&endpoint->unread, &channel->chore);
    link_heartbeat_serve(endpoint, endpoint->timeout);
    return channel;
fail:
    link_stream_close(stream);
    free(channel);
    return NULL;
}

static void leave_peer(LinkChannel *channel) {
    LinkPeer *peer = channel->peer;
    if (!peer)
        return;
    if (peer->active == channel) {
        link_note("link to %s by %s closed: %ju bytes sent, %ju received", peer->title,
                  link_route_name(channel->route), (uintmax_t)peer->sent_bytes,
                  (uintmax_t)peer->received_bytes);
        peer->active = NULL;
    }
    link_list_remove(&channel->candidate);
    link_peer_unsettle(peer);
    channel->peer = NULL;
}

/* Closing would not take it out of the epoll set while a forked child has a copy. */
static LinkStream *detach_stream(LinkChannel *channel) {
    LinkStream *stream = channel->stream;
    await_room(channel, false);
    if (stream)
        tell_epoll(channel, EPOLL_CTL_DEL, link_stream_input(stream), 0);
    channel->stream = NULL;
    link_list_remove(&channel->chore);
    if (channel->endpoint->recent == channel)
        channel->endpoint->recent = NULL;
    return stream;
}

void link_channel_let_stream_go(LinkChannel *channel) {
    link_stream_close(detach_stream(channel));
}

bool link_channel_take_stream(LinkChannel *channel, LinkChannel *from) {
    LinkStream *stream = detach_stream(from);
    if (!tell_epoll(channel, EPOLL_CTL_ADD, link_stream_input(stream), EPOLLIN)) {
        link_stream_close(stream);
        return false;
    }
    channel->stream = stream;
    channel->route = from->route;
    link_list_append(&channel->endpoint->unread, &channel->chore);
    update_interest(channel);
    return true;
}

static void stop_keeping(LinkChannel *channel) {
    channel->can_resume = false;
    link_replay_trim(&channel->replay, UINT64_MAX);
}

void link_channel_close(LinkChannel *channel) {
    LinkEndpoint *endpoint = channel->endpoint;
    leave_peer(channel);
    link_channel_let_stream_go(channel);
    stop_keeping(channel);
    channel->stage = LINK_STAGE_CLOSED;
    link_list_append(&endpoint->closed, &channel->chore);
    endpoint->moves++;
}

void link_channel_free(LinkChannel *channel) {
    link_list_remove(&channel->node);
    free(channel->hello.bytes);
    free(channel->backlog.bytes);
    free(channel);
}

void link_channel_drain(LinkChannel *channel) {
    leave_peer(channel);
    stop_keeping(channel);
    channel->stage = LINK_STAGE_DRAINING;
    link_channel_set_more(channel, false);
    if (!channel->stream || (channel->heard_last && !channel->blocked))
        link_channel_close(channel);
}

/* Writes until the stream is full, and shortens the parts by what it took. */
static void push(LinkChannel *channel, struct iovec *parts, int count) {
    while (count > 0) {
        if (parts->iov_len == 0) {
            parts++;
            count--;
            continue;
        }
        ssize_t written = link_stream_write(channel->stream, parts, count, &channel->error);
        if (written <= 0) {
            channel->broken |= written < 0;
            channel->blocked = true;
            return;
        }
        channel->endpoint->moves++;
        for (struct iovec *part = parts; part < parts + count; part++) {
            size_t taken = (size_t)written < part->iov_len ? (size_t)written : part->iov_len;
            part->iov_base = (uint8_t *)part->iov_base + taken;
            part->iov_len -= taken;
            written -= (ssize_t)taken;
        }
    }
    int flushed = link_stream_flush(channel->stream, &channel->error);
    channel->broken |= flushed < 0;
    channel->blocked = flushed <= 0;
}

bool link_channel_write(LinkChannel *channel, struct iovec *parts, int count) {
    if (channel->broken || !channel->stream || link_is_inherited(channel->endpoint))
        return false;
    if (!channel->blocked)
        push(channel, parts, count);
    if (!channel->blocked)
        return true;
    for (int i = 0; i < count; i++)
        link_put_bytes(&channel->backlog, parts[i].iov_base, parts[i].iov_len);
    if (channel->backlog.failed) {
        link_fail(&channel->error, "out of memory");
        channel->broken = true;
    }
    update_interest(channel);
    return !channel->broken;
}

/* Without memory to keep a frame it goes on, but can no longer resume. */
static bool emit(LinkChannel *channel, LinkFrame frame, const void *payload, const void *lender) {
    frame.sequence = (uint32_t)channel->frames_sent++;
    frame.acknowledgement = (uint32_t)channel->frames_received;
    frame.credit = channel->owed;
    channel->granted += channel->owed;
    channel->owed = 0;
    channel->spoke = true;
    channel->bytes_answered = channel->bytes_received;
    uint8_t head[LINK_HEAD_LIMIT];
    struct iovec parts[] = {{head, link_frame_encode(&frame, head)},
                            {(void *)payload, frame.length}};
    if (channel->peer)
        channel->peer->sent_bytes += parts[0].iov_len + frame.length;
    if (channel->can_resume &&
        !link_replay_add(&channel->replay, head, parts[0].iov_len, payload, frame.length, lender))
        stop_keeping(channel);
    return link_channel_write(channel, parts, frame.length > 0 ? 2 : 1) ||
           (channel->can_resume && channel->stage == LINK_STAGE_ACTIVE);
}

bool link_channel_emit(LinkChannel *channel, LinkFrame frame, const void *payload) {
    return emit(channel, frame, payload, NULL);
}

bool link_channel_emit_fragment(LinkChannel *channel, LinkFrame frame, const LinkTransfer *send) {
    return emit(channel, frame, (const uint8_t *)send->data + send->sent, send);
}

void link_channel_return_data(LinkChannel *channel, const LinkTransfer *send) {
    if (!link_replay_keep(&channel->replay, send))
        stop_keeping(channel);
}

bool link_channel_say(LinkChannel *channel, LinkFrameKind kind) {
    return link_channel_emit(channel, (LinkFrame){.kind = kind}, NULL);
}

void link_channel_flush(LinkChannel *channel) {
    LinkWriter *backlog = &channel->backlog;
    if (channel->blocked && !channel->broken) {
        struct iovec rest = {.iov_len = backlog->size - channel->flushed};
        if (rest.iov_len > 0)
            rest.iov_base = backlog->bytes + channel->flushed;
        push(channel, &rest, 1);
        channel->flushed = backlog->size - rest.iov_len;
        if (rest.iov_len == 0)
            channel->flushed = backlog->size = 0;
    }
    if (channel->stage == LINK_STAGE_ACTIVE)
        link_sends_pump(channel->peer);
    else if (channel->stage == LINK_STAGE_DRAINING)
        link_channel_drain(channel);
    else
        update_interest(channel);
}
