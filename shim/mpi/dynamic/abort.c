/* MPI_Abort, which ends the jobs that share a live communicator with this one, and no others.
 *
 * The news spreads as an echo wave. A process's neighbours are the members of its communicators to
 * which it has links, the other jobs' leaders among them. It tells them all but its informer, and
 * tells that one when it has heard from the rest. So when the aborting process has heard from its
 * neighbours, everyone knows. It then ends, and each process exits with the code as it loses a
 * peer, before the program can see that loss. Nobody waits for long. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "shim/link/wait.h"
#include "shim/mpi/calls.h"
#include "shim/mpi/comm/draft.h"
#include "shim/mpi/dynamic/notice.h"

enum { FIELD_BYTES = 4, BODY_BYTES = 2 * FIELD_BYTES };
#define LONGEST_WAIT (3 * LINK_SECOND)

typedef struct Neighbour {
    LinkPeer *peer;
    bool knows;
} Neighbour;

/* The link's lock guards this. */
static struct {
    bool has_begun;
    uint8_t body[BODY_BYTES];
    LinkId job;            /* the one that aborted */
    LinkPeer *informer;    /* NULL in the process that aborted */
    Neighbour *neighbours; /* sorted */
    size_t neighbour_count, unaware_count;
} ending;

static int aborting_rank(void) {
    return (int32_t)link_load(ending.body, FIELD_BYTES);
}

static int exit_code(void) {
    return (int32_t)link_load(ending.body + FIELD_BYTES, FIELD_BYTES);
}

static int compare_neighbours(const void *left, const void *right) {
    const Neighbour *a = left, *b = right;
    return ((uintptr_t)a->peer > (uintptr_t)b->peer) - ((uintptr_t)a->peer < (uintptr_t)b->peer);
}

static bool shares_communicator(const LinkPeer *peer) {
    for (const ShimComm *comm = shim_comms_live_locked(); comm; comm = comm->next_live)
        for (int member = 0; member < comm->group->size; member++)
            if (comm->members[member].peer == peer)
                return true;
    return false;
}

static bool leads_job(void) {
    for (const ShimComm *comm = shim_comms_live_locked(); comm; comm = comm->next_live)
        if (comm->job_count > 1 && comm->members[comm->me].native_rank == 0)
            return true;
    return false;
}

static void find_neighbours(void) {
    size_t capacity = 1, count = 0;
    for (const ShimComm *comm = shim_comms_live_locked(); comm; comm = comm->next_live)
        capacity += (size_t)comm->group->size;
    Neighbour *all = ending.neighbours = shim_allocate(capacity, sizeof *all);
    for (const ShimComm *comm = shim_comms_live_locked(); comm; comm = comm->next_live) {
        for (int member = 0; member < comm->group->size; member++) {
            LinkPeer *peer = comm->members[member].peer;
            if (peer && link_peer_state(peer) == LINK_PEER_CONNECTED)
                all[count++].peer = peer;
        }
    }
    qsort(all, count, sizeof *all, compare_neighbours);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || all[i].peer != all[ending.neighbour_count - 1].peer) {
            link_peer_retain(all[i].peer);
            all[ending.neighbour_count++] = all[i];
        }
    }
    ending.unaware_count = ending.neighbour_count;
}

static void tell(LinkPeer *peer) {
    shim_notice_post_locked(peer, (ShimNotice){SHIM_ABORT, ending.job, ending.body, BODY_BYTES});
}

static void begin(LinkId job, const uint8_t body[BODY_BYTES], LinkPeer *informer) {
    ending.has_begun = true;
    ending.job = job;
    memcpy(ending.body, body, BODY_BYTES);
    ending.informer = informer;
    find_neighbours();
    for (size_t i = 0; i < ending.neighbour_count; i++)
        if (ending.neighbours[i].peer != informer)
            tell(ending.neighbours[i].peer);
}

/* Returns whether the peer is a neighbour. */
static bool note_that_knows(const LinkPeer *peer) {
    Neighbour key = {.peer = (LinkPeer *)peer};
    Neighbour *neighbour =
        bsearch(&key, ending.neighbours, ending.neighbour_count, sizeof key, compare_neighbours);
    if (neighbour && !neighbour->knows) {
        neighbour->knows = true;
        if (--ending.unaware_count == 0 && ending.informer)
            tell(ending.informer);
    }
    return neighbour != NULL;
}

static _Noreturn void leave(void) {
    if (ftrylockfile(stdout) == 0)
        fflush(stdout);
    _exit(exit_code());
}

/* Returns only in the process that aborted. */
static void await_end_locked(void) {
    LinkTime deadline = link_now() + LONGEST_WAIT;
    while ((ending.informer || ending.unaware_count > 0) && link_now() < deadline)
        link_progress(shim.endpoint, 10 * LINK_MILLISECOND);
    if (ending.informer)
        leave();
}

void shim_abort_await_end(void) {
    shim_lock();
    if (ending.informer)
        await_end_locked();
    shim_unlock();
}

static void *await_end_apart(void *unused) {
    shim_abort_await_end();
    return unused;
}

static void join_abort(LinkPeer *informer, ShimNotice notice) {
    begin(notice.id, notice.body, informer);
    if (ending.job != shim.job && leads_job())
        link_warn("this job ends because rank %d of a connected job called MPI_Abort with code %d",
                  aborting_rank(), exit_code());
    /* A callback of the link cannot wait for the link. */
    pthread_t thread;
    if (!link_thread_start(&thread, await_end_apart, NULL, NULL))
        leave();
}

void shim_abort_notice_locked(LinkPeer *peer, ShimNotice notice) {
    bool is_abort = notice.kind == SHIM_ABORT && notice.size == BODY_BYTES;
    if (is_abort && !ending.has_begun && shares_communicator(peer))
        join_abort(peer, notice);
    bool is_neighbour = ending.has_begun && note_that_knows(peer);
    if (is_abort && !is_neighbour)
        shim_notice_post_locked(peer, (ShimNotice){.kind = SHIM_UNCONCERNED});
}

void shim_abort_peer_gone_locked(const LinkPeer *peer) {
    if (!ending.has_begun)
        return;
    bool has_echoed = ending.unaware_count == 0;
    bool matters = note_that_knows(peer) || shares_communicator(peer);
    if (ending.informer && (peer == ending.informer || (has_echoed && matters)))
        leave();
}

int shim_mpi_abort(MPI_Comm handle, int code) {
    if (shim.endpoint) {
        uint8_t body[BODY_BYTES];
        link_store(body, FIELD_BYTES, (uint32_t)shim.shown_rank);
        link_store(body + FIELD_BYTES, FIELD_BYTES, (uint32_t)code);
        shim_lock();
        if (!ending.has_begun)
            begin(shim.job, body, NULL);
        await_end_locked();
        shim_unlock();
    }
    /* A stand-in holds this process alone, and the whole job is to end. */
    return PMPI_Abort(shim_comm_find(handle) ? MPI_COMM_WORLD : handle, code);
}
