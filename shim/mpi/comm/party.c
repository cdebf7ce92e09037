/* A party's exchanges: the native MPI's nonblocking collectives, or the shim's own. */
#include "shim/mpi/comm/party.h"

#include <stdlib.h>

#include "shim/mpi/collective/collective.h"
#include "shim/mpi/comm/arguments.h"
#include "shim/mpi/transfer.h"

ShimParty shim_party_of(ShimComm *comm) {
    return (ShimParty){comm->handle, comm, comm->me, comm->group->size};
}

int shim_party_open(ShimParty *party, MPI_Comm handle, int root) {
    *party = (ShimParty){.handle = handle};
    if (shim_is_null_comm(handle))
        return shim_fail(MPI_ERR_COMM, "the communicator is null");
    ShimComm *comm = shim_comm_find(handle);
    int is_inter = comm && comm->is_inter;
    if (comm)
        *party = shim_party_of(comm);
    else if (PMPI_Comm_test_inter(handle, &is_inter) || PMPI_Comm_rank(handle, &party->rank) ||
             PMPI_Comm_size(handle, &party->size))
        return shim_fail(MPI_ERR_COMM, "the communicator is not valid");
    if (!is_inter && (root < 0 || root >= party->size))
        return shim_fail(MPI_ERR_ARG, "a communicator of %d has no rank %d", party->size, root);
    return shim_check_intra(is_inter);
}

int shim_party_check(const ShimParty *party) {
    const ShimComm *comm = party->comm;
    int error = MPI_SUCCESS;
    shim_lock();
    for (int job = 0; comm && !error && job < comm->job_count; job++) {
        const LinkPeer *leader = comm->members[comm->leaders[job]].peer;
        if (leader && link_peer_state(leader) >= LINK_PEER_ENDED)
            error = shim_fail(SHIM_ERR_PEER, "%s", link_peer_cause(leader));
    }
    shim_unlock();
    return error;
}

static int wait_for_native(int started, MPI_Request *request) {
    return shim_from_native(started ? started : shim_wait_native(request, MPI_STATUS_IGNORE));
}

/* A peer's death may fail a collective in only some of this job's members. The internal
 * channel's native collectives are the schedules', which start in an order of their own. */
static int settle_in_job(const ShimComm *comm, int error) {
    int failed = error != MPI_SUCCESS;
    MPI_Request request;
    int started = PMPI_Iallreduce(MPI_IN_PLACE, &failed, 1, MPI_INT, MPI_LOR,
                                  comm->native[SHIM_USER], &request);
    int native_error = wait_for_native(started, &request);
    if (error || native_error)
        return error ? error : native_error;
    return failed ? shim_fail(SHIM_ERR_PEER, "a member in another job is gone") : MPI_SUCCESS;
}

int shim_party_broadcast(const ShimParty *party, int root, void *bytes, size_t size) {
    if (party->comm)
        return settle_in_job(party->comm, shim_members_broadcast(party->comm, root, bytes, size));
    MPI_Request request;
    int started = PMPI_Ibcast(bytes, (int)size, MPI_BYTE, root, party->handle, &request);
    return wait_for_native(started, &request);
}

int shim_party_broadcast_record(const ShimParty *party, int root, ShimRecord *record) {
    uint8_t field[4];
    link_store(field, sizeof field, record->size);
    int error = shim_party_broadcast(party, root, field, sizeof field);
    if (error)
        return error;
    size_t size = link_load(field, sizeof field);
    if (size > SHIM_RECORD_LIMIT)
        return shim_fail(MPI_ERR_OTHER, "a list of processes is too long");
    if (party->rank != root)
        *record = shim_record_new(size);
    return shim_party_broadcast(party, root, record->bytes, size);
}

int shim_party_allgather(const ShimParty *party, const void *mine, size_t size, void *all) {
    if (party->comm)
        return settle_in_job(party->comm, shim_members_allgather(party->comm, mine, size, all));
    MPI_Request request;
    int started = PMPI_Iallgather(mine, (int)size, MPI_BYTE, all, (int)size, MPI_BYTE,
                                  party->handle, &request);
    return wait_for_native(started, &request);
}

int shim_party_agree(const ShimParty *party, int error) {
    uint8_t verdict[SHIM_VERDICT_BYTES];
    shim_verdict_encode(error, verdict);
    uint8_t *classes = shim_allocate((size_t)party->size, 1);
    error = shim_party_allgather(party, verdict, 1, classes);
    int culprit = 0;
    while (culprit < party->size && classes[culprit] == 0)
        culprit++;
    free(classes);
    if (error || culprit == party->size)
        return error;
    error = shim_party_broadcast(party, culprit, verdict, sizeof verdict);
    return error ? error : shim_verdict_decode(verdict);
}

int shim_party_introduce(const ShimParty *party, ShimGroup **group) {
    int error = shim_party_agree(party, shim_start());
    if (error)
        return error;
    ShimProcess me = {
        .job = shim.job, .world_rank = shim.rank, .tag_limit = shim.tag_limit, .site = shim.site};
    shim_lock();
    me.address = *link_address(shim.endpoint);
    shim_unlock();
    uint8_t mine[SHIM_PROCESS_BYTES], *all = shim_allocate((size_t)party->size, sizeof mine);
    shim_process_encode(&me, mine);
    error = shim_party_allgather(party, mine, sizeof mine, all);
    if (!error)
        error = shim_processes_decode(all, party->size, group);
    free(all);
    return error;
}
