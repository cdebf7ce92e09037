/* This rank's place in the job. The parts of the MPI layer, from the bottom:
 *
 *   transport   bytes between ranks; the only part that includes mpi.h
 *   lane        an ordered queue of transfers to or from one rank
 *   progress    the thread that moves lanes while M code computes
 *   outbox      messages into records, frames and lanes
 *   inbox       frames into messages, which wait in the mailbox
 *   calls, probe, comm   the MatlabMPI functions
 *   driver/     MPI_Run: a program that starts jobs */
#pragma once

#include <stdbool.h>

typedef struct MMWorld {
    int rank, size;
    bool is_crowded; /* the ranks of this host must share processors */
} MMWorld;
extern MMWorld mm_world;

/* Joins the job of the transport's communicator, and sets MPI_COMM_WORLD. Every rank calls it. */
void mm_join_job(void);
/* Delivers this rank's messages, and discards those sent to it until every rank has left. */
void mm_leave_job(void);

/* Ends every rank, for a fault that M code cannot catch. */
_Noreturn void mm_fail_job(const char *format, ...) __attribute__((format(printf, 1, 2), cold));
