/* An external communicator: one whose processes are not all in this job.
 *
 * Its members are numbered alike in every process: an intracommunicator's by rank, and an
 * intercommunicator's with one group after the other. The user's handle is a communicator of this
 * process alone, or the native MPI_COMM_WORLD or a duplicate of it. It holds the attributes, the
 * name and the error handler, and carries nothing. */
#pragma once

#include "shim/mpi/group.h"
#include "shim/mpi/handles.h"

/* The user's messages never meet those of collectives and constructors. */
typedef enum ShimChannel { SHIM_USER, SHIM_INTERNAL, SHIM_CHANNELS } ShimChannel;

/* The link context of messages that belong to no communicator: connections and aborts. */
#define SHIM_CONTROL_CONTEXT UINT64_C(0)

typedef struct ShimMailbox ShimMailbox;
typedef struct ShimPlan ShimPlan;
typedef struct ShimTopology ShimTopology;

typedef struct ShimMember {
    int job;         /* numbered from 0, in the order of the jobs' first members */
    int native_rank; /* among the members in its job, in member order */
    LinkPeer *peer;  /* NULL in this job */
} ShimMember;

/* Consecutive members. */
typedef struct ShimSpan {
    int first, size;
} ShimSpan;

typedef struct ShimComm {
    MPI_Comm handle;
    atomic_int references; /* the user's, and one for each request and matched message */
    uint64_t context;      /* a channel's link context is this plus its number */

    ShimGroup *group; /* all the members */
    ShimMember *members;
    int me;
    bool is_inter;
    ShimSpan local, remote; /* the same, in an intracommunicator */

    int tag_limit; /* the least of the members' */

    int job_count;
    int *leaders; /* each job's first member; every process is connected to them from the start */

    /* The members in this job. These communicators return their errors. */
    MPI_Comm native[SHIM_CHANNELS];
    int native_size;
    int *native_members; /* by native rank */

    ShimMailbox *mailboxes[SHIM_CHANNELS];
    ShimPlan *plan;         /* what the collectives keep; NULL until they need it */
    ShimTopology *topology; /* or NULL */

    uint64_t children; /* the constructors called on it so far, which number their contexts */
    int *keyvals;      /* of the handle's attributes, in the order in which they were set */
    int keyval_count;
    struct ShimComm *next_live;
} ShimComm;

/* NULL for a native communicator. */
static inline ShimComm *shim_comm_find(MPI_Comm handle) {
    return shim_handle_find(SHIM_COMM, SHIM_KEY(handle));
}

static inline int shim_comm_rank(const ShimComm *comm) {
    return comm->me - comm->local.first;
}

/* The handle stays valid, for raising errors, until the last release. Not under the lock. */
void shim_comm_retain(ShimComm *comm);
void shim_comm_release(ShimComm *comm);

/* A new group of some of the members. */
ShimGroup *shim_comm_span_group(const ShimComm *comm, ShimSpan span);
