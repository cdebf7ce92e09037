/* The relay's requests and replies. */
#include "shim/link/relay_request.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "shim/link/socket.h"

const LinkProtocol link_relay_protocol = {.name = "relay", .magic = 0x49535452, .version = 1};

enum { MOST_REPORT_BYTES = 16 << 20 };

bool link_same_place(const LinkPlace *a, const LinkPlace *b) {
    return a->port == b->port && strcmp(a->host, b->host) == 0;
}

static void put_place(LinkWriter *writer, const LinkPlace *place) {
    link_put_text(writer, place->host);
    link_put(writer, 2, place->port);
}

static void copy_text(LinkReader *reader, char *text, size_t capacity) {
    const char *found = link_get_text(reader);
    size_t size = strlen(found) + 1;
    reader->failed |= size > capacity;
    text[0] = '\0';
    if (!reader->failed)
        memcpy(text, found, size);
}

static void get_place(LinkReader *reader, LinkPlace *place) {
    copy_text(reader, place->host, sizeof place->host);
    place->port = (uint16_t)link_get(reader, 2);
    reader->failed |= place->host[0] && !link_host_valid(place->host);
}

/* Frees the record. */
static bool send_record(LinkStream *stream, LinkWriter *record, LinkLimit limit, LinkError *error) {
    bool sent = false;
    if (record->failed)
        link_fail(error, "out of memory");
    else if (record->size > LINK_GREETING_BODY_BYTES)
        link_fail(error, "the request is too long");
    else
        sent = link_greeting_send(stream, &link_relay_protocol, record->bytes, record->size, limit,
                                  error);
    free(record->bytes);
    return sent;
}

static bool send_request(LinkStream *stream, const LinkRelayRequest *request, LinkLimit limit,
                         LinkError *error) {
    LinkTime milliseconds = request->patience / LINK_MILLISECOND;
    LinkWriter record = {0};
    link_put(&record, 1, request->purpose);
    link_put(&record, 4, milliseconds < UINT32_MAX ? (uint64_t)milliseconds : UINT32_MAX);
    link_put_bytes(&record, request->key.bytes, LINK_KEY_BYTES);
    link_put(&record, 8, request->id);
    link_put(&record, 8, request->target);
    link_put(&record, 4, request->call);
    put_place(&record, &request->place);
    link_put_text(&record, request->name ? request->name : "");
    link_put_text(&record, request->value ? request->value : "");
    return send_record(stream, &record, limit, error);
}

bool link_relay_get_request(const LinkGreeting *greeting, LinkRelayRequest *request) {
    LinkReader reader = link_greeting_reader(greeting);
    request->purpose = (LinkRelayPurpose)link_get(&reader, 1);
    request->patience = (LinkTime)link_get(&reader, 4) * LINK_MILLISECOND;
    link_get_bytes(&reader, request->key.bytes, LINK_KEY_BYTES);
    request->id = link_get(&reader, 8);
    request->target = link_get(&reader, 8);
    request->call = (uint32_t)link_get(&reader, 4);
    get_place(&reader, &request->place);
    request->name = link_get_text(&reader);
    request->value = link_get_text(&reader);
    return !reader.failed && reader.left == 0;
}

bool link_relay_reply(LinkStream *stream, const LinkRelayReply *reply) {
    LinkWriter record = {0};
    link_put(&record, 1, reply->verdict);
    link_put(&record, 8, reply->id);
    link_put(&record, 4, reply->number);
    put_place(&record, &reply->place);
    link_put_text(&record, reply->text);
    return send_record(stream, &record, (LinkLimit){.deadline = link_now(), .cancel = -1}, NULL);
}

static bool get_reply(const LinkGreeting *greeting, LinkRelayReply *reply) {
    LinkReader reader = link_greeting_reader(greeting);
    reply->verdict = (LinkRelayVerdict)link_get(&reader, 1);
    reply->id = link_get(&reader, 8);
    reply->number = (uint32_t)link_get(&reader, 4);
    get_place(&reader, &reply->place);
    copy_text(&reader, reply->text, sizeof reply->text);
    return !reader.failed && reader.left == 0;
}

LinkStream *link_relay_connect(LinkTls *tls, const LinkPlace *router, LinkLimit limit,
                               LinkError *error) {
    int socket = link_tcp_dial(router, limit, error);
    return socket < 0 ? NULL : link_tls_connect(tls, socket, limit, error);
}

bool link_relay_ask(LinkStream *stream, LinkRelayRequest *request, LinkRelayReply *reply,
                    LinkLimit limit, LinkError *error) {
    *reply = (LinkRelayReply){.verdict = LINK_RELAY_REFUSED};
    if (getrandom(request->key.bytes, LINK_KEY_BYTES, 0) != LINK_KEY_BYTES)
        return link_fail(error, "there are no random numbers for a key: %m");
    LinkGreeting greeting;
    if (!send_request(stream, request, limit, error) ||
        !link_greeting_receive(stream, &link_relay_protocol, &greeting, limit, error))
        return false;
    if (!get_reply(&greeting, reply))
        return link_fail(error, "its reply is malformed");
    return reply->verdict == LINK_RELAY_GRANTED || link_fail(error, "%s", reply->text);
}

int link_relay_request(LinkTls *tls, const LinkPlace *router, LinkRelayRequest *request,
                       LinkRelayReply *reply, LinkLimit limit, LinkError *error) {
    LinkStream *stream = link_relay_connect(tls, router, limit, error);
    if (!stream)
        return -1;
    if (link_relay_ask(stream, request, reply, limit, error))
        return link_tls_detach(stream);
    link_stream_close(stream);
    return -1;
}

char *link_relay_ask_status(LinkStream *stream, LinkLimit limit, LinkError *error) {
    LinkRelayRequest request = {.purpose = LINK_RELAY_STATUS};
    LinkRelayReply reply;
    if (!link_relay_ask(stream, &request, &reply, limit, error))
        return NULL;
    char *report = reply.number <= MOST_REPORT_BYTES ? calloc(reply.number + 1, 1) : NULL;
    if (!report) {
        link_fail(error, "there is no room for its report");
    } else if (!link_stream_receive(stream, report, reply.number, limit, error)) {
        free(report);
        report = NULL;
    }
    return report;
}

bool link_relay_blame(const LinkPlace *router, LinkError *error) {
    char place[LINK_PLACE_TEXT_BYTES];
    return error &&
           link_fail(error, "the router at %s: %s", link_place_format(router, place), error->text);
}

void link_relay_fail_for_absence(LinkError *error, LinkId id) {
    link_fail(error, "the endpoint %016" PRIx64 " is not registered", id);
}

bool link_relay_tells_absence(const LinkError *error, LinkId id) {
    LinkError words;
    link_relay_fail_for_absence(&words, id);
    return strstr(error->text, words.text) != NULL;
}
