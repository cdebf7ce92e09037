/* Schedules on a communicator that has lost a job. Every process is connected to every job's
 * leader, so all the survivors learn of a loss, even those that only wait for one another. */
#include "shim/mpi/collective/step.h"

#define LOOK_INTERVAL (50 * LINK_MILLISECOND)

bool shim_schedule_heed_loss(ShimSchedule *schedule) {
    const ShimComm *comm = schedule->comm;
    int error = MPI_SUCCESS;
    shim_lock();
    for (int job = 0; job < comm->job_count && error == MPI_SUCCESS; job++) {
        const LinkPeer *peer = comm->members[comm->leaders[job]].peer;
        if (peer && link_peer_state(peer) == LINK_PEER_LOST)
            error = shim_fail(SHIM_ERR_PEER, "%s", link_peer_cause(peer));
    }
    shim_unlock();
    shim_schedule_spoil(schedule, error);
    return error != MPI_SUCCESS;
}

/* Its root and those between have come, so it will end, and until then it writes the user's buffer.
 */
static bool awaits_broadcast(const ShimSchedule *schedule) {
    const ShimStep *step = &schedule->steps[schedule->ended];
    return schedule->ended < schedule->started && step->kind == SHIM_STEP_BROADCAST &&
           step->member != schedule->comm->me;
}

/* A native send or collective cannot be called off, and runs on unwatched. */
static void give_up(ShimSchedule *schedule) {
    atomic_store(&schedule->comm->plan->is_broken, true);
    for (size_t i = schedule->ended; i < schedule->started; i++) {
        const ShimStep *step = &schedule->steps[i];
        if (!step->transfer) {
            schedule->is_pinned |= step->request != MPI_REQUEST_NULL;
        } else if (step->kind == SHIM_STEP_SEND && !schedule->comm->members[step->member].peer) {
            schedule->is_pinned |= !shim_transfer_is_done(step->transfer);
            shim_transfer_abandon(step->transfer);
        } else {
            shim_transfer_cancel(step->transfer);
            shim_transfer_finish(step->transfer, NULL);
        }
    }
}

bool shim_schedule_watch(ShimSchedule *schedule) {
    ShimStandstill *standstill = &schedule->standstill;
    LinkTime now = link_now();
    if (standstill->next_look == 0)
        standstill->next_look = now + LOOK_INTERVAL;
    if (now < standstill->next_look)
        return false;
    standstill->next_look = now + LOOK_INTERVAL;
    if (standstill->deadline == 0 && shim_schedule_heed_loss(schedule))
        standstill->deadline = now + shim.settings.timeout;
    if (standstill->deadline == 0 || now < standstill->deadline || awaits_broadcast(schedule))
        return false;
    give_up(schedule);
    return true;
}
