/* Processes of any job, and ordered sets of them. */
#pragma once

#include "shim/mpi/shim.h"

/* There is one of these for each job and rank, so they compare as pointers. */
typedef struct ShimProcess {
    LinkId job;
    int world_rank; /* in its own job */
    int tag_limit;
    /* These are known for every member of an external communicator. */
    uint32_t site;
    LinkAddress address;
    atomic_int references;
} ShimProcess;

/* The bytes that describe one process to others. */
enum { SHIM_PROCESS_BYTES = 8 + 4 + 4 + 4 + LINK_ADDRESS_TEXT_BYTES };

/* Each returns a new reference. Decoding gives NULL if the description is malformed. */
ShimProcess *shim_process_in_job(int world_rank);
ShimProcess *shim_process_decode(const uint8_t bytes[SHIM_PROCESS_BYTES]);
void shim_process_encode(const ShimProcess *process, uint8_t bytes[SHIM_PROCESS_BYTES]);
ShimProcess *shim_process_retain(ShimProcess *process);
void shim_process_release(ShimProcess *process);

typedef struct ShimRanked ShimRanked;

/* Once sealed it never changes, and it keeps its processes alive. */
typedef struct ShimGroup {
    atomic_int references;
    int size;
    ShimRanked *index; /* for finding a process's rank */
    MPI_Group handle;  /* its stand-in, or MPI_GROUP_NULL */
    ShimProcess *processes[];
} ShimGroup;

/* A group starts empty, has at most `capacity` processes added, and is then sealed. */
ShimGroup *shim_group_new(int capacity);
void shim_group_add(ShimGroup *group, ShimProcess *process);
void shim_group_add_range(ShimGroup *group, const ShimGroup *from, int first, int size);
ShimGroup *shim_group_seal(ShimGroup *group);
ShimGroup *shim_group_retain(ShimGroup *group);
/* Harmless on NULL. */
void shim_group_release(ShimGroup *group);

bool shim_group_has_duplicates(const ShimGroup *group);
/* Each gives MPI_UNDEFINED for a process that is not in the group. */
int shim_group_rank_of(const ShimGroup *group, const ShimProcess *process);
int shim_group_rank_of_world(const ShimGroup *group, int world_rank);
int shim_group_my_rank(const ShimGroup *group);
/* MPI_IDENT, MPI_SIMILAR or MPI_UNEQUAL. */
int shim_group_compare(const ShimGroup *a, const ShimGroup *b);

/* The size behind any handle, native or external, which it checks. */
int shim_group_measure(MPI_Group handle, int *size);
/* Gives a new reference to the group behind any handle. */
int shim_group_import(MPI_Group handle, ShimGroup **group);
/* Takes over a new group. The handle is native unless a process lies in another job. */
int shim_group_export(ShimGroup *group, MPI_Group *handle);
/* The native group of the processes that lie in this job, in the group's order. */
int shim_group_native_part(const ShimGroup *group, MPI_Group *native);
/* These translate valid ranks between a native group and this job's world. */
void shim_ranks_to_world(MPI_Group native, int count, const int ranks[], int world_ranks[]);
void shim_ranks_from_world(MPI_Group native, int count, const int world_ranks[], int ranks[]);
/* Frees a stand-in. */
void shim_group_forget(MPI_Group *handle);
void shim_groups_forget_all(void);
