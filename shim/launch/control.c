/* A mailbox over a link endpoint. The link's callbacks receive whole messages and queue them, under
 * its lock; the owner sleeps on a bell, beside whatever else it waits for. */
#include "shim/launch/control.h"

#include <stdlib.h>
#include <unistd.h>

/* More than a kernel lets a program have as arguments and environment. */
enum { MAX_MESSAGE_BYTES = 1 << 24 };

typedef struct Letter Letter;
struct Letter {
    LinkTransfer transfer; /* first, so that its callback finds the letter */
    LaunchControl *control;
    LaunchMessage message;
    Letter *next;
    uint8_t bytes[];
};

struct LaunchControl {
    LinkEndpoint *endpoint;
    int bell;
    bool echoes;
    Letter *first, *last;
    Letter *taken; /* the one that the owner is reading */
};

static Letter *new_letter(LaunchControl *control, LinkPeer *peer, size_t size) {
    Letter *letter = calloc(1, sizeof *letter + size);
    if (!letter)
        return NULL;
    link_peer_retain(peer);
    letter->control = control;
    letter->message =
        (LaunchMessage){peer, LAUNCH_VERSION, LAUNCH_GONE, {.next = letter->bytes, .left = size}};
    return letter;
}

static void deliver(Letter *letter) {
    LaunchControl *control = letter->control;
    if (control->echoes) {
        if (letter->message.kind == LAUNCH_PING)
            link_post(letter->message.peer,
                      (LinkEnvelope){.context = LAUNCH_VERSION, .tag = LAUNCH_PONG}, NULL, 0);
        link_peer_release(letter->message.peer);
        free(letter);
        return;
    }
    *(control->first ? &control->last->next : &control->first) = letter;
    control->last = letter;
    link_bell_ring(control->bell);
}

static void received(LinkTransfer *transfer) {
    Letter *letter = (Letter *)transfer;
    if (transfer->outcome != LINK_DONE)
        letter->message.kind = LAUNCH_GONE;
    deliver(letter);
}

static void arrived(void *control, LinkMessage *message) {
    /* One that is too long arrives empty, and so is refused as malformed. */
    size_t size = message->size <= MAX_MESSAGE_BYTES ? message->size : 0;
    Letter *letter = new_letter(control, message->peer, size);
    if (!letter) {
        link_discard(message);
        return;
    }
    letter->message.version = message->envelope.context;
    letter->message.kind = message->envelope.tag;
    letter->transfer = (LinkTransfer){.data = letter->bytes, .size = size, .finished = received};
    link_receive(message, &letter->transfer);
}

static void withdrawn(void *control, LinkMessage *message) {
    (void)control;
    (void)message;
}

static void gone(void *control, LinkPeer *peer) {
    Letter *letter = new_letter(control, peer, 0);
    if (letter)
        deliver(letter);
}

static LinkEndpoint *open_endpoint(LaunchControl *control, LinkSettings settings,
                                   const char *launcher, LaunchRoutes routes, LinkError *error) {
    const LinkHandlers handlers = {control, arrived, withdrawn, gone};
    const char *title = launcher ? launcher : "a rank that calls its launcher";
    settings.route = routes == LAUNCH_ONLY_BY_ROUTER ? LINK_ROUTE_RELAY : LINK_ROUTE_AUTO;
    settings.advertise = (LinkPlace){0};
    settings.keeps_quiet = true;
    if (routes == LAUNCH_DIRECTLY)
        settings.router = (LinkPlace){0};
    settings.listen.port = settings.last_port = 0;
    if (launcher && settings.listen.host[0]) {
        LinkEndpoint *endpoint = link_open(&settings, title, &handlers, error);
        if (endpoint)
            return endpoint;
        /* The host may be one that only the ranks' nodes have. */
        link_note("the launcher serves this node only: %s", error->text);
    }
    settings.listen = (LinkPlace){0};
    return link_open(&settings, title, &handlers, error);
}

LaunchControl *launch_control_open(const LinkSettings *settings, const char *launcher,
                                   LaunchRoutes routes, LinkError *error) {
    LaunchControl *control = calloc(1, sizeof *control);
    if (!control) {
        link_fail(error, "out of memory");
        return NULL;
    }
    control->bell = link_bell_open(error);
    if (control->bell >= 0)
        control->endpoint = open_endpoint(control, *settings, launcher, routes, error);
    if (control->endpoint)
        return control;
    launch_control_close(control);
    return NULL;
}

void launch_control_close(LaunchControl *control) {
    if (!control)
        return;
    if (control->endpoint)
        link_close(control->endpoint);
    while (control->first) {
        Letter *letter = control->first;
        control->first = letter->next;
        free(letter);
    }
    if (control->bell >= 0)
        close(control->bell);
    free(control->taken);
    free(control);
}

const LinkAddress *launch_control_address(const LaunchControl *control) {
    return link_address(control->endpoint);
}

void launch_control_set_status(LaunchControl *control, char *lines) {
    link_lock(control->endpoint);
    link_set_status(control->endpoint, lines);
    link_unlock(control->endpoint);
}

void launch_control_echo(LaunchControl *control) {
    link_lock(control->endpoint);
    control->echoes = true;
    link_unlock(control->endpoint);
}

static bool await_connection(LinkEndpoint *endpoint, LinkPeer *peer, int cancel, LinkError *error) {
    link_peer_call(peer);
    while (link_peer_state(peer) == LINK_PEER_CONNECTING) {
        if (poll(&(struct pollfd){cancel, POLLIN, 0}, 1, 0) > 0)
            return link_fail(error, "interrupted");
        link_progress(endpoint, 10 * LINK_MILLISECOND);
    }
    return link_peer_state(peer) == LINK_PEER_CONNECTED ||
           link_fail(error, "%s", link_peer_cause(peer));
}

LinkPeer *launch_control_connect(LaunchControl *control, const char *address, int cancel,
                                 LinkError *error) {
    LinkAddress parsed;
    if (!link_address_parse(address, &parsed)) {
        link_fail(error, "'%s' is not an address", address);
        return NULL;
    }
    link_lock(control->endpoint);
    LinkPeer *peer = link_peer(control->endpoint, &parsed);
    if (!peer) {
        link_fail(error, "out of memory");
    } else if (!await_connection(control->endpoint, peer, cancel, error)) {
        link_peer_release(peer);
        peer = NULL;
    }
    link_unlock(control->endpoint);
    return peer;
}

bool launch_control_has_ended(LaunchControl *control, const LinkPeer *peer) {
    link_lock(control->endpoint);
    bool has_ended = link_peer_state(peer) == LINK_PEER_ENDED;
    link_unlock(control->endpoint);
    return has_ended;
}

void launch_control_retain(LaunchControl *control, LinkPeer *peer) {
    link_lock(control->endpoint);
    link_peer_retain(peer);
    link_unlock(control->endpoint);
}

void launch_control_release(LaunchControl *control, LinkPeer *peer) {
    link_lock(control->endpoint);
    link_peer_release(peer);
    link_unlock(control->endpoint);
}

bool launch_control_send(LaunchControl *control, LinkPeer *peer, LaunchMessageKind kind,
                         const LinkWriter *body) {
    if (body->failed)
        return false;
    LinkEnvelope envelope = {.context = LAUNCH_VERSION, .tag = kind};
    link_lock(control->endpoint);
    bool posted = link_post(peer, envelope, body->bytes, body->size);
    link_unlock(control->endpoint);
    return posted;
}

bool launch_control_say(LaunchControl *control, LinkPeer *peer, LaunchMessageKind kind,
                        const char *text) {
    LinkWriter body = {0};
    link_put_text(&body, text);
    bool sent = launch_control_send(control, peer, kind, &body);
    free(body.bytes);
    return sent;
}

int launch_control_descriptor(const LaunchControl *control) {
    return control->bell;
}

bool launch_control_next(LaunchControl *control, LaunchMessage *message) {
    link_lock(control->endpoint);
    if (control->taken)
        link_peer_release(control->taken->message.peer);
    free(control->taken);
    Letter *letter = control->taken = control->first;
    if (letter) {
        control->first = letter->next;
        *message = letter->message;
    } else {
        link_bell_clear(control->bell);
    }
    link_unlock(control->endpoint);
    return letter != NULL;
}

bool launch_control_await(LaunchControl *control, const LinkPeer *peer, LinkLimit limit,
                          LaunchMessage *message, LinkError *error) {
    for (message->peer = NULL; message->peer != peer;)
        if (!launch_control_next(control, message) &&
            !link_wait(control->bell, POLLIN, limit, error))
            return false;
    return true;
}
