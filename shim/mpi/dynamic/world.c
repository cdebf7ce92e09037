/* An MPI_COMM_WORLD of several jobs. Their first ranks swap the jobs' rosters through the launcher,
 * and the native MPI_COMM_WORLD becomes the handle of an external communicator of them all.
 *
 * The jobs need not agree on the outcome: an error here is fatal, and the launcher ends a world as
 * soon as one of its jobs fails. */
#include "shim/launch/world.h"

#include <stdlib.h>

#include "shim/mpi/collective/collective.h"
#include "shim/mpi/comm/draft.h"
#include "shim/mpi/comm/party.h"
#include "shim/mpi/control.h"

static int swap_rosters(const ShimGroup *ours, ShimRecord *all) {
    ShimRecord mine = shim_processes_encode(ours);
    LinkError cause;
    all->bytes = launch_world_gather(mine.bytes, mine.size, &all->size, &cause);
    free(mine.bytes);
    return all->bytes ? MPI_SUCCESS : shim_fail(MPI_ERR_OTHER, "%s", cause.text);
}

static int find_everyone(const ShimParty *job, ShimGroup **everyone) {
    ShimGroup *ours = NULL;
    ShimRecord all = {0};
    int error = shim_party_introduce(job, &ours);
    if (!error)
        error = shim_party_agree(job, job->rank == 0 ? swap_rosters(ours, &all) : MPI_SUCCESS);
    if (!error && !(error = shim_party_broadcast_record(job, 0, &all)))
        error = shim_processes_decode(all.bytes, (int)(all.size / SHIM_PROCESS_BYTES), everyone);
    free(all.bytes);
    shim_group_release(ours);
    return error;
}

int shim_join_world(void) {
    if (!launch_in_world())
        return MPI_SUCCESS;
    ShimParty job;
    ShimGroup *everyone = NULL;
    int error = shim_party_open(&job, MPI_COMM_WORLD, 0);
    if (error || (error = find_everyone(&job, &everyone)))
        return error;
    launch_leave_world();
    ShimComm *world =
        shim_comm_draft(everyone, 0, shim_context_from(everyone->processes[0]->job, 0));
    if ((error = shim_party_agree(&job, shim_comm_reach(world))) ||
        (error = shim_comm_open_native(world))) {
        shim_comm_abandon(world);
        return error;
    }
    shim_comm_install(world, MPI_COMM_WORLD);
    return MPI_SUCCESS;
}

void shim_await_world(void) {
    ShimComm *world = shim_comm_find(MPI_COMM_WORLD);
    if (world)
        shim_members_barrier(world);
}
