/* Seeded random traffic among three endpoints, from two threads each, against a ledger: envelopes
 * arrive in order, a send that is done is received exactly once and intact, and one that is
 * withdrawn never is. An argument gives the number of seeds. */
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "shim/link/endpoint/tests/party.h"

enum { PARTIES = 3, THREADS = 2, SENDS = 150, CUTS = 20 };

typedef struct Record {
    size_t size;
    bool synchronous;
    LinkTransfer *send; /* while it is pending */
    LinkOutcome outcome;
    atomic_bool known, arrived, withdrawn, receiving, received;
} Record;

typedef struct Player {
    Party *party;
    int number;
    uint64_t seed;
    Record records[SENDS]; /* of its sends, by tag */
    int sent, pending, last_tag_from[PARTIES];
    LinkMessage *waiting[PARTIES * SENDS];
    size_t waiting_count;
} Player;

typedef struct Job {
    LinkTransfer transfer;
    Player *player;
    Record *record;
    int tag;
    LinkTransfer *buffer;
} Job;

static Player players[PARTIES];
static atomic_int unfinished; /* sends, and then their receives */
static uint64_t seeds = 3;
static atomic_int cuts_left;

static uint64_t roll(Player *player, uint64_t limit) {
    return random_below(&player->seed, limit);
}

static size_t random_size(Player *player) {
    static const size_t thresholds[] = {2,
                                        40,
                                        LINK_SHORT_LIMIT,
                                        4096,
                                        LINK_SCRATCH_BYTES,
                                        LINK_EAGER_LIMIT,
                                        LINK_FRAGMENT_BYTES,
                                        2 * LINK_FRAGMENT_BYTES};
    size_t size = thresholds[roll(player, sizeof thresholds / sizeof *thresholds)];
    return roll(player, 2) ? size - 2 + roll(player, 5) : roll(player, size);
}

static Record *record_of(const LinkMessage *message) {
    Record *record = &players[message->envelope.source].records[message->envelope.tag];
    REQUIRE(record->known);
    return record;
}

static LinkTransfer *new_job(Job job, int pattern, size_t size, void (*finished)(LinkTransfer *)) {
    Job *copy = malloc(sizeof *copy);
    REQUIRE(copy);
    *copy = job;
    copy->buffer = new_transfer(pattern, size);
    copy->transfer = (LinkTransfer){.data = copy->buffer->data, .size = size, .finished = finished};
    return &copy->transfer;
}

static void free_job(Job *job) {
    free(job->buffer);
    free(job);
    unfinished--;
}

static void received(LinkTransfer *transfer) {
    Job *job = (Job *)transfer;
    size_t size = transfer->size < job->record->size ? transfer->size : job->record->size;
    REQUIRE(transfer->outcome == LINK_DONE && has_pattern(transfer->data, job->tag, size));
    job->record->received = true;
    free_job(job);
}

static void receive(Player *player, LinkMessage *message) {
    Record *record = record_of(message);
    REQUIRE(!record->receiving);
    record->receiving = true;
    if (roll(player, 10) == 0) {
        link_discard(message);
        record->received = true;
        unfinished--;
        return;
    }
    size_t size = roll(player, 3) ? record->size : random_size(player);
    Job job = {.record = record, .tag = message->envelope.tag};
    link_receive(message, new_job(job, ~job.tag, size, received));
}

static void send_next(Player *player);

static void sent(LinkTransfer *transfer) {
    Job *job = (Job *)transfer;
    Player *player = job->player;
    Record *record = job->record;
    record->outcome = transfer->outcome;
    record->send = NULL;
    player->pending--;
    if (transfer->outcome == LINK_WITHDRAWN)
        unfinished--;
    else
        REQUIRE(transfer->outcome == LINK_DONE && (!record->synchronous || record->receiving));
    free_job(job);
    if (roll(player, 5) == 0)
        send_next(player);
}

/* Holds no reference afterwards, so streams close and reopen whenever the traffic thins. */
static void send_next(Player *player) {
    if (player->sent == SENDS)
        return;
    Job job = {.player = player, .record = &player->records[player->sent], .tag = player->sent};
    player->sent++;
    player->pending++;
    job.record->size = random_size(player);
    job.record->synchronous = roll(player, 4) == 0;
    job.record->send = new_job(job, job.tag, job.record->size, sent);
    job.record->known = true;
    LinkPeer *peer =
        link_peer(player->party->endpoint, &players[roll(player, PARTIES)].party->address);
    link_send(peer, (LinkEnvelope){.source = player->number, .tag = job.tag},
              job.record->synchronous, job.record->send);
    link_peer_release(peer);
}

static void on_arrival(Party *party, LinkMessage *message) {
    Player *player = party->context;
    Record *record = record_of(message);
    int *last_tag = &player->last_tag_from[message->envelope.source];
    REQUIRE(message->envelope.tag > *last_tag && message->size == record->size);
    *last_tag = message->envelope.tag;
    record->arrived = true;
    if (roll(player, 2))
        receive(player, message);
    else
        player->waiting[player->waiting_count++] = message;
    if (roll(player, 8) == 0)
        send_next(player);
}

static LinkMessage *take_waiting(Player *player, size_t index) {
    LinkMessage *message = player->waiting[index];
    player->waiting[index] = player->waiting[--player->waiting_count];
    return message;
}

static void on_withdrawal(Party *party, LinkMessage *message) {
    Player *player = party->context;
    size_t index = 0;
    while (index < player->waiting_count && player->waiting[index] != message)
        index++;
    REQUIRE(index < player->waiting_count);
    record_of(take_waiting(player, index))->withdrawn = true;
}

/* Ends a busy stream in one direction or both, with whatever is on its way. */
static void cut_stream(Player *player) {
    const LinkChannel *channel = player->party->endpoint->recent;
    if (channel && channel->stage == LINK_STAGE_ACTIVE && channel->can_resume && !channel->asking &&
        cuts_left-- > 0)
        shutdown(link_stream_input(channel->stream), (int)roll(player, SHUT_RDWR + 1));
}

static void act(Player *player, int most_pending) {
    if (cuts_left > 0 && roll(player, 40) == 0)
        cut_stream(player);
    uint64_t choice = roll(player, 10);
    if (choice < 3 && player->pending < most_pending) {
        send_next(player);
    } else if (choice < 6 && player->waiting_count > 0) {
        receive(player, take_waiting(player, roll(player, player->waiting_count)));
    } else if (choice == 6 && player->sent > 0) {
        Record *record = &player->records[roll(player, 2) ? (uint64_t)player->sent - 1
                                                          : roll(player, (uint64_t)player->sent)];
        if (record->send && roll(player, 3) == 0)
            link_withdraw(record->send);
    } else {
        link_progress(player->party->endpoint, roll(player, 2) ? 0 : LINK_MILLISECOND);
    }
}

static void *play(void *argument) {
    Player *player = argument;
    LinkTime start = link_now();
    while (unfinished > 0) {
        REQUIRE(link_now() - start < party_settings.timeout);
        link_lock(player->party->endpoint);
        act(player, player->sent < SENDS / 2 ? 1 : 20);
        bool absent = roll(player, 100) == 0;
        link_unlock(player->party->endpoint);
        if (absent)
            sleep_for(5 * LINK_MILLISECOND); /* long enough for the I/O thread to take over */
    }
    return NULL;
}

/* Passes bytes from one socket to the other in pieces of random sizes, most of them tiny. */
static void *chop(void *argument) {
    const int *sockets = argument;
    uint64_t seed = (uint64_t)sockets[0];
    uint8_t piece[20000];
    ssize_t size;
    do {
        size_t limit = random_below(&seed, 4) ? 30 : sizeof piece;
        size = read(sockets[0], piece, 1 + random_below(&seed, limit));
    } while (size > 0 && send(sockets[1], piece, (size_t)size, MSG_NOSIGNAL) == size);
    shutdown(sockets[1], SHUT_WR);
    return NULL;
}

/* Gives a player a stream to another, for good, and returns the socket at its far end. */
static int splice_stream(int number, int other, LinkGateEventKind kind) {
    int ends[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    LinkEndpoint *endpoint = players[number].party->endpoint;
    LinkGateEvent event = {.kind = kind,
                           .id = players[other].party->address.id,
                           .stream = link_stream_plain(ends[0], ends[0], NULL),
                           .route = LINK_ROUTE_LOCAL};
    link_lock(endpoint);
    link_peer(endpoint, &players[other].party->address);
    link_session_event(endpoint, &event);
    link_unlock(endpoint);
    return ends[1];
}

static void seat_players(uint64_t seed) {
    unfinished = 2 * PARTIES * SENDS;
    memset(players, 0, sizeof players);
    for (int i = 0; i < PARTIES; i++) {
        Player *player = &players[i];
        Party *party = party_open("player");
        link_lock(party->endpoint);
        player->party = party;
        player->number = i;
        player->seed = seed * PARTIES + (uint64_t)i;
        memset(player->last_tag_from, -1, sizeof player->last_tag_from);
        party->context = player;
        party->on_arrival = on_arrival;
        party->on_withdrawal = on_withdrawal;
        party->endpoint->credit = i == 0 ? LINK_CREDIT : (uint32_t)roll(player, 300000);
        link_unlock(party->endpoint);
    }
}

static void play_and_check(void) {
    pthread_t threads[PARTIES * THREADS];
    for (int i = 0; i < PARTIES * THREADS; i++)
        REQUIRE(pthread_create(&threads[i], NULL, play, &players[i % PARTIES]) == 0);
    for (int i = 0; i < PARTIES * THREADS; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < PARTIES; i++)
        AWAIT(players[i].party, players[i].party->gone == 0 && players[i].waiting_count == 0);
    for (int i = 0; i < PARTIES; i++)
        party_close(players[i].party);
    for (int i = 0; i < PARTIES * SENDS; i++) {
        Record *record = &players[i / SENDS].records[i % SENDS];
        assert_int_equal(record->received, record->outcome == LINK_DONE);
        assert_int_equal(record->withdrawn, record->arrived && record->outcome == LINK_WITHDRAWN);
    }
}

static void traffic_agrees_with_the_ledger(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        seat_players(seed);
        play_and_check();
    }
}

static void it_does_so_over_streams_that_drop(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= seeds && party_settings.route == LINK_ROUTE_TCP; seed++) {
        seat_players(seed);
        for (int i = 0; i < PARTIES; i++)
            party_connect(players[i].party, &players[(i + 1) % PARTIES].party->address);
        cuts_left = CUTS;
        play_and_check();
        assert_true(cuts_left < CUTS);
        cuts_left = 0;
    }
}

static void it_does_so_however_the_bytes_are_split(void **state) {
    (void)state;
    seat_players(party_settings.route);
    int sockets[3] = {splice_stream(0, 1, LINK_GATE_DIALLED),
                      splice_stream(1, 0, LINK_GATE_ACCEPTED)};
    sockets[2] = sockets[0];
    pthread_t choppers[2];
    for (int i = 0; i < 2; i++)
        REQUIRE(pthread_create(&choppers[i], NULL, chop, sockets + i) == 0);
    play_and_check();
    for (int i = 0; i < 2; i++)
        pthread_join(choppers[i], NULL);
    close(sockets[0]);
    close(sockets[1]);
}

int main(int count, char **arguments) {
    if (count > 1)
        seeds = strtoull(arguments[1], NULL, 10);
    struct CMUnitTest tests[] = {
        cmocka_unit_test(traffic_agrees_with_the_ledger),
        cmocka_unit_test(it_does_so_over_streams_that_drop),
        cmocka_unit_test(it_does_so_however_the_bytes_are_split),
    };
    return run_on_routes(tests, sizeof tests / sizeof *tests);
}
