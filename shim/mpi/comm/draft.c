/* A communicator's members and peers, from its draft to its last release. */
#include "shim/mpi/comm/draft.h"

#include <stdlib.h>

#include "shim/mpi/collective/collective.h"
#include "shim/mpi/comm/party.h"
#include "shim/mpi/transfer.h"

/* Contexts are multiples of this, which leaves room for the channels. */
enum { CONTEXT_STEP = 16 };

static ShimComm *live_comms;

/* The mixing is that of SplitMix64. */
uint64_t shim_context_from(uint64_t seed, uint64_t serial) {
    uint64_t bits = seed + (serial + 1) * UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    uint64_t context = (bits ^ bits >> 31) / CONTEXT_STEP * CONTEXT_STEP;
    return context == SHIM_CONTROL_CONTEXT ? CONTEXT_STEP : context;
}

uint64_t shim_comm_next_context(ShimComm *parent) {
    return shim_context_from(parent->context, parent->children++);
}

int shim_comm_meeting_tag(const ShimComm *comm, int tag) {
    return SHIM_COLLECTIVE_TAGS + tag % (comm->tag_limit - SHIM_COLLECTIVE_TAGS + 1);
}

typedef struct JobSlot {
    LinkId id;
    int number, size; /* a size of 0 marks a free slot */
} JobSlot;

static void number_jobs(ShimComm *comm) {
    /* Jobs' ids are random, so they serve as their own hashes. */
    size_t slot_count = 2 * (size_t)comm->group->size;
    JobSlot *slots = shim_allocate(slot_count, sizeof *slots);
    for (int member = 0; member < comm->group->size; member++) {
        const ShimProcess *process = comm->group->processes[member];
        size_t at = process->job % slot_count;
        while (slots[at].size > 0 && slots[at].id != process->job)
            at = (at + 1) % slot_count;
        if (slots[at].size == 0) {
            slots[at] = (JobSlot){.id = process->job, .number = comm->job_count};
            comm->leaders[comm->job_count++] = member;
        }
        comm->members[member] = (ShimMember){slots[at].number, slots[at].size++, NULL};
        if (process->job == shim.job)
            comm->native_members[comm->native_size++] = member;
        if (process->tag_limit < comm->tag_limit)
            comm->tag_limit = process->tag_limit;
    }
    free(slots);
}

static void go_live(ShimComm *comm) {
    shim_lock();
    for (int member = 0; member < comm->group->size; member++) {
        const ShimProcess *process = comm->group->processes[member];
        if (process->job != shim.job)
            comm->members[member].peer = link_peer(shim.endpoint, &process->address);
    }
    comm->next_live = live_comms;
    live_comms = comm;
    shim_unlock();
}

ShimComm *shim_comm_draft(ShimGroup *group, int first_size, uint64_t context) {
    ShimComm *comm = shim_allocate(1, sizeof *comm);
    comm->handle = comm->native[SHIM_USER] = comm->native[SHIM_INTERNAL] = MPI_COMM_NULL;
    atomic_init(&comm->references, 1);
    comm->context = context;
    comm->group = group;
    comm->me = shim_group_my_rank(group);
    comm->is_inter = first_size > 0;
    ShimSpan first = {0, first_size}, second = {first_size, group->size - first_size};
    comm->local = comm->me < first_size ? first : second;
    comm->remote = comm->is_inter && comm->me >= first_size ? first : second;
    comm->tag_limit = shim.tag_limit;
    comm->members = shim_allocate((size_t)group->size, sizeof *comm->members);
    comm->leaders = shim_allocate((size_t)group->size, sizeof *comm->leaders);
    comm->native_members = shim_allocate((size_t)group->size, sizeof *comm->native_members);
    number_jobs(comm);
    go_live(comm);
    return comm;
}

static int reach_peer(LinkPeer *peer) {
    ShimWait wait = {0};
    shim_lock();
    while (link_peer_state(peer) == LINK_PEER_CONNECTING) {
        shim_unlock();
        shim_pause(&wait);
        shim_lock();
    }
    int error = MPI_SUCCESS;
    if (link_peer_state(peer) != LINK_PEER_CONNECTED)
        error = shim_fail(SHIM_ERR_PEER, "%s", link_peer_cause(peer));
    shim_unlock();
    return error;
}

/* Most links wait for their first use, but not those to leaders, nor those that only this end can
 * dial. A process with no place must dial each member that listens. A member behind a router can
 * call it once it has dialled anyone there, so only a leader, which is called at once, dials those.
 */
static bool needs_link_now(const ShimComm *draft, int member) {
    const LinkAddress *address = &draft->group->processes[member]->address;
    if (!draft->members[member].peer)
        return false;
    if (draft->members[member].native_rank == 0)
        return true;
    if (link_has_place(link_address(shim.endpoint)))
        return false;
    return draft->members[draft->me].native_rank == 0 ? link_has_place(address)
                                                      : address->direct.host[0] != '\0';
}

int shim_comm_reach(ShimComm *draft) {
    for (int member = 0; member < draft->group->size; member++)
        if (draft->group->processes[member]->job != shim.job && !draft->members[member].peer)
            return shim_fail(MPI_ERR_NO_MEM, "there is no memory for a link");
    shim_lock();
    for (int member = 0; member < draft->group->size; member++)
        if (needs_link_now(draft, member))
            link_peer_connect(draft->members[member].peer);
    shim_unlock();
    int error = MPI_SUCCESS;
    for (int member = 0; !error && member < draft->group->size; member++)
        if (needs_link_now(draft, member))
            error = reach_peer(draft->members[member].peer);
    return error;
}

int shim_comm_prepare(ShimComm *parent, ShimComm *draft) {
    ShimParty party = shim_party_of(parent);
    int error = shim_party_agree(&party, draft ? shim_comm_reach(draft) : MPI_SUCCESS);
    if (error && draft)
        shim_comm_abandon(draft);
    return error;
}

int shim_comm_derive(ShimComm *parent, ShimComm *draft, MPI_Comm *result) {
    *result = MPI_COMM_NULL;
    int error = shim_comm_prepare(parent, draft);
    return error || !draft ? error : shim_comm_finish(draft, parent->handle, result);
}

const ShimComm *shim_comms_live_locked(void) {
    return live_comms;
}

static void retire(const ShimComm *comm) {
    shim_lock();
    ShimComm **place = &live_comms;
    while (*place && *place != comm)
        place = &(*place)->next_live;
    if (*place)
        *place = comm->next_live;
    shim_unlock();
}

static void close_handle(ShimComm *comm) {
    shim_plan_free(comm);
    shim_mailboxes_close(comm);
    shim_handle_remove(SHIM_COMM, SHIM_KEY(comm->handle));
    /* Only MPI_Finalize finds attributes here, and it must not call their callbacks. */
    if (comm->keyval_count == 0 && comm->handle != MPI_COMM_WORLD)
        PMPI_Comm_free(&comm->handle);
}

static void destroy(ShimComm *comm) {
    if (comm->handle != MPI_COMM_NULL)
        close_handle(comm);
    for (int channel = 0; channel < SHIM_CHANNELS; channel++)
        if (comm->native[channel] != MPI_COMM_NULL)
            PMPI_Comm_free(&comm->native[channel]);
    shim_lock();
    for (int member = 0; member < comm->group->size; member++)
        if (comm->members[member].peer)
            link_peer_release(comm->members[member].peer);
    shim_unlock();
    shim_group_release(comm->group);
    free(comm->members);
    free(comm->leaders);
    free(comm->native_members);
    free(comm->topology);
    free(comm->keyvals);
    free(comm);
}

void shim_comm_retain(ShimComm *comm) {
    atomic_fetch_add(&comm->references, 1);
}

void shim_comm_release(ShimComm *comm) {
    if (atomic_fetch_sub(&comm->references, 1) == 1)
        destroy(comm);
}

void shim_comm_abandon(ShimComm *comm) {
    retire(comm);
    shim_comm_release(comm);
}

void shim_comms_destroy_all(void) {
    for (ShimComm *comm; (comm = shim_handle_any(SHIM_COMM));) {
        retire(comm);
        destroy(comm);
    }
}
