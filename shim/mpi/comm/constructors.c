/* The constructors that all of a communicator's members call: dup, split, create and merge.
 * Disjoint results of one call share a context, since no process is in two of them. */
#include <stdlib.h>

#include "shim/mpi/calls.h"
#include "shim/mpi/comm/arguments.h"
#include "shim/mpi/comm/attributes.h"
#include "shim/mpi/comm/cartesian.h"
#include "shim/mpi/comm/draft.h"
#include "shim/mpi/comm/party.h"
#include "shim/mpi/transfer.h"

/* On the wire, a split's colour and key have four bytes each. */
enum { FIELD_BYTES = 4, CHOICE_BYTES = 2 * FIELD_BYTES };
#define NO_COLOUR UINT32_MAX

typedef struct Candidate {
    int key, member;
} Candidate;

static int first_size(const ShimComm *comm) {
    return comm->local.first + comm->remote.first;
}

/* `info` is NULL for MPI_Comm_dup. */
static int duplicate_natively(MPI_Comm handle, const MPI_Info *info, MPI_Comm *result) {
    return info ? PMPI_Comm_dup_with_info(handle, *info, result) : PMPI_Comm_dup(handle, result);
}

static int duplicate(MPI_Comm handle, const MPI_Info *info, MPI_Comm *result) {
    ShimComm *parent = shim_comm_find(handle);
    if (!parent || !result) {
        shim_lend_receives();
        int error = duplicate_natively(handle, info, result);
        shim_reclaim_receives();
        return error;
    }
    *result = MPI_COMM_NULL;
    ShimComm *draft = shim_comm_draft(shim_group_retain(parent->group), first_size(parent),
                                      shim_comm_next_context(parent));
    draft->topology = shim_topology_copy(parent->topology);
    int error = shim_comm_prepare(parent, draft);
    if (error)
        return shim_raise(handle, error);
    error = shim_raise(handle, shim_comm_open_native(draft));
    /* The native MPI copies the attributes and the error handler, and raises its own errors. */
    if (error || (error = duplicate_natively(handle, info, result))) {
        shim_comm_abandon(draft);
        return error;
    }
    shim_comm_install(draft, *result);
    shim_attributes_inherit(draft, parent);
    return MPI_SUCCESS;
}

int shim_mpi_comm_dup(MPI_Comm handle, MPI_Comm *result) {
    return duplicate(handle, NULL, result);
}

int shim_mpi_comm_dup_with_info(MPI_Comm handle, MPI_Info info, MPI_Comm *result) {
    return duplicate(handle, &info, result);
}

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return a->member - b->member;
}

/* Adds the members of a span that chose this colour, in the order of their keys. */
static int add_coloured(ShimGroup *group, const ShimComm *parent, ShimSpan span,
                        const uint8_t *choices, int colour) {
    Candidate *candidates = shim_allocate((size_t)span.size, sizeof *candidates);
    int count = 0;
    for (int member = span.first; member < span.first + span.size; member++) {
        const uint8_t *choice = choices + (size_t)member * CHOICE_BYTES;
        if (link_load(choice, FIELD_BYTES) == (uint64_t)colour)
            candidates[count++] =
                (Candidate){(int32_t)link_load(choice + FIELD_BYTES, FIELD_BYTES), member};
    }
    qsort(candidates, (size_t)count, sizeof *candidates, compare_candidates);
    for (int i = 0; i < count; i++)
        shim_group_add(group, parent->group->processes[candidates[i].member]);
    free(candidates);
    return count;
}

/* NULL if the colour is on only one side of an intercommunicator. */
static ShimComm *draft_colour(const ShimComm *parent, const uint8_t *choices, int colour,
                              uint64_t context) {
    int size = parent->group->size, boundary = first_size(parent);
    ShimGroup *group = shim_group_new(size);
    int first = add_coloured(group, parent, (ShimSpan){0, boundary}, choices, colour);
    int second =
        add_coloured(group, parent, (ShimSpan){boundary, size - boundary}, choices, colour);
    if (parent->is_inter && (first == 0 || second == 0)) {
        shim_group_release(group);
        return NULL;
    }
    return shim_comm_draft(shim_group_seal(group), first, context);
}

int shim_mpi_comm_split(ShimComm *comm, int colour, int key, MPI_Comm *result) {
    if (colour < 0 && colour != MPI_UNDEFINED)
        return shim_fail(MPI_ERR_ARG, "the colour %d is negative", colour);
    if (shim_check_place(result))
        return MPI_ERR_ARG;
    *result = MPI_COMM_NULL;
    uint64_t context = shim_comm_next_context(comm);
    ShimParty party = shim_party_of(comm);
    uint8_t mine[CHOICE_BYTES], *choices = shim_allocate((size_t)party.size, sizeof mine);
    link_store(mine, FIELD_BYTES, colour == MPI_UNDEFINED ? NO_COLOUR : (uint32_t)colour);
    link_store(mine + FIELD_BYTES, FIELD_BYTES, (uint32_t)key);
    int error = shim_party_allgather(&party, mine, sizeof mine, choices);
    ShimComm *draft = NULL;
    if (!error && colour != MPI_UNDEFINED)
        draft = draft_colour(comm, choices, colour, context);
    free(choices);
    return error ? error : shim_comm_derive(comm, draft, result);
}

/* Only processes of one job can share memory through MPI, so each job finds its own parts. A part's
 * colour is its first member. */
static int find_part(const ShimComm *comm, int type, MPI_Info info, int *colour) {
    MPI_Comm part;
    if (PMPI_Comm_split_type(comm->native[SHIM_USER], type, 0, info, &part))
        return shim_fail(MPI_ERR_ARG, "the native MPI cannot split by the type %d", type);
    *colour = part == MPI_COMM_NULL ? MPI_UNDEFINED : comm->me;
    if (part != MPI_COMM_NULL) {
        PMPI_Bcast(colour, 1, MPI_INT, 0, part);
        PMPI_Comm_free(&part);
    }
    return MPI_SUCCESS;
}

int shim_mpi_comm_split_type(ShimComm *comm, int type, int key, MPI_Info info, MPI_Comm *result) {
    ShimParty party = shim_party_of(comm);
    int colour = MPI_UNDEFINED, error = shim_check_place(result);
    if (error || (error = shim_party_agree(&party, MPI_SUCCESS)) ||
        (error = shim_party_agree(&party, find_part(comm, type, info, &colour))))
        return error;
    return shim_mpi_comm_split(comm, colour, key, result);
}

int shim_comm_import_subgroup(const ShimComm *comm, MPI_Group handle, ShimGroup **group) {
    int error = shim_group_import(handle, group);
    for (int rank = 0; !error && rank < (*group)->size; rank++) {
        int member = shim_group_rank_of(comm->group, (*group)->processes[rank]);
        if (member == MPI_UNDEFINED || member < comm->local.first ||
            member >= comm->local.first + comm->local.size)
            error = shim_fail(MPI_ERR_GROUP, "the communicator lacks the group's rank %d", rank);
    }
    return error;
}

static int create(ShimComm *comm, ShimGroup *group, MPI_Comm *result) {
    int rank = shim_group_my_rank(group);
    if (comm->is_inter)
        return shim_mpi_comm_split(comm, rank == MPI_UNDEFINED ? MPI_UNDEFINED : 0, rank, result);
    uint64_t context = shim_comm_next_context(comm);
    ShimComm *draft = NULL;
    if (rank != MPI_UNDEFINED)
        draft = shim_comm_draft(shim_group_retain(group), 0, context);
    return shim_comm_derive(comm, draft, result);
}

int shim_mpi_comm_create(MPI_Comm handle, MPI_Group members, MPI_Comm *result) {
    ShimComm *comm = shim_comm_find(handle);
    if (!comm && !shim_is_external(SHIM_GROUP, SHIM_KEY(members))) {
        shim_lend_receives();
        int error = PMPI_Comm_create(handle, members, result);
        shim_reclaim_receives();
        return error;
    }
    if (!comm)
        return shim_raise(handle, shim_fail_for_external_group());
    ShimGroup *group = NULL;
    int error = shim_comm_import_subgroup(comm, members, &group);
    if (!error && !(error = shim_check_place(result)))
        error = create(comm, group, result);
    shim_group_release(group);
    return shim_raise(handle, error);
}

static int merge(ShimComm *comm, bool high, MPI_Comm *result) {
    int error = shim_check_inter(comm->is_inter);
    if (error || (error = shim_check_place(result)))
        return error;
    *result = MPI_COMM_NULL;
    uint64_t context = shim_comm_next_context(comm);
    ShimParty party = shim_party_of(comm);
    uint8_t mine = high, *is_high = shim_allocate((size_t)party.size, 1);
    error = shim_party_allgather(&party, &mine, 1, is_high);
    int boundary = first_size(comm), start = is_high[0] && !is_high[boundary] ? boundary : 0;
    free(is_high);
    if (error)
        return error;
    ShimGroup *group = shim_group_new(party.size);
    shim_group_add_range(group, comm->group, start, party.size - start);
    shim_group_add_range(group, comm->group, 0, start);
    return shim_comm_derive(comm, shim_comm_draft(shim_group_seal(group), 0, context), result);
}

/* The native MPI would break a tie in its own way. */
static int merge_natively(MPI_Comm handle, int high, MPI_Comm *result) {
    bool is_first;
    if (!shim_is_null_comm(handle) && shim_comm_marked_side(handle, &is_first)) {
        int theirs, error = PMPI_Allreduce(&high, &theirs, 1, MPI_INT, MPI_MAX, handle);
        if (error)
            return error;
        if (high == theirs)
            high = !is_first;
    }
    return PMPI_Intercomm_merge(handle, high, result);
}

int shim_mpi_intercomm_merge(MPI_Comm handle, int high, MPI_Comm *result) {
    ShimComm *comm = shim_comm_find(handle);
    if (comm)
        return shim_raise(handle, merge(comm, high != 0, result));
    shim_lend_receives();
    int error = merge_natively(handle, high != 0, result);
    shim_reclaim_receives();
    return error;
}
