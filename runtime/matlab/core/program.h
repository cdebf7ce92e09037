/* The start and the end of a translated program. */
#pragma once

#include "darray/error.h"
#include "runtime/matlab/core/call.h"

typedef struct MMProgram {
    const MMFunction *main;
    const MMFunction *const *functions;         /* for mm_find_function; ends with NULL */
    void (*start_mpi)(int *argc, char ***argv); /* NULL if the program makes no MPI call */
} MMProgram;

/* Set by the MPI layer once it has started. */
typedef struct MMJob {
    int rank;                  /* -1 outside a job */
    void (*finish)(void);      /* delivers this rank's messages and leaves the job */
    void (*abort)(int status); /* ends every rank */
    const DaTry *barrier;      /* in a driver's job: an error that unwinds to it is uncaught */
} MMJob;
extern MMJob mm_job;

/* Set once a file has been opened. Closes all, and returns false if it reported a failure. */
extern bool (*mm_close_files)(void);

/* Whether an uncaught error is ending the program, so that only cleanups still run. */
extern bool mm_has_failed;

/* The program that is running; it has no functions before mm_main. */
extern MMProgram mm_program;

/* Prints "kind: text" on standard error after all earlier output, with the rank inside a job. */
void mm_report(const char *kind, const char *text);

/* Runs the program. An uncaught error prints the rank, the message and the M stack, and ends the
 * job with status 1. */
int mm_main(const MMProgram *program, int argc, char **argv);
/* Ends this rank: runs the cleanups of every frame, flushes output and finishes the job. */
_Noreturn void mm_exit(int status);
/* Reports the last error, which nothing catches, runs the cleanups and ends the whole job. */
_Noreturn void mm_exit_uncaught(void);

/* The MPI layer's start: joins the job and sets the global MPI_COMM_WORLD. */
void mm_start_mpi(int *argc, char ***argv);
/* The same for a program that starts jobs. In their ranks, it replaces mm_program.main. */
void mm_start_driver(int *argc, char ***argv);
