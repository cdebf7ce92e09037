/* A program that starts jobs, and is their rank 0.
 *
 * Each job is a real mpirun of this executable, so its ranks are new processes with MPI's own
 * transports between them. The driver stays the process that it was, with all that it holds: it
 * takes the seat of rank 0 (seat.h), with a copy of MPI that is loaded for this job alone
 * (transport/module.h). Between jobs it is a job of one rank, without MPI. */
#include "darray/blas.h"
#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/core/frame.h"
#include "runtime/matlab/core/program.h"
#include "runtime/matlab/mpi/driver/hosts.h"
#include "runtime/matlab/mpi/driver/launcher.h"
#include "runtime/matlab/mpi/driver/logs.h"
#include "runtime/matlab/mpi/driver/seat.h"
#include "runtime/matlab/mpi/driver/surroundings.h"
#include "runtime/matlab/mpi/job.h"
#include "runtime/matlab/mpi/transport/module.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#pragma weak da_blas_share /* a program without BLAS must not load it */

static enum { BETWEEN_JOBS, LEADING_JOB, STARTED_AS_RANK, UNDER_LAUNCHER } role;
static void (*leave_mpi)(void); /* the usual end of a rank */
static DaTry barrier;

static const char *launcher_rank(void) {
    static const char *const names[] = {"OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK"};
    for (size_t k = 0; k < sizeof names / sizeof *names; k++)
        if (getenv(names[k]))
            return getenv(names[k]);
    return NULL;
}

/* Where the machines are sites, each has an mpirun of its own. */
static long first_rank(void) {
    const char *first = getenv("ISTHMUS_FIRST_RANK");
    return first ? strtol(first, NULL, 10) : 0;
}

static void start_as_rank(char *const *arguments, long rank) {
    if (rank == 0)
        mm_seat_hold(arguments[MM_JOB_SEAT]);
    role = STARTED_AS_RANK;
    mm_job.rank = (int)rank;
    mm_program.main = mm_job_function(arguments[MM_JOB_KEY]);
    if (!mm_program.main)
        da_fail("Isthmus:mpi:unknownJob", "This host's copy of the program has no job '%s'.",
                arguments[MM_JOB_NAME]);
    if (!mm_send_output_to_log(arguments[MM_JOB_NAME], rank))
        da_fail("Isthmus:mpi:run", "Cannot write this rank's output into " MM_LOG_FOLDER ": %s.",
                strerror(errno));
}

static void stand_alone(void) {
    role = BETWEEN_JOBS;
    mm_start_mpi(NULL, NULL);
    mm_job.rank = -1;
}

static void finish_launched_job(void) {
    mm_save_environment();
    leave_mpi();
    mm_launcher_finish();
    mm_restore_environment();
    mm_transport_unload();
    mm_restore_process();
    if (da_blas_share)
        da_blas_share();
}

/* Returns why it cannot, or NULL. */
static const char *lead_launched_job(const MMJobRequest *request) {
    mm_save_process();
    const char *problem = mm_transport_load(mm_hosts_are_elsewhere(request->hosts));
    int seat = problem ? -1 : mm_launcher_start(request, &problem);
    if (problem) {
        mm_transport_unload();
        mm_restore_process();
        return problem;
    }
    mm_save_environment();
    if (!mm_seat_take(seat)) {
        mm_report("error", "the driver cannot take the place of rank 0.");
        mm_launcher_abort(EXIT_FAILURE);
    }
    if (da_blas_share)
        da_blas_share();
    /* Open MPI's choice anyway; but in trying the others, it would leak a descriptor each time. */
    setenv("OMPI_MCA_shmem", "mmap", 0);
    mm_start_mpi(NULL, NULL);
    mm_restore_environment();
    leave_mpi = mm_job.finish;
    mm_job.finish = finish_launched_job;
    mm_job.abort = mm_launcher_abort;
    return NULL;
}

/* The driver keeps the MPI_COMM_WORLD that it has, like its other variables. */
static void return_from_job(void) {
    DArray **world = mm_global("MPI_COMM_WORLD");
    DArray *left = da_hold(*world);
    stand_alone();
    da_store(world, left);
}

static void check_role(const MMJobRequest *request) {
    if (role == UNDER_LAUNCHER)
        da_fail("Isthmus:mpi:run", "A program that starts jobs must itself be started without "
                                   "mpirun, srun or 'mm2mpi run -np'.");
    if (role != BETWEEN_JOBS)
        da_fail("Isthmus:mpi:run", "The job '%s' cannot be started from inside another job.",
                request->name);
}

static void begin_job(const MMJobRequest *request) {
    if (!mm_make_log_folder())
        da_fail("Isthmus:mpi:run", "Cannot write into the folder " MM_LOG_FOLDER ": %s.",
                strerror(errno));
    mm_job.finish();
    if (request->size == 1)
        mm_start_mpi(NULL, NULL);
    const char *problem = request->size == 1 ? NULL : lead_launched_job(request);
    if (problem) {
        return_from_job();
        da_fail("Isthmus:mpi:run", "Cannot start the job '%s': %s.", request->name, problem);
    }
    role = LEADING_JOB;
    da_try_begin(&barrier);
    mm_job.barrier = &barrier;
}

static void end_job(void) {
    if (role != LEADING_JOB)
        da_fail("Isthmus:mpi:run", "This process has begun no job.");
    mm_job.barrier = NULL;
    da_try_end(&barrier);
    mm_job.finish();
    return_from_job();
}

void mm_start_driver(int *argc, char ***argv) {
    static const MMDriver driver = {check_role, begin_job, end_job};
    mm_driver = &driver;
    const char *rank = launcher_rank();
    if (!rank) {
        stand_alone();
        return;
    }
    role = UNDER_LAUNCHER;
    if (*argc == MM_JOB_ARGUMENT_COUNT && strcmp((*argv)[1], MM_JOB_OPTION) == 0)
        start_as_rank(*argv, first_rank() + strtol(rank, NULL, 10));
    const char *problem = mm_transport_load(false);
    if (problem)
        da_fail("Isthmus:mpi:run", "Cannot start MPI: %s.", problem);
    mm_start_mpi(argc, argv);
}
