/* The collectives that move data. Each checks the arguments that are significant in this process,
 * and no others, then builds its schedule and runs it. */
#include "shim/mpi/calls.h"
#include "shim/mpi/collective/algorithm.h"
#include "shim/mpi/collective/check.h"

/* The blocks of a call, and whether it is one that takes arrays, since those may be null. */
typedef struct Layout {
    ShimBlocks blocks;
    bool is_even;
} Layout;

static Layout even(const ShimComm *comm, const void *base, int count, MPI_Datatype type) {
    return (Layout){{.each = shim_buffer_of(base, count, type), .owners = comm->remote}, true};
}

static Layout uneven(const ShimComm *comm, const void *base, const int *counts,
                     const int *displacements, MPI_Datatype type) {
    Layout layout = even(comm, base, 0, type);
    layout.blocks.counts = counts;
    layout.blocks.displacements = displacements;
    layout.is_even = false;
    return layout;
}

/* The calls differ in the classes that they give for null arrays. */
static int check_layout(const Layout *layout, int no_counts, int no_displacements) {
    int error = MPI_SUCCESS;
    if (!layout->is_even)
        error = shim_check_array(layout->blocks.displacements, "displacements", no_displacements);
    if (!layout->is_even && error == MPI_SUCCESS)
        error = shim_check_array(layout->blocks.counts, "counts", no_counts);
    return error == MPI_SUCCESS ? shim_check_blocks(&layout->blocks) : error;
}

static bool works_in_place(const ShimComm *comm, const void *base) {
    return shim_is_in_place(base) && !comm->is_inter;
}

/* The group that a root serves. */
static const ShimTeam *team_for(ShimComm *comm, int root) {
    return shim_team(comm, comm->me == root ? SHIM_REMOTE : SHIM_LOCAL, SHIM_BY_JOB);
}

int shim_mpi_ibarrier(ShimComm *comm, MPI_Request *request) {
    ShimSchedule *schedule = shim_schedule_begin(comm);
    shim_add_barrier(schedule);
    return shim_schedule_run(schedule, request);
}

int shim_mpi_ibcast(void *base, int count, MPI_Datatype type, int root, ShimComm *comm,
                    MPI_Request *request) {
    ShimBuffer buffer = {base, count, type};
    int error = shim_check_root(comm, root, &root);
    if (error == MPI_SUCCESS && root != SHIM_NONE)
        error = shim_check_buffer(buffer);
    if (error != MPI_SUCCESS)
        return error;
    ShimSchedule *schedule = shim_schedule_begin(comm);
    if (root != SHIM_NONE)
        shim_add_broadcast(schedule, team_for(comm, root), root, buffer);
    return shim_schedule_run(schedule, request);
}

/* Checks this process's own block, or finds it among the others if it is in place. */
static int resolve_mine(const ShimComm *comm, ShimBuffer *mine, const ShimBlocks *blocks) {
    if (!works_in_place(comm, mine->base))
        return shim_check_buffer(*mine);
    *mine = shim_block(blocks, comm->me);
    return MPI_SUCCESS;
}

static int check_funnel(const ShimComm *comm, int root, ShimBuffer *mine, const Layout *layout) {
    if (root != comm->me)
        return root == SHIM_NONE ? MPI_SUCCESS : shim_check_buffer(*mine);
    int error = check_layout(layout, MPI_ERR_COUNT, MPI_ERR_ARG);
    if (error != MPI_SUCCESS || comm->is_inter)
        return error;
    return resolve_mine(comm, mine, &layout->blocks);
}

static int funnel(ShimComm *comm, int root, ShimDirection direction, ShimBuffer mine, Layout layout,
                  MPI_Request *request) {
    int error = shim_check_root(comm, root, &root);
    if (error == MPI_SUCCESS)
        error = check_funnel(comm, root, &mine, &layout);
    if (error != MPI_SUCCESS)
        return error;
    ShimSchedule *schedule = shim_schedule_begin(comm);
    if (!layout.is_even)
        shim_schedule_allow_short(schedule);
    if (root != SHIM_NONE)
        shim_add_funnel(schedule, &(ShimFunnel){team_for(comm, root), root, direction,
                                                layout.is_even, mine, layout.blocks});
    return shim_schedule_run(schedule, request);
}

int shim_mpi_igather(const void *out, int out_count, MPI_Datatype out_type, void *in, int in_count,
                     MPI_Datatype in_type, int root, ShimComm *comm, MPI_Request *request) {
    return funnel(comm, root, SHIM_SEND, shim_buffer_of(out, out_count, out_type),
                  even(comm, in, in_count, in_type), request);
}

int shim_mpi_igatherv(const void *out, int out_count, MPI_Datatype out_type, void *in,
                      const int in_counts[], const int displacements[], MPI_Datatype in_type,
                      int root, ShimComm *comm, MPI_Request *request) {
    return funnel(comm, root, SHIM_SEND, shim_buffer_of(out, out_count, out_type),
                  uneven(comm, in, in_counts, displacements, in_type), request);
}

int shim_mpi_iscatter(const void *out, int out_count, MPI_Datatype out_type, void *in, int in_count,
                      MPI_Datatype in_type, int root, ShimComm *comm, MPI_Request *request) {
    return funnel(comm, root, SHIM_RECEIVE, shim_buffer_of(in, in_count, in_type),
                  even(comm, out, out_count, out_type), request);
}

int shim_mpi_iscatterv(const void *out, const int out_counts[], const int displacements[],
                       MPI_Datatype out_type, void *in, int in_count, MPI_Datatype in_type,
                       int root, ShimComm *comm, MPI_Request *request) {
    return funnel(comm, root, SHIM_RECEIVE, shim_buffer_of(in, in_count, in_type),
                  uneven(comm, out, out_counts, displacements, out_type), request);
}

static int allgather(ShimComm *comm, ShimBuffer mine, Layout layout, MPI_Request *request) {
    int error = check_layout(&layout, MPI_ERR_COUNT, MPI_ERR_BUFFER);
    if (error == MPI_SUCCESS)
        error = resolve_mine(comm, &mine, &layout.blocks);
    if (error != MPI_SUCCESS)
        return error;
    ShimSchedule *schedule = shim_schedule_begin(comm);
    if (comm->is_inter)
        shim_add_allgather_across(schedule, mine, &layout.blocks);
    else
        shim_add_allgather(schedule, shim_team(comm, SHIM_LOCAL, SHIM_BY_JOB), mine,
                           &layout.blocks);
    return shim_schedule_run(schedule, request);
}

int shim_mpi_iallgather(const void *out, int out_count, MPI_Datatype out_type, void *in,
                        int in_count, MPI_Datatype in_type, ShimComm *comm, MPI_Request *request) {
    return allgather(comm, shim_buffer_of(out, out_count, out_type),
                     even(comm, in, in_count, in_type), request);
}

int shim_mpi_iallgatherv(const void *out, int out_count, MPI_Datatype out_type, void *in,
                         const int in_counts[], const int displacements[], MPI_Datatype in_type,
                         ShimComm *comm, MPI_Request *request) {
    return allgather(comm, shim_buffer_of(out, out_count, out_type),
                     uneven(comm, in, in_counts, displacements, in_type), request);
}

static int check_own_exchange(const ShimComm *comm, const ShimBlocks *out, const ShimBlocks *in) {
    if (comm->is_inter)
        return MPI_SUCCESS;
    size_t sent = shim_packed_size(shim_block(out, comm->me));
    size_t received = shim_packed_size(shim_block(in, comm->me));
    if (sent == received)
        return MPI_SUCCESS;
    return shim_fail(MPI_ERR_TRUNCATE, "this rank sends itself %zu bytes, but receives %zu", sent,
                     received);
}

static int alltoall(ShimComm *comm, Layout out, Layout in, MPI_Request *request) {
    bool in_place = works_in_place(comm, out.blocks.each.base);
    int error = in_place ? MPI_SUCCESS : check_layout(&out, MPI_ERR_ARG, MPI_ERR_ARG);
    if (error == MPI_SUCCESS)
        error = check_layout(&in, MPI_ERR_ARG, MPI_ERR_ARG);
    if (error == MPI_SUCCESS && !in_place)
        error = check_own_exchange(comm, &out.blocks, &in.blocks);
    if (error != MPI_SUCCESS)
        return error;
    ShimSchedule *schedule = shim_schedule_begin(comm);
    shim_add_alltoall(schedule, in_place ? NULL : &out.blocks, &in.blocks);
    return shim_schedule_run(schedule, request);
}

int shim_mpi_ialltoall(const void *out, int out_count, MPI_Datatype out_type, void *in,
                       int in_count, MPI_Datatype in_type, ShimComm *comm, MPI_Request *request) {
    return alltoall(comm, even(comm, out, out_count, out_type), even(comm, in, in_count, in_type),
                    request);
}

int shim_mpi_ialltoallv(const void *out, const int out_counts[], const int out_displacements[],
                        MPI_Datatype out_type, void *in, const int in_counts[],
                        const int in_displacements[], MPI_Datatype in_type, ShimComm *comm,
                        MPI_Request *request) {
    return alltoall(comm, uneven(comm, out, out_counts, out_displacements, out_type),
                    uneven(comm, in, in_counts, in_displacements, in_type), request);
}

int shim_mpi_ialltoallw(const void *out, const int out_counts[], const int out_displacements[],
                        const MPI_Datatype out_types[], void *in, const int in_counts[],
                        const int in_displacements[], const MPI_Datatype in_types[], ShimComm *comm,
                        MPI_Request *request) {
    if (!in_types || (!out_types && !shim_is_in_place(out)))
        return shim_check_array(NULL, "datatypes", MPI_ERR_ARG);
    Layout outgoing = uneven(comm, out, out_counts, out_displacements, MPI_DATATYPE_NULL);
    Layout incoming = uneven(comm, in, in_counts, in_displacements, MPI_DATATYPE_NULL);
    outgoing.blocks.types = out_types;
    incoming.blocks.types = in_types;
    return alltoall(comm, outgoing, incoming, request);
}
