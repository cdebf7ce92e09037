/* The ties of this job to others: to its parent when MPI starts, and their ends, by MPI_Comm_free,
 * MPI_Comm_disconnect and MPI_Finalize. A peer that has died is no reason for any end to fail. */
#include <stdlib.h>

#include "shim/launch/spawn.h"
#include "shim/link/names.h"
#include "shim/mpi/calls.h"
#include "shim/mpi/collective/collective.h"
#include "shim/mpi/comm/arguments.h"
#include "shim/mpi/comm/attributes.h"
#include "shim/mpi/comm/draft.h"
#include "shim/mpi/control.h"
#include "shim/mpi/dynamic/connect.h"
#include "shim/mpi/dynamic/notice.h"
#include "shim/mpi/transfer.h"

static _Atomic(ShimComm *) parent;

int shim_join_parent(void) {
    const char *port = getenv(LAUNCH_PARENT_VARIABLE);
    if (!port || !*port)
        return MPI_SUCCESS;
    MPI_Comm handle;
    int error = shim_connect(port, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &handle);
    /* A program that this one runs has no parent. */
    unsetenv(LAUNCH_PARENT_VARIABLE);
    if (error)
        return error;
    PMPI_Comm_set_name(handle, "MPI_COMM_PARENT");
    parent = shim_comm_find(handle);
    return MPI_SUCCESS;
}

int shim_mpi_comm_get_parent(MPI_Comm *handle) {
    const ShimComm *comm = parent;
    if (!comm || !handle)
        return PMPI_Comm_get_parent(handle);
    *handle = comm->handle;
    return MPI_SUCCESS;
}

static void let_go(ShimComm *comm, MPI_Comm *handle) {
    if (comm == parent)
        parent = NULL;
    *handle = MPI_COMM_NULL;
    shim_comm_abandon(comm);
}

static ShimComm *find_freeable(const MPI_Comm *handle) {
    return handle && *handle != MPI_COMM_WORLD ? shim_comm_find(*handle) : NULL;
}

int shim_mpi_comm_free(MPI_Comm *handle) {
    ShimComm *comm = find_freeable(handle);
    if (!comm)
        return PMPI_Comm_free(handle);
    int error = shim_attributes_delete_all(comm);
    if (!error)
        let_go(comm, handle);
    return error;
}

/* A native communicator lies within one job, so there is only a barrier to do. Not every MPI can
 * disconnect one. */
static int disconnect_native(MPI_Comm *handle) {
    if (!handle || shim_is_null_comm(*handle) || *handle == MPI_COMM_WORLD ||
        *handle == MPI_COMM_SELF)
        return shim_raise(MPI_COMM_NULL,
                          shim_fail(MPI_ERR_COMM, "the communicator is null or predefined"));
    MPI_Request barrier;
    int error = PMPI_Ibarrier(*handle, &barrier);
    if (error || (error = shim_wait_native(&barrier, MPI_STATUS_IGNORE)))
        return error;
    return PMPI_Comm_free(handle);
}

int shim_mpi_comm_disconnect(MPI_Comm *handle) {
    ShimComm *comm = find_freeable(handle);
    if (!comm)
        return disconnect_native(handle);
    /* The attributes go first, since their callbacks may communicate. */
    int error = shim_attributes_delete_all(comm);
    if (error)
        return error;
    shim_transfers_drain(comm);
    shim_members_barrier(comm);
    let_go(comm, handle);
    return MPI_SUCCESS;
}

static void give_up_job(const ShimComm *comm, int job, const LinkPeer *lost) {
    for (const ShimMember *member = comm->members; member < comm->members + comm->group->size;
         member++)
        if (member->job == job && member->peer)
            link_peer_share_fate(member->peer, lost);
}

/* A job is lost as a whole: a rank that is stopped or cut off leaves the others alive, but waiting
 * for it. Our leader has a link to that rank, and gives up its job's leader, who then gives up each
 * of us. So those of us who never spoke to the rank learn too. */
void shim_ties_peer_gone_locked(const LinkPeer *peer) {
    for (const ShimComm *comm = shim_comms_live_locked(); comm; comm = comm->next_live)
        for (int member = 0; member < comm->group->size; member++)
            if (comm->members[member].peer == peer)
                give_up_job(comm, comm->members[member].job, peer);
}

void shim_leave_all(void) {
    parent = NULL;
    shim_groups_forget_all();
    shim_comm_marks_free();
    if (!shim.endpoint)
        return;
    shim_abort_await_end();
    link_name_unpublish_all();
    shim_ports_close_all();
    shim_comms_destroy_all();
}
