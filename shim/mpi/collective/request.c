/* Schedules that run beside the program: the nonblocking collectives.
 *
 * The program may free a type or an operation that one still needs. A duplicate would not do, since
 * a user's operation is shown the type's handle. So the freeing waits for the schedule. */
#include "shim/mpi/point/request.h"

#include <stdlib.h>

#include "shim/mpi/calls.h"
#include "shim/mpi/collective/step.h"
#include "shim/mpi/datatype.h"

MPI_Request shim_no_request;

static const ShimTaskKind schedule_kind;

/* One of the two is null. */
struct ShimLoan {
    MPI_Datatype type;
    MPI_Op op;
    ShimLoan *next;
};

static bool lend(void *work, void *offer) {
    ShimSchedule *schedule = work;
    const ShimLoan *loan = offer;
    for (size_t i = schedule->ended; i < schedule->count; i++) {
        const ShimStep *step = &schedule->steps[i];
        if (step->buffer.type != loan->type && step->input.type != loan->type &&
            step->op != loan->op)
            continue;
        ShimLoan *kept = shim_allocate(1, sizeof *kept);
        *kept = (ShimLoan){loan->type, loan->op, schedule->loans};
        schedule->loans = kept;
        return true;
    }
    return false;
}

static int free_when_unused(ShimLoan loan) {
    if (shim_has_tasks() && shim_tasks_offer(&schedule_kind, lend, &loan))
        return MPI_SUCCESS;
    return loan.op == MPI_OP_NULL ? PMPI_Type_free(&loan.type) : PMPI_Op_free(&loan.op);
}

int shim_mpi_type_free(MPI_Datatype *type) {
    if (!shim_has_tasks() || !type || *type == MPI_DATATYPE_NULL || shim_type_is_predefined(*type))
        return PMPI_Type_free(type);
    int code = free_when_unused((ShimLoan){.type = *type, .op = MPI_OP_NULL});
    *type = MPI_DATATYPE_NULL;
    return code;
}

int shim_mpi_op_free(MPI_Op *op) {
    if (!shim_has_tasks() || !op || *op == MPI_OP_NULL)
        return PMPI_Op_free(op);
    int code = free_when_unused((ShimLoan){.type = MPI_DATATYPE_NULL, .op = *op});
    *op = MPI_OP_NULL;
    return code;
}

static ShimAdvance advance(void *work) {
    return shim_schedule_advance(work);
}

static int finish(void *work) {
    ShimSchedule *schedule = work;
    for (ShimLoan *loan; (loan = schedule->loans);) {
        schedule->loans = loan->next;
        free_when_unused(*loan);
        free(loan);
    }
    return shim_schedule_close(schedule);
}

static const ShimTaskKind schedule_kind = {advance, finish};

int shim_schedule_run(ShimSchedule *schedule, MPI_Request *request) {
    if (request == SHIM_BLOCKING)
        return shim_schedule_finish(schedule);
    ShimComm *comm = schedule->comm;
    ShimTransfer *transfer = shim_task_start(comm, &schedule_kind, schedule);
    if (request) {
        *request = shim_request_new(comm, transfer)->handle;
        return MPI_SUCCESS;
    }
    shim_transfer_abandon(transfer); /* the other members count on it */
    return shim_fail(MPI_ERR_REQUEST, "the pointer for the request is NULL");
}
