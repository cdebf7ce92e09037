/* Joins the jobs of a test program, and makes the same World of them however they lie.
 *
 *     mpirun -np 5 PROGRAM native
 *     isthmus run -np N PROGRAM spawn PLACES a PROGRAM_B [PROGRAM_C]
 *     isthmus run -np N PROGRAM ports PLACES JOB        for each job, in one folder
 *     isthmus run -np N PROGRAM world PLACES a : -np N PROGRAM_B world PLACES b...
 *
 * PLACES has the job of each rank of the merged communicator: aabbb, or abcab. Each process writes
 * the file RANK.log, so that the logs neither rely on what is tested nor are lost in a hang. */
#include "testdata/mpi/harness.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct Plan {
    char **arguments;
    const char *places;
    bool spawns;
    char job;
} Plan;

enum { ARGUMENT_JOIN = 1, ARGUMENT_PLACES, ARGUMENT_JOB, ARGUMENT_PROGRAMS };

static FILE *log_file;

__attribute__((weak)) int required_thread_level(void) {
    return MPI_THREAD_SINGLE;
}

__attribute__((weak)) void run_child(MPI_Comm parent, char **arguments) {
    (void)parent, (void)arguments;
    fail(__FILE__, __LINE__, "the program defines run_child");
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    flockfile(log_file);
    vfprintf(log_file, format, arguments);
    fputc('\n', log_file);
    fflush(log_file);
    funlockfile(log_file);
    va_end(arguments);
}

static int rank_in(MPI_Comm comm) {
    int rank;
    MPI_Comm_rank(comm, &rank);
    return rank;
}

static int job_size(const Plan *plan, char job) {
    int size = 0;
    for (int i = 0; i < WORLD_SIZE; i++)
        size += plan->places[i] == job;
    return size;
}

static int planned_rank(const Plan *plan, int rank_in_job) {
    int rank = -1;
    for (int left = rank_in_job; left >= 0; left -= plan->places[rank] == plan->job)
        rank++;
    return rank;
}

/* The port for a job is the text of a symbolic link, which appears whole. */
static MPI_Comm admit(const Plan *plan, char job, MPI_Comm joined) {
    MPI_Comm inter;
    char name[] = {job, '\0'}, port[MPI_MAX_PORT_NAME] = "";
    if (plan->spawns) {
        char *arguments[] = {"spawn", plan->arguments[ARGUMENT_PLACES], name, NULL};
        const char *program =
            plan->job == 'a' ? plan->arguments[ARGUMENT_PROGRAMS + job - 'b'] : "";
        MPI_Comm_spawn(program, arguments, job_size(plan, job), MPI_INFO_NULL, 0, joined, &inter,
                       MPI_ERRCODES_IGNORE);
        return inter;
    }
    if (rank_in(joined) == 0) {
        MPI_Open_port(MPI_INFO_NULL, port);
        CHECK(symlink(port, name) == 0);
    }
    MPI_Comm_accept(port, MPI_INFO_NULL, 0, joined, &inter);
    if (rank_in(joined) == 0)
        MPI_Close_port(port);
    return inter;
}

static MPI_Comm enter(const Plan *plan) {
    MPI_Comm inter;
    char name[] = {plan->job, '\0'}, port[MPI_MAX_PORT_NAME] = "";
    if (plan->spawns) {
        MPI_Comm_get_parent(&inter);
        return inter;
    }
    while (rank_in(MPI_COMM_WORLD) == 0 && readlink(name, port, sizeof port - 1) < 0)
        usleep(10000);
    MPI_Comm_connect(port, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &inter);
    return inter;
}

/* One intracommunicator of all the jobs. What it was made from is freed, and must not be missed. */
static MPI_Comm join_all(const Plan *plan) {
    MPI_Comm joined = MPI_COMM_WORLD;
    for (char job = plan->job == 'a' ? 'b' : plan->job; job_size(plan, job) > 0; job++) {
        MPI_Comm inter = job == plan->job ? enter(plan) : admit(plan, job, joined);
        if (joined != MPI_COMM_WORLD)
            MPI_Comm_free(&joined);
        MPI_Intercomm_merge(inter, job == plan->job, &joined);
        MPI_Comm_free(&inter);
    }
    return joined;
}

static void divide(World *world, MPI_Comm all, int rank) {
    MPI_Comm ordered;
    int side = rank >= FIRST_SIZE;
    MPI_Comm_split(all, 0, rank, &ordered);
    MPI_Comm_split(ordered, side, 0, &world->local);
    MPI_Intercomm_create(world->local, 0, ordered, side ? 0 : FIRST_SIZE, 0, &world->inter);
    MPI_Comm_free(&ordered);
}

static void connect_groups(World *world, char **arguments) {
    if (strcmp(arguments[ARGUMENT_JOIN], "native") == 0) {
        divide(world, MPI_COMM_WORLD, rank_in(MPI_COMM_WORLD));
        return;
    }
    Plan plan = {arguments, arguments[ARGUMENT_PLACES],
                 strcmp(arguments[ARGUMENT_JOIN], "spawn") == 0, *arguments[ARGUMENT_JOB]};
    if (strcmp(arguments[ARGUMENT_JOIN], "world") == 0) {
        int rank = rank_in(MPI_COMM_WORLD);
        for (char job = 'a'; job < plan.job; job++)
            rank -= job_size(&plan, job);
        divide(world, MPI_COMM_WORLD, planned_rank(&plan, rank));
        return;
    }
    if (strcmp(plan.places, "aabbb") == 0) {
        world->inter = plan.job == 'a' ? admit(&plan, 'b', MPI_COMM_WORLD) : enter(&plan);
        MPI_Comm_dup(MPI_COMM_WORLD, &world->local);
        return;
    }
    MPI_Comm all = join_all(&plan);
    divide(world, all, planned_rank(&plan, rank_in(MPI_COMM_WORLD)));
    MPI_Comm_free(&all);
}

static void run_in_world(char **arguments) {
    World world = {.program = arguments[0]};
    connect_groups(&world, arguments);
    MPI_Comm_rank(world.inter, &world.local_rank);
    MPI_Comm_size(world.inter, &world.local_size);
    MPI_Comm_remote_size(world.inter, &world.remote_size);
    world.side = world.local_size == SECOND_SIZE;
    MPI_Intercomm_merge(world.inter, world.side, &world.merged);
    world.rank = rank_in(world.merged);

    char path[32];
    snprintf(path, sizeof path, "%d.log", world.rank);
    log_file = fopen(path, "wxe");
    CHECK(log_file);
    run(&world);

    MPI_Comm_free(&world.merged);
    MPI_Comm_free(&world.local);
    /* Open MPI cannot disconnect two parts of one job. */
    if (strcmp(arguments[ARGUMENT_JOIN], "native") == 0)
        MPI_Comm_free(&world.inter);
    else
        MPI_Comm_disconnect(&world.inter);
}

int main(int argc, char **argv) {
    int level = required_thread_level(), provided = level;
    if (level == MPI_THREAD_SINGLE)
        MPI_Init(&argc, &argv);
    else
        MPI_Init_thread(&argc, &argv, level, &provided);
    CHECK(provided >= level && argc > ARGUMENT_JOIN);
    if (strcmp(argv[ARGUMENT_JOIN], "child") == 0) {
        MPI_Comm parent;
        MPI_Comm_get_parent(&parent);
        run_child(parent, argv + ARGUMENT_JOIN + 1);
    } else {
        run_in_world(argv);
    }
    MPI_Finalize();
    if (log_file)
        note("finalized");
    return 0;
}
