/* Waiting. A waiter reads the links itself, and keeps the native MPI moving too, or a native send
 * that the awaited message depends on would never finish. It spins while things move, gives up its
 * core once they stop, and then sleeps in steps that are short against the time already waited. */
#include <sched.h>

#include "shim/mpi/transfer/engine.h"

static const LinkTime SPIN = 50 * LINK_MICROSECOND;
static const LinkTime YIELD = LINK_MILLISECOND;
static const LinkTime LONGEST_SLEEP = LINK_MILLISECOND;

/* The side that a wait does not depend on is polled once in this many turns. */
enum { OTHER_SIDE_TURNS = 16 };

bool shim_has_tasks(void) {
    return atomic_load_explicit(&shim_engine.task_count, memory_order_relaxed) > 0;
}

bool shim_needs_polls(void) {
    return atomic_load_explicit(&shim_engine.needs_polls, memory_order_relaxed) || shim_has_tasks();
}

/* Only a thread in an MPI call queues a native message, so a lone one needs no lock to see none. */
bool shim_may_bypass(const ShimComm *comm, int member, bool receives) {
    return !comm->members[member].peer && !shim_needs_polls() &&
           (!receives ||
            (!shim.threaded && !comm->mailboxes[SHIM_USER]->queues[member].arrived.first));
}

/* A probe for a message that nobody sends. */
static void turn_native(void) {
    int found = 0;
    PMPI_Iprobe(shim.rank, shim.tag_limit, shim.world, &found, MPI_STATUS_IGNORE);
}

/* It does not sleep if anything has happened since `events` was read. */
static bool turn_engine(unsigned events, LinkTime patience) {
    bool moved = shim_tasks_advance();
    shim_lock();
    moved |= shim_needs_polls() && shim_serve_wanting_locked();
    moved |= link_progress(shim.endpoint, events == shim_engine.events && !moved ? patience : 0);
    shim_unlock();
    shim_orphans_reap();
    return moved;
}

void shim_progress(void) {
    if (shim.endpoint)
        turn_engine(0, 0);
    turn_native();
}

void shim_pause(ShimWait *wait) {
    LinkTime now = link_now();
    if (wait->idle_since == 0)
        wait->idle_since = now;
    LinkTime idle = now - wait->idle_since;
    LinkTime patience = idle < YIELD ? 0 : idle / 16 < LONGEST_SLEEP ? idle / 16 : LONGEST_SLEEP;

    if (++wait->turns % OTHER_SIDE_TURNS == 0 || wait->native || idle >= SPIN)
        turn_native();
    bool moved = false;
    if (shim.endpoint)
        moved = turn_engine(wait->events, patience);
    else if (patience > 0)
        nanosleep(&(struct timespec){.tv_nsec = (long)patience}, NULL);
    wait->events = shim_engine.events;

    if (moved)
        wait->idle_since = 0;
    else if (idle >= SPIN && patience == 0)
        sched_yield();
}

int shim_wait_native(MPI_Request *request, MPI_Status *status) {
    ShimWait wait = {.native = true};
    for (;;) {
        int ended = 0, code = PMPI_Test(request, &ended, status);
        if (ended || code != MPI_SUCCESS)
            return code;
        shim_pause(&wait);
    }
}
