/* Sends and receives between the members of an external communicator, and waiting for them: what
 * the point-to-point calls, the collectives and the constructors are made of. A pair in one job
 * uses the native MPI, and any other pair a link. */
#pragma once

#include "shim/mpi/comm.h"
#include "shim/mpi/data.h"

typedef struct ShimTransfer ShimTransfer;

typedef enum ShimMode { SHIM_STANDARD, SHIM_SYNCHRONOUS, SHIM_BUFFERED } ShimMode;

enum { SHIM_ANY = -1, SHIM_NOBODY = -2 };

/* The other end. A receive may have SHIM_ANY for the tag, and for any member of the remote span. */
typedef struct ShimMatch {
    ShimComm *comm;
    ShimChannel channel;
    int member, tag;
} ShimMatch;

typedef struct ShimResult {
    int member, tag;
    size_t size; /* of the message that a receive took, even if it did not fit */
    bool cancelled;
} ShimResult;

/* Neither fails: a transfer that cannot start is finished at once, with its error. One with a
 * member that is gone ends with SHIM_ERR_PEER. */
ShimTransfer *shim_send(ShimMatch to, ShimBuffer buffer, ShimMode mode);
ShimTransfer *shim_receive(ShimMatch from, ShimBuffer buffer);
/* Once it is done its data is in place. Only looks: shim_progress is what moves things. */
bool shim_transfer_is_done(ShimTransfer *transfer);
void shim_transfer_cancel(ShimTransfer *transfer);
/* Waits until it is done, frees it and returns its error. `result` may be NULL. */
int shim_transfer_finish(ShimTransfer *transfer, ShimResult *result);

/* The error and the result of one that is done, which stays the caller's. */
int shim_transfer_result(const ShimTransfer *transfer, ShimResult *result);
bool shim_transfer_may_be_native(const ShimTransfer *transfer);
/* Lets it run to its end unwatched. */
void shim_transfer_abandon(ShimTransfer *transfer);
/* Clears up after those that have ended. A message may tell the user that one is in place. */
void shim_orphans_reap(void);

/* Work of several steps, which moves whenever a thread waits or tests. */
typedef enum ShimAdvance { SHIM_STOOD, SHIM_MOVED, SHIM_OVER } ShimAdvance;
typedef struct ShimTaskKind {
    ShimAdvance (*advance)(void *work); /* does not wait */
    int (*finish)(void *work);          /* frees work that is over, and returns its error */
} ShimTaskKind;

ShimTransfer *shim_task_start(ShimComm *comm, const ShimTaskKind *kind, void *work);
bool shim_has_tasks(void);
/* Shows `offer` to the tasks of a kind, the latest first, and returns whether one took it. */
bool shim_tasks_offer(const ShimTaskKind *kind, bool (*take)(void *work, void *offer), void *offer);

typedef struct ShimArrival ShimArrival;

/* Looks once for a message. With `taken`, no other receive can have the one that is found. */
int shim_probe(ShimMatch from, bool *found, ShimResult *result, ShimArrival **taken);
/* Each uses up a message that was taken on SHIM_USER. */
ShimTransfer *shim_receive_taken(ShimComm *comm, ShimArrival *taken, ShimBuffer buffer);
void shim_arrival_discard(ShimArrival *taken);

/* True if a call for this member may go to the native MPI as it is, and block there. */
bool shim_may_bypass(const ShimComm *comm, int member, bool receives);

/* True while some transfer moves only if it is polled. A native call must not block then. */
bool shim_needs_polls(void);
/* Moves whatever can move now, on links and in the native MPI. */
void shim_progress(void);

/* One wait: `ShimWait wait = {0}; while (!condition) shim_pause(&wait);`. It spins at first and
 * sleeps when the wait is long. Set `native` if the condition may come true in the native MPI. */
typedef struct ShimWait {
    bool native;
    unsigned turns, events;
    LinkTime idle_since;
} ShimWait;

void shim_pause(ShimWait *wait);
/* PMPI_Test for a request of the shim's own, whose error must reach no handler. */
int shim_test_private(MPI_Request *request, int *ended);
/* PMPI_Wait, with external transfers kept moving. It works before shim_start too. */
int shim_wait_native(MPI_Request *request, MPI_Status *status);

/* These surround a native call that blocks and has no form that could be polled. Receives that
 * wait in the shim for a sender in this job are lent to the native MPI meanwhile. */
void shim_lend_receives(void);
void shim_reclaim_receives(void);

/* Makes and frees comm->mailboxes. Messages may have arrived before they are opened. */
void shim_mailboxes_open(ShimComm *comm);
void shim_mailboxes_close(ShimComm *comm);
/* Waits for the sends on a communicator that nobody else will wait for: buffered ones, and those
 * whose requests were freed. */
void shim_transfers_drain(ShimComm *comm);
