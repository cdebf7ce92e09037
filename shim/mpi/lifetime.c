/* The start and the end of the shim in a process. MPI_Init only agrees on the job's id and makes
 * two private communicators; sockets and the I/O thread wait for the first external call.
 *
 * Where MPI is started without us, every call stays native. */
#include <errno.h>
#include <stdio.h>

#include "shim/launch/spawn.h"
#include "shim/launch/world.h"
#include "shim/mpi/calls.h"
#include "shim/mpi/control.h"
#include "shim/mpi/fortran/fortran.h"
#include "shim/mpi/point/request.h"
#include "shim/mpi/transfer/engine.h"

Shim shim;

/* The hash is FNV-1a. Two sites that share one cost only time. */
static uint32_t site_of(const LinkPlace *router) {
    uint32_t hash = UINT32_C(2166136261) ^ router->port;
    for (const char *letter = router->host; *letter; letter++)
        hash = (hash ^ (uint8_t)*letter) * UINT32_C(16777619);
    return hash;
}

static int open_endpoint(void) {
    char title[96];
    snprintf(title, sizeof title, "%.40s, rank %d of job %08x", program_invocation_short_name,
             shim.shown_rank, (unsigned)(shim.job >> 32));
    LinkError error;
    if (link_settings_read(&shim.settings, &error))
        shim.endpoint = link_open(&shim.settings, title, &shim_link_handlers, &error);
    if (!shim.endpoint)
        return shim_fail(MPI_ERR_OTHER, "%s", error.text);
    shim_lock();
    shim.site = site_of(&link_address(shim.endpoint)->router);
    shim_unlock();
    return MPI_SUCCESS;
}

int shim_start(void) {
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    shim_exclude(&mutex);
    int error = shim.endpoint ? MPI_SUCCESS : open_endpoint();
    shim_admit(&mutex);
    return error;
}

/* No endpoint of a job closes until every rank's messages have arrived. So the goodbye of one rank
 * speaks for its whole job, and a peer that watches only that rank misses nothing. */
static void wait_for_job(void) {
    MPI_Request barrier = MPI_REQUEST_NULL;
    PMPI_Ibarrier(shim.world, &barrier);
    shim_wait_native(&barrier, MPI_STATUS_IGNORE);
}

/* Runs inside MPI_Finalize, after the callbacks of the user's attributes on MPI_COMM_SELF, which
 * may still use external communicators. */
static int stop(MPI_Comm comm, int keyval, void *value, void *state) {
    (void)comm, (void)keyval, (void)value, (void)state;
    shim_call_name = "MPI_Finalize";
    if (shim.endpoint) {
        shim_await_world();
        shim_poller_stop();
        shim_requests_free_all();
        shim_messages_free_all();
        shim_transfers_stop();
    }
    wait_for_job();
    shim_leave_all();
    if (shim.endpoint) {
        shim_mailboxes_free_all();
        link_close(shim.endpoint);
        shim.endpoint = NULL;
    }
    PMPI_Comm_free(&shim.world);
    PMPI_Comm_free(&shim.self);
    shim.job = 0;
    return MPI_SUCCESS;
}

static MPI_Comm private_copy(MPI_Comm comm) {
    MPI_Comm copy = MPI_COMM_NULL;
    PMPI_Comm_dup(comm, &copy);
    PMPI_Comm_set_errhandler(copy, MPI_ERRORS_RETURN);
    return copy;
}

/* Such a parent runs without the shim, and would not understand our side of a collective call. */
static bool has_native_parent(void) {
    MPI_Comm parent = MPI_COMM_NULL;
    PMPI_Comm_get_parent(&parent);
    return parent != MPI_COMM_NULL;
}

/* An error in these native calls is fatal, as no handler can have been set yet. */
static int after_native_init(int code) {
    launch_settle();
    shim_catch_fortran();
    if (code != MPI_SUCCESS || has_native_parent())
        return code;
    int level = MPI_THREAD_SINGLE, found = 0, *tag_limit = NULL;
    PMPI_Query_thread(&level);
    shim.threaded = level == MPI_THREAD_MULTIPLE;
    PMPI_Comm_rank(MPI_COMM_WORLD, &shim.rank);
    shim.shown_rank = launch_first_rank() + shim.rank;
    PMPI_Comm_size(MPI_COMM_WORLD, &shim.size);
    PMPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, &tag_limit, &found);
    shim.tag_limit = found ? *tag_limit : INT16_MAX;
    shim.world = private_copy(MPI_COMM_WORLD);
    shim.self = private_copy(MPI_COMM_SELF);
    shim.job = link_new_id();
    PMPI_Bcast(&shim.job, 1, MPI_UINT64_T, 0, shim.world);

    int keyval = MPI_KEYVAL_INVALID;
    PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, stop, &keyval, NULL);
    PMPI_Comm_set_attr(MPI_COMM_SELF, keyval, NULL);
    PMPI_Comm_free_keyval(&keyval);

    int error = shim_join_world();
    return shim_raise(MPI_COMM_WORLD, error ? error : shim_join_parent());
}

int shim_mpi_init(int *argc, char ***argv) {
    launch_check_mpi();
    return after_native_init(PMPI_Init(argc, argv));
}

int shim_mpi_init_thread(int *argc, char ***argv, int required, int *provided) {
    launch_check_mpi();
    return after_native_init(PMPI_Init_thread(argc, argv, required, provided));
}

int shim_mpi_finalize(void) {
    int code = PMPI_Finalize();
    launch_finish();
    return code;
}
