/* Reductions: within each part, and then up a tree of the parts' leaders.
 *
 * A subtree covers consecutive positions, so an operation that does not commute keeps rank order
 * when the parts are runs and the top is the first member. A result is computed in one place and
 * copied from there, so all who get it get the same bits. */
#include <limits.h>

#include "shim/mpi/collective/algorithm.h"
#include "shim/mpi/collective/sites.h"
#include "shim/mpi/datatype.h"

/* A value in the making. An operation overwrites its right operand, so the value moves to and fro
 * between two places, and the input is never written. */
typedef struct Accumulator {
    ShimSchedule *schedule;
    MPI_Op op;
    ShimBuffer value;
    void *places[2];
    int place_count;
} Accumulator;

static ShimBuffer output_of(ShimReduction reduction) {
    return (ShimBuffer){reduction.output, reduction.input.count, reduction.input.type};
}

/* With `may_use_output`, that is one of the places. */
static Accumulator new_accumulator(ShimSchedule *schedule, ShimReduction reduction,
                                   bool may_use_output) {
    return (Accumulator){
        schedule, reduction.op, reduction.input, {reduction.output}, may_use_output ? 1 : 0};
}

static ShimBuffer new_place(Accumulator *sum, bool required) {
    ShimBuffer place = shim_scratch_like(sum->schedule, sum->value, required);
    if (sum->place_count < 2) /* places that are missing are all alike */
        sum->places[sum->place_count++] = place.base;
    return place;
}

static ShimBuffer free_place(Accumulator *sum) {
    for (int i = 0; i < sum->place_count; i++)
        if (sum->places[i] != sum->value.base)
            return (ShimBuffer){sum->places[i], sum->value.count, sum->value.type};
    return new_place(sum, false);
}

static void accumulate_up_tree(Accumulator *sum, const ShimRoster *roster) {
    ShimTree tree;
    shim_tree_lay(&tree, roster);
    for (int i = 0; i < tree.child_count; i++) {
        ShimBuffer right = free_place(sum);
        shim_add_transfer(sum->schedule, SHIM_RECEIVE, tree.children[i].member, right);
        shim_add_fence(sum->schedule);
        shim_add_combine(sum->schedule, sum->value, right, sum->op);
        sum->value = right;
    }
    if (tree.parent != SHIM_NONE)
        shim_add_transfer(sum->schedule, SHIM_SEND, tree.parent, sum->value);
}

/* Open MPI 4.1's MPI_Ireduce overruns its own buffer with a type whose data does not start at 0. */
static void accumulate_in_part(Accumulator *sum, const ShimRoster *part) {
    if (shim_part_is_native(shim_schedule_comm(sum->schedule), part) &&
        shim_type_is_predefined(sum->value.type)) {
        ShimBuffer input = sum->value;
        sum->value.base = part->position == 0 ? new_place(sum, true).base : NULL;
        shim_add_native_reduce(sum->schedule, part->leader, input, sum->value.base, sum->op);
    } else {
        accumulate_up_tree(sum, part);
    }
    shim_add_fence(sum->schedule);
}

static ShimDivision division_for(MPI_Op op) {
    int commutes = 0;
    PMPI_Op_commutative(op, &commutes);
    return commutes ? SHIM_BY_JOB : SHIM_BY_RUN;
}

/* Leaves the value of the whole team at `top`. */
static void accumulate(Accumulator *sum, const ShimTeam *team, int top) {
    ShimRoster part = shim_roster_of_my_part(team, top);
    ShimRoster leaders = shim_roster_of_leaders(team, top);
    accumulate_in_part(sum, &part);
    if (leaders.position != SHIM_NONE && division_for(sum->op) == SHIM_BY_JOB) {
        ShimSites sites = shim_divide_by_site(sum->schedule, &leaders);
        accumulate_up_tree(sum, &sites.neighbours);
        leaders = sites.spokesmen;
    }
    if (leaders.position != SHIM_NONE)
        accumulate_up_tree(sum, &leaders);
    shim_add_fence(sum->schedule);
}

void shim_add_reduce(ShimSchedule *schedule, int root, ShimReduction reduction) {
    if (shim_packed_size(reduction.input) == 0)
        return;
    ShimComm *comm = shim_schedule_comm(schedule);
    bool is_root = comm->me == root;
    ShimDivision division = division_for(reduction.op);
    const ShimTeam *team = shim_team(comm, is_root ? SHIM_REMOTE : SHIM_LOCAL, division);
    int top = division == SHIM_BY_JOB ? shim_team_nearest(team, root) : team->span.first;
    Accumulator sum = new_accumulator(schedule, reduction, is_root);
    if (!is_root || !comm->is_inter)
        accumulate(&sum, team, top);
    if (is_root && top == root)
        shim_add_copy(schedule, output_of(reduction), sum.value);
    else if (is_root)
        shim_add_transfer(schedule, SHIM_RECEIVE, top, output_of(reduction));
    else if (comm->me == top)
        shim_add_transfer(schedule, SHIM_SEND, root, sum.value);
}

/* Gives the first member of each group what its group is to get: in an intercommunicator, the value
 * of the other group. Nobody else's output is touched. */
static void reduce_to_first(ShimSchedule *schedule, ShimReduction reduction) {
    ShimComm *comm = shim_schedule_comm(schedule);
    if (!comm->is_inter) {
        shim_add_reduce(schedule, comm->local.first, reduction);
    } else {
        Accumulator sum = new_accumulator(schedule, reduction, false);
        accumulate(&sum, shim_team(comm, SHIM_LOCAL, division_for(reduction.op)),
                   comm->local.first);
        if (comm->me == comm->local.first) {
            shim_add_transfer(schedule, SHIM_SEND, comm->remote.first, sum.value);
            shim_add_transfer(schedule, SHIM_RECEIVE, comm->remote.first, output_of(reduction));
        }
    }
    shim_add_fence(schedule);
}

void shim_add_allreduce(ShimSchedule *schedule, ShimReduction reduction) {
    if (shim_packed_size(reduction.input) == 0)
        return;
    ShimComm *comm = shim_schedule_comm(schedule);
    reduce_to_first(schedule, reduction);
    shim_add_broadcast(schedule, shim_team(comm, SHIM_LOCAL, SHIM_BY_JOB), comm->local.first,
                       output_of(reduction));
}

/* An operation's count is an int, and the blocks together may have more elements. */
static void reduce_in_slices(ShimSchedule *schedule, ShimReduction whole) {
    for (MPI_Count start = 0; start < whole.input.count; start += INT_MAX) {
        MPI_Count left = whole.input.count - start, count = left < INT_MAX ? left : INT_MAX;
        reduce_to_first(schedule,
                        (ShimReduction){shim_slice(whole.input, start, count),
                                        shim_slice(output_of(whole), start, count).base, whole.op});
    }
}

static const MPI_Aint *starts_of(ShimSchedule *schedule, const int *counts, int size) {
    MPI_Aint *starts = shim_schedule_require(schedule, (size_t)size * sizeof *starts), next = 0;
    for (int rank = 0; rank < size; rank++) {
        starts[rank] = next;
        next += counts[rank];
    }
    return starts;
}

void shim_add_reduce_scatter(ShimSchedule *schedule, ShimReduction reduction, const int *counts) {
    if (shim_packed_size(reduction.input) == 0)
        return;
    ShimComm *comm = shim_schedule_comm(schedule);
    ShimSpan group = comm->local;
    MPI_Count count = counts ? counts[shim_comm_rank(comm)] : reduction.input.count / group.size;
    ShimFunnel scatter = {
        .team = shim_team(comm, SHIM_LOCAL, SHIM_BY_JOB),
        .root = group.first,
        .direction = SHIM_RECEIVE,
        .is_even = !counts,
        .mine = {reduction.output, count, reduction.input.type},
    };
    if (comm->me == group.first) {
        reduction.output = shim_scratch_like(schedule, reduction.input, false).base;
        scatter.blocks = (ShimBlocks){
            .each = {reduction.output, count, reduction.input.type},
            .owners = group,
            .counts = counts,
            .starts = counts ? starts_of(schedule, counts, group.size) : NULL,
        };
    }
    reduce_in_slices(schedule, reduction);
    shim_add_funnel(schedule, &scatter);
}
