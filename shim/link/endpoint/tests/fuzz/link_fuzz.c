/* A libFuzzer target for the frame parser and the endpoint above it. The input is first parsed as
 * it is, whole and byte by byte. Then it is run as a script, in which a peer sends bytes and frames
 * while the owner sends, receives and withdraws. Whatever happens, every transfer must finish and
 * everything be freed. The gate and the streams are replaced, so that runs repeat exactly. */
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "shim/link/endpoint/endpoint.h"

enum { OWN_ID = 2, SLOTS = 8, CREDIT = 6000, SIZE_LIMIT = 8192 };

struct LinkStream {
    int descriptor;
    bool ended;
    LinkWriter input;
    size_t consumed;
};

static LinkEndpoint *endpoint;
static LinkReader script;
static LinkAddress their_address;
static size_t read_limit, write_room;
static LinkMessage *messages[SLOTS];
static LinkTransfer *sends[SLOTS];
static size_t transfers;

static void require(bool condition) {
    if (!condition)
        abort();
}

LinkGate *link_gate_open(const LinkSettings *settings, const char *title, LinkError *error) {
    (void)settings, (void)title, (void)error;
    return (LinkGate *)&their_address;
}

void link_gate_close(LinkGate *gate) {
    (void)gate;
}

const LinkAddress *link_gate_address(const LinkGate *gate) {
    static const LinkAddress address = {.id = OWN_ID};
    (void)gate;
    return &address;
}

bool link_gate_use_router(LinkGate *gate, const LinkPlace *router, LinkError *error) {
    (void)gate, (void)router;
    return link_fail(error, "there is no network here");
}

bool link_gate_dial(LinkGate *gate, const LinkAddress *address) {
    (void)gate, (void)address;
    return false;
}

int link_gate_descriptor(const LinkGate *gate) {
    (void)gate;
    return eventfd(0, 0);
}

bool link_gate_next(LinkGate *gate, LinkGateEvent *event) {
    (void)gate, (void)event;
    return false;
}

LinkStream *link_stream_plain(int input, int output, LinkError *error) {
    (void)output, (void)error;
    LinkStream *stream = calloc(1, sizeof *stream);
    require(stream);
    stream->descriptor = input;
    return stream;
}

void link_stream_close(LinkStream *stream) {
    close(stream->descriptor);
    free(stream->input.bytes);
    free(stream);
}

int link_stream_input(const LinkStream *stream) {
    return stream->descriptor;
}

int link_stream_output(const LinkStream *stream) {
    return stream->descriptor;
}

bool link_stream_has_input(const LinkStream *stream) {
    return stream->consumed < stream->input.size;
}

ssize_t link_stream_read(LinkStream *stream, void *bytes, size_t size, LinkError *error) {
    (void)error;
    size_t left = stream->input.size - stream->consumed;
    if (left == 0)
        return stream->ended ? LINK_STREAM_ENDED : 0;
    size = size < read_limit ? size : read_limit;
    size = size < left ? size : left;
    memcpy(bytes, stream->input.bytes + stream->consumed, size);
    stream->consumed += size;
    return (ssize_t)size;
}

ssize_t link_stream_write(LinkStream *stream, const struct iovec *parts, int count,
                          LinkError *error) {
    static uint8_t sink[2 * SIZE_LIMIT];
    (void)count;
    if (stream->ended) {
        link_fail(error, "ended");
        return LINK_STREAM_FAILED;
    }
    size_t size = parts->iov_len < write_room ? parts->iov_len : write_room;
    size = size < sizeof sink ? size : sizeof sink;
    memcpy(sink, parts->iov_base, size);
    write_room -= size;
    return (ssize_t)size;
}

int link_stream_flush(LinkStream *stream, LinkError *error) {
    (void)stream, (void)error;
    return 1;
}

static LinkWriter parse_and_encode(const uint8_t *bytes, size_t size, size_t piece) {
    LinkParser parser = {0};
    LinkWriter copy = {0};
    for (size_t at = 0, used; at < size && !parser.fault; at += used) {
        uint8_t head[LINK_HEAD_LIMIT];
        size_t left = size - at;
        LinkParsed parsed = link_parse(&parser, bytes + at, piece < left ? piece : left, &used);
        if (parsed == LINK_PARSED_HEAD)
            link_put_bytes(&copy, head, link_frame_encode(&parser.frame, head));
        else if (parsed == LINK_PARSED_PAYLOAD)
            link_put_bytes(&copy, bytes + at, used);
    }
    return copy;
}

static void check_parser(const uint8_t *bytes, size_t size) {
    LinkWriter whole = parse_and_encode(bytes, size, size);
    LinkWriter split = parse_and_encode(bytes, size, 1);
    require(whole.size == split.size && whole.size <= size);
    require(whole.size == 0 || (memcmp(whole.bytes, bytes, whole.size) == 0 &&
                                memcmp(split.bytes, bytes, split.size) == 0));
    free(whole.bytes);
    free(split.bytes);
}

static size_t next(size_t limit) {
    return link_get(&script, limit > 256 ? 2 : 1) % limit;
}

static void finished(LinkTransfer *transfer) {
    for (int i = 0; i < SLOTS; i++)
        if (sends[i] == transfer)
            sends[i] = NULL;
    transfers--;
    free(transfer);
}

static LinkTransfer *new_transfer(void) {
    size_t size = next(SIZE_LIMIT);
    LinkTransfer *transfer = malloc(sizeof *transfer + size);
    require(transfer);
    *transfer = (LinkTransfer){.data = transfer + 1, .size = size, .finished = finished};
    transfers++;
    return transfer;
}

static void receive(size_t slot) {
    LinkMessage *message = messages[slot];
    messages[slot] = NULL;
    if (message && next(2))
        link_receive(message, new_transfer());
    else if (message)
        link_discard(message);
}

static void arrived(void *context, LinkMessage *message) {
    (void)context;
    size_t slot = next(SLOTS);
    receive(slot);
    messages[slot] = message;
    message->owner = &messages[slot];
    if (next(2))
        receive(slot);
}

static void withdrawn(void *context, LinkMessage *message) {
    (void)context;
    *(LinkMessage **)message->owner = NULL;
}

static void send_or_withdraw(size_t slot) {
    if (sends[slot]) {
        link_withdraw(sends[slot]);
        return;
    }
    LinkPeer *peer = link_peer(endpoint, &their_address);
    sends[slot] = new_transfer();
    link_send(peer, (LinkEnvelope){0}, next(2), sends[slot]);
    link_peer_release(peer);
}

static void feed(LinkChannel *channel, const void *bytes, size_t size) {
    if (!channel->stream)
        return;
    link_put_bytes(&channel->stream->input, bytes, size);
    link_channel_read(channel);
}

/* With the right sequence number, which mutation alone would seldom find. */
static void feed_frame(LinkChannel *channel, LinkFrame frame, const void *payload) {
    uint8_t head[LINK_HEAD_LIMIT];
    frame.sequence = (uint32_t)channel->frames_received;
    frame.acknowledgement =
        (uint32_t)(next(2) ? channel->frames_sent : channel->frames_acknowledged);
    frame.credit = (uint32_t)next(256) * 16;
    feed(channel, head, link_frame_encode(&frame, head));
    feed(channel, payload, next(8) == 7 ? frame.length / 2 : frame.length);
}

static void feed_hello(LinkChannel *channel) {
    char address[LINK_ADDRESS_TEXT_BYTES];
    link_address_format(&their_address, address);
    LinkWriter hello = {0};
    link_put(&hello, 8, LINK_SECOND);
    link_put_format(&hello, &endpoint->format);
    link_put_text(&hello, address);
    link_put_text(&hello, "title");
    hello.bytes[next(hello.size)] ^= (uint8_t)next(256);
    feed_frame(channel, (LinkFrame){.kind = LINK_FRAME_HELLO, .length = (uint32_t)hello.size},
               hello.bytes);
    free(hello.bytes);
}

static void feed_something(LinkChannel *channel) {
    static const uint8_t zeros[SIZE_LIMIT];
    uint8_t raw[64];
    LinkFrame frame = {.kind = (LinkFrameKind)next(LINK_FRAME_GOODBYE + 1)};
    if (frame.kind == LINK_FRAME_HELLO) {
        feed_hello(channel);
    } else if (frame.kind) {
        frame.offer = next(SLOTS);
        frame.size = next(SIZE_LIMIT);
        if (frame.kind == LINK_FRAME_MESSAGE || frame.kind == LINK_FRAME_FRAGMENT)
            frame.length = (uint32_t)frame.size;
        feed_frame(channel, frame, zeros);
    } else {
        size_t size = next(sizeof raw);
        link_get_bytes(&script, raw, size);
        feed(channel, raw, size);
    }
}

static void add_stream(LinkGateEventKind kind) {
    int descriptor = eventfd(0, 0);
    LinkGateEvent event = {.kind = kind,
                           .id = their_address.id,
                           .stream = link_stream_plain(descriptor, descriptor, NULL),
                           .route = LINK_ROUTE_LOCAL};
    link_session_event(endpoint, &event);
}

static void act(void) {
    LinkNode *node = next(2) ? endpoint->channels.first : endpoint->channels.last;
    LinkChannel *channel = LINK_ITEM(node, LinkChannel, node);
    size_t action = next(8);
    if (action == 0 || !channel) {
        add_stream(next(2) ? LINK_GATE_DIALLED : LINK_GATE_ACCEPTED);
    } else if (action == 1) {
        send_or_withdraw(next(SLOTS));
    } else if (action == 2) {
        receive(next(SLOTS));
    } else if (action == 3) {
        write_room = next(SIZE_LIMIT);
        channel->stream->ended |= next(8) == 7;
        link_channel_flush(channel);
    } else {
        feed_something(channel);
    }
}

static void end_everything(void) {
    while (endpoint->channels.first) {
        LinkChannel *channel = LINK_ITEM(endpoint->channels.first, LinkChannel, node);
        channel->stream->ended = true;
        link_channel_read(channel);
        link_settle(endpoint);
    }
    for (size_t slot = 0; slot < SLOTS; slot++)
        receive(slot);
    link_settle(endpoint);
    require(transfers == 0 && !endpoint->peers.first && endpoint->writers == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (!endpoint) {
        static const LinkSettings settings = {.timeout = LINK_SECOND};
        LinkHandlers handlers = {.arrived = arrived, .withdrawn = withdrawn};
        require((endpoint = link_open(&settings, "fuzz", &handlers, NULL)));
        link_crew_stop(endpoint);
        endpoint->credit = CREDIT;
    }
    check_parser(bytes, size);
    script = (LinkReader){.next = bytes, .left = size};
    their_address.id = next(2) ? OWN_ID - 1 : OWN_ID + 1;
    read_limit = next(2) ? 1 + next(256) : SIZE_MAX;
    write_room = SIZE_MAX;
    while (!script.failed) {
        act();
        link_settle(endpoint);
    }
    end_everything();
    return 0;
}
