/* The collectives that compute. Each checks the arguments that are significant in this process, and
 * no others, then builds its schedule and runs it. */
#include "shim/mpi/calls.h"
#include "shim/mpi/collective/algorithm.h"
#include "shim/mpi/collective/check.h"

static ShimReduction reduction_of(const void *input, void *output, MPI_Count count,
                                  MPI_Datatype type, MPI_Op op) {
    return (ShimReduction){shim_buffer_of(input, count, type), output, op};
}

/* Takes the outcome of checking the buffers. An operation's fault is named ahead of theirs. */
static int check_locally(const ShimReduction *reduction, int buffer_error) {
    if (buffer_error == MPI_SUCCESS && reduction->op != MPI_OP_NULL)
        return MPI_SUCCESS;
    int error = shim_check_operation(reduction->op, reduction->input.type);
    return error != MPI_SUCCESS ? error : buffer_error;
}

/* MPIs differ in the datatypes that they allow an operation. A job that refuses one goes through
 * the steps all the same, so that another job which allows it fails too, and stays in step. */
static ShimSchedule *begin(ShimComm *comm, ShimReduction reduction) {
    ShimSchedule *schedule = shim_schedule_begin(comm);
    shim_schedule_spoil(schedule, shim_check_operation(reduction.op, reduction.input.type));
    return schedule;
}

/* Checks a reduction in which this process gives an input and gets `output_count` elements, and
 * replaces MPI_IN_PLACE. */
static int resolve(const ShimComm *comm, ShimReduction *reduction, MPI_Count output_count) {
    ShimBuffer *input = &reduction->input;
    if (shim_is_in_place(input->base) && !comm->is_inter)
        input->base = reduction->output;
    int error = shim_check_buffer(*input);
    if (error == MPI_SUCCESS)
        error = shim_check_buffer((ShimBuffer){reduction->output, output_count, input->type});
    return check_locally(reduction, error);
}

static bool is_aliased(ShimReduction reduction) {
    return reduction.input.base == reduction.output && reduction.output != MPI_BOTTOM;
}

static int fail_for_alias(int error) {
    return shim_fail(error, "the two buffers are the same: pass MPI_IN_PLACE for the first");
}

static int check_reduce(const ShimComm *comm, int root, ShimReduction *reduction) {
    ShimBuffer buffer = reduction->input;
    if (root == comm->me && !comm->is_inter)
        return is_aliased(*reduction) && buffer.count > 0 ? fail_for_alias(MPI_ERR_ARG)
                                                          : resolve(comm, reduction, buffer.count);
    if (root == comm->me)
        buffer.base = reduction->output;
    return check_locally(reduction, shim_check_buffer(buffer));
}

int shim_mpi_ireduce(const void *input, void *output, int count, MPI_Datatype type, MPI_Op op,
                     int root, ShimComm *comm, MPI_Request *request) {
    ShimReduction reduction = reduction_of(input, output, count, type, op);
    int error = shim_check_root(comm, root, &root);
    if (error == MPI_SUCCESS && root == SHIM_NONE)
        return shim_schedule_run(shim_schedule_begin(comm), request);
    if (error == MPI_SUCCESS)
        error = check_reduce(comm, root, &reduction);
    if (error != MPI_SUCCESS)
        return error;
    ShimSchedule *schedule = begin(comm, reduction);
    shim_add_reduce(schedule, root, reduction);
    return shim_schedule_run(schedule, request);
}

int shim_mpi_iallreduce(const void *input, void *output, int count, MPI_Datatype type, MPI_Op op,
                        ShimComm *comm, MPI_Request *request) {
    ShimReduction reduction = reduction_of(input, output, count, type, op);
    if (shim_is_in_place(output) || (shim_is_in_place(input) && comm->is_inter))
        return shim_fail(MPI_ERR_BUFFER, "MPI_IN_PLACE is not allowed for this buffer");
    if (is_aliased(reduction) && count > 1)
        return fail_for_alias(MPI_ERR_BUFFER);
    int error = resolve(comm, &reduction, count);
    if (error != MPI_SUCCESS)
        return error;
    ShimSchedule *schedule = begin(comm, reduction);
    shim_add_allreduce(schedule, reduction);
    return shim_schedule_run(schedule, request);
}

static int reduce_scatter(ShimComm *comm, ShimReduction reduction, int count, const int *counts,
                          MPI_Request *request) {
    int error = resolve(comm, &reduction, count);
    if (error != MPI_SUCCESS)
        return error;
    ShimSchedule *schedule = begin(comm, reduction);
    shim_add_reduce_scatter(schedule, reduction, counts);
    return shim_schedule_run(schedule, request);
}

int shim_mpi_ireduce_scatter(const void *input, void *output, const int counts[], MPI_Datatype type,
                             MPI_Op op, ShimComm *comm, MPI_Request *request) {
    if (!counts)
        return shim_check_array(counts, "counts", MPI_ERR_COUNT);
    MPI_Count total = 0;
    for (int rank = 0; rank < comm->local.size; rank++) {
        if (counts[rank] < 0)
            return shim_fail(MPI_ERR_COUNT, "the count for rank %d is %d", rank, counts[rank]);
        total += counts[rank];
    }
    return reduce_scatter(comm, reduction_of(input, output, total, type, op),
                          counts[shim_comm_rank(comm)], counts, request);
}

int shim_mpi_ireduce_scatter_block(const void *input, void *output, int count, MPI_Datatype type,
                                   MPI_Op op, ShimComm *comm, MPI_Request *request) {
    MPI_Count total = (MPI_Count)count * comm->local.size;
    return reduce_scatter(comm, reduction_of(input, output, total, type, op), count, NULL, request);
}

static int scan(ShimComm *comm, ShimReduction reduction, bool is_inclusive, MPI_Request *request) {
    if (comm->is_inter)
        return shim_fail(MPI_ERR_COMM, "a scan is not defined on an intercommunicator");
    bool has_output = is_inclusive || shim_comm_rank(comm) != 0;
    int error = resolve(comm, &reduction, has_output ? reduction.input.count : 0);
    if (error != MPI_SUCCESS)
        return error;
    ShimSchedule *schedule = begin(comm, reduction);
    shim_add_scan(schedule, reduction, is_inclusive);
    return shim_schedule_run(schedule, request);
}

int shim_mpi_iscan(const void *input, void *output, int count, MPI_Datatype type, MPI_Op op,
                   ShimComm *comm, MPI_Request *request) {
    return scan(comm, reduction_of(input, output, count, type, op), true, request);
}

int shim_mpi_iexscan(const void *input, void *output, int count, MPI_Datatype type, MPI_Op op,
                     ShimComm *comm, MPI_Request *request) {
    return scan(comm, reduction_of(input, output, count, type, op), false, request);
}
