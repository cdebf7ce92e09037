/* Starts a job for a running program. The launcher that started the program does it, and so owns
 * the job's processes and output; under plain mpirun, a launcher is started for the purpose. */
#pragma once

#include "shim/link/address.h"
#include "shim/link/error.h"

/* Holds the port that a spawned job connects to as it starts. */
#define LAUNCH_PARENT_VARIABLE "ISTHMUS_PARENT"

typedef struct LaunchKey {
    const char *name, *value;
} LaunchKey;

typedef struct LaunchProgram {
    const char *command;
    const char *const *arguments; /* after the command; ends with NULL */
    int ranks;
    const LaunchKey *keys; /* the spawn's info: host, wdir, path, file and so on */
    int key_count;
} LaunchProgram;

typedef struct LaunchRequest {
    const LaunchProgram *programs; /* they share one MPI_COMM_WORLD */
    int program_count;
    const char *parent_port;
    const char *mpi; /* the caller's, for a program that shows none: "openmpi" or "mpich" */
} LaunchRequest;

typedef struct LaunchedJob LaunchedJob;

/* Returns NULL if the job cannot be started: a missing command, say. It may then have set `router`:
 * the job could reach its parents if they registered there, and were to ask again. */
LaunchedJob *launch_spawn(const LaunchRequest *request, LinkPlace *router, LinkError *error);
bool launch_is_queued(const LaunchedJob *job);
/* Does not block. True, with how it ended, once the job has. */
bool launch_has_ended(LaunchedJob *job, LinkError *how);
/* Each frees `job`: one leaves it running, and the other stops it. */
void launch_detach(LaunchedJob *job);
void launch_cancel(LaunchedJob *job);

/* Called before MPI starts. Ends the process if it was given the shim of another MPI than its own,
 * as happens behind a script or an interpreter. */
void launch_check_mpi(void);
/* Called as MPI starts: keeps the shim out of the programs that this one runs by itself, and
 * makes ISTHMUS_KEY_FILE absolute. */
void launch_settle(void);
/* Called when MPI has ended: waits for the jobs of a launcher that this process started. */
void launch_finish(void);
