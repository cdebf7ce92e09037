/* Under MPI_THREAD_MULTIPLE, one thread may post a wildcard receive and leave MPI while another is
 * already blocked in a native call, which waits for the sender. Nobody is there to poll or to lend.
 * At that level a thread of our own may call MPI, so one draws the native messages out. It starts
 * with the first such receive, and sleeps while there is none. */
#include <semaphore.h>

#include "shim/link/wait.h"
#include "shim/mpi/transfer/engine.h"

static const LinkTime INTERVAL = LINK_MILLISECOND;

static pthread_t thread;
static sem_t alarm_clock;
static atomic_bool is_running;
static bool is_asleep, is_dismissed; /* under the lock */

static void *poll_until_dismissed(void *unused) {
    for (bool goes_on = true; goes_on;) {
        struct timespec interval = link_timespec(INTERVAL);
        nanosleep(&interval, NULL);
        shim_tasks_advance();
        shim_lock();
        shim_serve_wanting_locked();
        goes_on = !is_dismissed;
        bool sleeps = is_asleep = goes_on && !shim_needs_polls();
        shim_unlock();
        if (sleeps)
            sem_wait(&alarm_clock);
    }
    return unused;
}

static void wake_locked(void) {
    if (is_asleep)
        sem_post(&alarm_clock);
    is_asleep = false;
}

/* Without the thread, receives are lent as they are at the other levels. */
void shim_poller_rouse_locked(void) {
    LinkError error;
    if (is_running) {
        wake_locked();
    } else if (shim.threaded) {
        sem_init(&alarm_clock, 0, 0);
        is_running = link_thread_start(&thread, poll_until_dismissed, NULL, &error);
    }
}

bool shim_poller_is_running(void) {
    return is_running;
}

void shim_poller_stop(void) {
    if (!is_running)
        return;
    shim_lock();
    is_dismissed = true;
    wake_locked();
    shim_unlock();
    pthread_join(thread, NULL);
    sem_destroy(&alarm_clock);
    is_running = false;
}
