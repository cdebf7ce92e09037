/* The thread holds the lock except while it sleeps, or answers a dial. Only it frees a strand. */
#include "shim/launch/command/site/tunnel.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "shim/launch/command/site/strand.h"
#include "shim/launch/command/words.h"
#include "shim/link/wait.h"

#define GREETING "\nisthmus-agent 1\n"
#define ANY_GREETING "\nisthmus-agent "

enum { HEAD_BYTES = 8, PIECE_BYTES = 1 << 16, MOST_BODY_BYTES = (1 << 24) - 1, MOST_STRANDS = 128 };
enum { BEATS_PER_TIMEOUT = 8, FIRST_SOCKET = 4 };
typedef enum Kind { BEAT = 1, MESSAGE, OPEN, DATA, CREDIT, END } Kind;

typedef struct Letter {
    LinkNode node;
    TunnelMessage message;
    uint8_t bytes[];
} Letter;

struct Tunnel {
    TunnelEnds ends;
    pthread_t thread;
    int alarm, news; /* the thread's bell, and the owner's */
    pthread_mutex_t answer_lock;
    TunnelAnswer *answer;
    void *context;

    pthread_mutex_t lock;
    Backlog in, out;
    LinkList strands, letters;
    Letter *taken;
    uint32_t last_number;
    int strand_count, silent_beats;
    LinkTime next_beat;
    bool is_greeted, is_lost, is_flushing, is_dismissed;
    LinkError cause;
    uint8_t piece[PIECE_BYTES];
};

static void lose(Tunnel *tunnel, const char *cause) {
    if (!tunnel->is_lost)
        link_fail(&tunnel->cause, "%s", cause);
    tunnel->is_lost = true;
}

static void put(Tunnel *tunnel, Kind kind, uint32_t number, const void *body, size_t size) {
    link_put(&tunnel->out.all, 1, kind);
    link_put(&tunnel->out.all, 3, size);
    link_put(&tunnel->out.all, 4, number);
    link_put_bytes(&tunnel->out.all, body, size);
    if (tunnel->out.all.failed || size > MOST_BODY_BYTES)
        lose(tunnel, "a message is too long");
}

static void add_letter(Tunnel *tunnel, int kind, const uint8_t *bytes, size_t size) {
    Letter *letter = launch_allocate(1, sizeof *letter + size);
    memcpy(letter->bytes, bytes, size);
    letter->message = (TunnelMessage){kind, {.next = letter->bytes, .left = size}};
    link_list_append(&tunnel->letters, &letter->node);
    link_bell_ring(tunnel->news);
}

static void add_strand(Tunnel *tunnel, uint32_t number, int source, int sink, bool is_borrowed) {
    Strand *strand = launch_allocate(1, sizeof *strand);
    *strand = (Strand){.number = number,
                       .source = source,
                       .sink = sink,
                       .is_borrowed = is_borrowed,
                       .credit = STRAND_WINDOW,
                       .has_far_end = sink < 0};
    link_list_append(&tunnel->strands, &strand->node);
    tunnel->strand_count++;
}

static Strand *strand_at(LinkNode *node) {
    return LINK_ITEM(node, Strand, node);
}

/* Input */

static void answer_dial(Tunnel *tunnel, uint32_t number, LinkReader body) {
    LinkPlace place;
    int socket = -1;
    if (link_place_parse(link_get_text(&body), &place, NULL) &&
        tunnel->strand_count < MOST_STRANDS / 2) {
        pthread_mutex_unlock(&tunnel->lock);
        pthread_mutex_lock(&tunnel->answer_lock);
        socket = tunnel->answer ? tunnel->answer(tunnel->context, &place) : -1;
        pthread_mutex_unlock(&tunnel->answer_lock);
        pthread_mutex_lock(&tunnel->lock);
    }
    if (socket >= 0)
        add_strand(tunnel, number, socket, socket, false);
    else
        put(tunnel, END, number, NULL, 0);
}

static void take_frame(Tunnel *tunnel, uint64_t kind, uint32_t number, LinkReader body) {
    LinkNode *node = tunnel->strands.first;
    while (node && strand_at(node)->number != number)
        node = node->next;
    Strand *strand = strand_at(node);
    if (kind == MESSAGE && number != TUNNEL_LOST)
        add_letter(tunnel, (int)number, body.next, body.left);
    else if (kind == OPEN && !strand)
        answer_dial(tunnel, number, body);
    else if (kind < BEAT || kind > END ||
             (kind == DATA && strand && backlog_size(&strand->arrived) + body.left > STRAND_WINDOW))
        lose(tunnel, "it sent a malformed frame");
    else if (kind == DATA && strand)
        link_put_bytes(&strand->arrived.all, body.next, body.left);
    else if (kind == CREDIT && strand)
        strand->credit += link_get(&body, 4);
    else if (kind == END && strand)
        strand->has_far_end = true;
    if (strand && strand->arrived.all.failed)
        lose(tunnel, "out of memory");
}

static void find_greeting(Tunnel *tunnel) {
    const uint8_t *bytes = tunnel->in.all.bytes + tunnel->in.start;
    size_t size = backlog_size(&tunnel->in), length = strlen(GREETING);
    const uint8_t *found = memmem(bytes, size, ANY_GREETING, strlen(ANY_GREETING));
    size_t noise = found ? (size_t)(found - bytes) : size > length ? size - length : 0;
    tunnel->is_greeted = found && size - noise >= length;
    if (tunnel->is_greeted && memcmp(found, GREETING, length) != 0)
        lose(tunnel,
             "its Isthmus speaks another version of the protocol; install the same at both sites");
    backlog_drop(&tunnel->in, noise + (tunnel->is_greeted ? length : 0));
}

static void read_input(Tunnel *tunnel) {
    ssize_t count = read(tunnel->ends.input, tunnel->piece, PIECE_BYTES);
    if (count == 0 || (count < 0 && errno != EAGAIN))
        lose(tunnel, "the connection ended");
    if (count <= 0)
        return;
    tunnel->silent_beats = 0;
    link_put_bytes(&tunnel->in.all, tunnel->piece, (size_t)count);
    if (tunnel->in.all.failed)
        lose(tunnel, "out of memory");
    else if (!tunnel->is_greeted)
        find_greeting(tunnel);
    while (tunnel->is_greeted && !tunnel->is_lost && backlog_size(&tunnel->in) >= HEAD_BYTES) {
        const uint8_t *head = tunnel->in.all.bytes + tunnel->in.start;
        size_t size = link_load(head + 1, 3);
        if (backlog_size(&tunnel->in) < HEAD_BYTES + size)
            return;
        take_frame(tunnel, head[0], (uint32_t)link_load(head + 4, 4),
                   (LinkReader){.next = head + HEAD_BYTES, .left = size});
        backlog_drop(&tunnel->in, HEAD_BYTES + size);
    }
}

/* Output */

/* If it fails, what was sent to us is still read, up to its end. */
static void write_output(Tunnel *tunnel) {
    size_t size = backlog_size(&tunnel->out);
    ssize_t count = write(tunnel->ends.output, tunnel->out.all.bytes + tunnel->out.start, size);
    backlog_drop(&tunnel->out, count >= 0 ? (size_t)count : errno == EAGAIN ? 0 : size);
}

static bool may_read(const Tunnel *tunnel, const Strand *strand) {
    return strand->source >= 0 && strand->credit > 0 && backlog_size(&tunnel->out) < PIECE_BYTES;
}

static void serve_strand(Tunnel *tunnel, Strand *strand, bool is_readable, bool has_room) {
    if (tunnel->is_lost || (tunnel->is_flushing && strand->number >= FIRST_SOCKET))
        strand_close_source(strand);
    if (may_read(tunnel, strand) && (is_readable || tunnel->is_flushing)) {
        ssize_t size = strand_read(strand, tunnel->piece, PIECE_BYTES);
        if (size == 0 && tunnel->is_flushing)
            strand_close_source(strand);
        if (size != 0)
            put(tunnel, size > 0 ? DATA : END, strand->number, tunnel->piece,
                size > 0 ? (size_t)size : 0);
    }
    strand->has_far_end |= tunnel->is_lost || tunnel->is_flushing;
    if ((tunnel->is_lost || tunnel->is_flushing) && !strand->is_borrowed)
        backlog_drop(&strand->arrived, backlog_size(&strand->arrived));
    bool waits = strand->sink >= 0 && backlog_size(&strand->arrived) > 0 && !has_room;
    uint8_t written[4];
    link_store(written, sizeof written, waits ? 0 : strand_write(strand));
    if (link_load(written, sizeof written) > 0 && !strand->has_far_end)
        put(tunnel, CREDIT, strand->number, written, sizeof written);
    if (strand->is_borrowed && strand->is_unwritable)
        lose(tunnel, "its output cannot be written here");
    if (strand->source < 0 && strand->sink < 0 && strand->has_far_end) {
        strand_free(strand);
        tunnel->strand_count--;
    }
}

/* Silence is counted in beats that we were awake for, so our own suspension is not the other's. */
static void beat(Tunnel *tunnel) {
    if (link_now() < tunnel->next_beat)
        return;
    tunnel->next_beat = link_now() + tunnel->ends.timeout / BEATS_PER_TIMEOUT;
    if (!tunnel->is_greeted)
        return;
    put(tunnel, BEAT, 0, NULL, 0);
    LinkError cause;
    link_fail(&cause, "it has been silent for %g s (ISTHMUS_TIMEOUT)",
              (double)tunnel->ends.timeout / LINK_SECOND);
    if (++tunnel->silent_beats > BEATS_PER_TIMEOUT)
        lose(tunnel, cause.text);
}

static void take_turn(Tunnel *tunnel) {
    enum { ALARM, INPUT, OUTPUT, STRANDS };
    bool writes = backlog_size(&tunnel->out) > 0 && tunnel->is_greeted && !tunnel->is_lost;
    struct pollfd events[STRANDS + 2 * MOST_STRANDS] = {
        {tunnel->alarm, POLLIN, 0},
        {tunnel->is_lost ? -1 : tunnel->ends.input, POLLIN, 0},
        {writes ? tunnel->ends.output : -1, POLLOUT, 0}};
    int count = STRANDS;
    LinkTime deadline = tunnel->next_beat;
    for (LinkNode *node = tunnel->strands.first; node; node = node->next) {
        const Strand *strand = strand_at(node);
        bool reads = may_read(tunnel, strand);
        events[count++] = (struct pollfd){reads ? strand->source : -1, POLLIN, 0};
        events[count++] =
            (struct pollfd){backlog_size(&strand->arrived) ? strand->sink : -1, POLLOUT, 0};
        deadline = reads && tunnel->is_flushing ? 0 : deadline;
    }
    pthread_mutex_unlock(&tunnel->lock);
    link_poll(events, count, deadline);
    link_bell_clear(tunnel->alarm);
    pthread_mutex_lock(&tunnel->lock);
    if (events[INPUT].revents)
        read_input(tunnel);
    beat(tunnel);
    LinkNode *node = tunnel->strands.first;
    for (int at = STRANDS; node; at += 2) {
        Strand *strand = strand_at(node);
        node = node->next;
        serve_strand(tunnel, strand, at < count && events[at].revents,
                     at < count && events[at + 1].revents);
    }
    if (backlog_size(&tunnel->out) > 0 && tunnel->is_greeted && !tunnel->is_lost)
        write_output(tunnel);
}

static bool is_over(const Tunnel *tunnel) {
    return tunnel->is_dismissed ||
           (!tunnel->strands.first &&
            (tunnel->is_lost || (tunnel->is_flushing && backlog_size(&tunnel->out) == 0)));
}

static void *run(void *argument) {
    Tunnel *tunnel = argument;
    pthread_mutex_lock(&tunnel->lock);
    while (!is_over(tunnel))
        take_turn(tunnel);
    lose(tunnel, "it was closed");
    LinkWriter cause = {0};
    link_put_text(&cause, tunnel->cause.text);
    add_letter(tunnel, TUNNEL_LOST, cause.bytes, cause.size);
    free(cause.bytes);
    pthread_mutex_unlock(&tunnel->lock);
    return NULL;
}

/* The owner's side */

static void release(Tunnel *tunnel) {
    while (tunnel->strands.first)
        strand_free(strand_at(tunnel->strands.first));
    for (LinkNode *node; (node = link_list_take(&tunnel->letters));)
        free(LINK_ITEM(node, Letter, node));
    const int descriptors[] = {tunnel->ends.input, tunnel->ends.output, tunnel->alarm,
                               tunnel->news};
    for (size_t i = 0; i < sizeof descriptors / sizeof *descriptors; i++)
        close(descriptors[i]);
    free(tunnel->taken);
    free(tunnel->in.all.bytes);
    free(tunnel->out.all.bytes);
    free(tunnel);
}

static int unblocked(int descriptor) {
    fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) | O_NONBLOCK);
    return descriptor;
}

Tunnel *tunnel_open(const TunnelEnds *ends, LinkError *error) {
    Tunnel *tunnel = launch_allocate(1, sizeof *tunnel);
    tunnel->ends = *ends;
    pthread_mutex_init(&tunnel->lock, NULL);
    pthread_mutex_init(&tunnel->answer_lock, NULL);
    unblocked(ends->input);
    unblocked(ends->output);
    tunnel->is_greeted = ends->is_agent;
    tunnel->last_number = FIRST_SOCKET + ends->is_agent;
    if (ends->is_agent) {
        link_put_bytes(&tunnel->out.all, GREETING, strlen(GREETING));
        add_strand(tunnel, 1 + STDIN_FILENO, -1, unblocked(ends->streams[STDIN_FILENO]), false);
    }
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        add_strand(tunnel, 1 + (uint32_t)stream,
                   ends->is_agent ? unblocked(ends->streams[stream]) : -1,
                   ends->is_agent ? -1 : ends->streams[stream], !ends->is_agent);
    tunnel->alarm = link_bell_open(error);
    tunnel->news = link_bell_open(error);
    if (tunnel->alarm >= 0 && tunnel->news >= 0 &&
        link_thread_start(&tunnel->thread, run, tunnel, error))
        return tunnel;
    release(tunnel);
    return NULL;
}

static void unlock_and_wake(Tunnel *tunnel) {
    pthread_mutex_unlock(&tunnel->lock);
    link_bell_ring(tunnel->alarm);
}

void tunnel_set_timeout(Tunnel *tunnel, LinkTime timeout) {
    pthread_mutex_lock(&tunnel->lock);
    tunnel->ends.timeout = timeout;
    tunnel->next_beat = 0;
    unlock_and_wake(tunnel);
}

void tunnel_set_answer(Tunnel *tunnel, TunnelAnswer *answer, void *context) {
    pthread_mutex_lock(&tunnel->answer_lock);
    tunnel->answer = answer;
    tunnel->context = context;
    pthread_mutex_unlock(&tunnel->answer_lock);
}

void tunnel_close(Tunnel *tunnel, bool flushes) {
    pthread_mutex_lock(&tunnel->lock);
    *(flushes ? &tunnel->is_flushing : &tunnel->is_dismissed) = true;
    unlock_and_wake(tunnel);
    pthread_join(tunnel->thread, NULL);
    release(tunnel);
}

void tunnel_send(Tunnel *tunnel, int kind, const LinkWriter *body) {
    pthread_mutex_lock(&tunnel->lock);
    if (body->failed)
        lose(tunnel, "out of memory");
    put(tunnel, MESSAGE, (uint32_t)kind, body->bytes, body->size);
    unlock_and_wake(tunnel);
}

int tunnel_dial(Tunnel *tunnel, const LinkPlace *place) {
    char text[LINK_PLACE_TEXT_BYTES];
    LinkWriter body = {0};
    link_put_text(&body, link_place_format(place, text));
    int ends[2] = {-1, -1};
    pthread_mutex_lock(&tunnel->lock);
    if (!tunnel->is_lost && tunnel->strand_count < MOST_STRANDS / 2 &&
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends) == 0) {
        add_strand(tunnel, tunnel->last_number += 2, ends[1], ends[1], false);
        put(tunnel, OPEN, tunnel->last_number, body.bytes, body.size);
    }
    unlock_and_wake(tunnel);
    free(body.bytes);
    return ends[0];
}

void tunnel_share_input(Tunnel *tunnel) {
    pthread_mutex_lock(&tunnel->lock);
    add_strand(tunnel, 1 + STDIN_FILENO, STDIN_FILENO, -1, true);
    unlock_and_wake(tunnel);
}

int tunnel_descriptor(const Tunnel *tunnel) {
    return tunnel->news;
}

bool tunnel_next(Tunnel *tunnel, TunnelMessage *message) {
    pthread_mutex_lock(&tunnel->lock);
    free(tunnel->taken);
    tunnel->taken = LINK_ITEM(link_list_take(&tunnel->letters), Letter, node);
    if (tunnel->taken)
        *message = tunnel->taken->message;
    if (!tunnel->letters.first)
        link_bell_clear(tunnel->news);
    pthread_mutex_unlock(&tunnel->lock);
    return tunnel->taken != NULL;
}
