/* MPI_Send, MPI_Recv, MPI_Bcast and MPI_Mcast. Each checks its arguments, then reclaims the lanes
 * for as short a time as it can: errors are raised with the lanes lent again. */
#include "runtime/matlab/compiled/calls.h"
#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/compiled/messages.h"
#include "runtime/matlab/mpi/comm.h"
#include "runtime/matlab/mpi/inbox.h"
#include "runtime/matlab/mpi/job.h"
#include "runtime/matlab/mpi/mailbox.h"
#include "runtime/matlab/mpi/outbox.h"
#include "runtime/matlab/mpi/progress.h"

#include <inttypes.h>

static inline void send_values(int destination, MMTag tag, int count, DArray *const *values) {
    MMLetterRoom room;
    MMLetter letter;
    mm_write_letter(&letter, tag, count, values, &room);
    if (destination == mm_world.rank) {
        mm_mailbox_add(destination, &letter, 0);
    } else if (!mm_has_ended(destination)) {
        mm_progress_reclaim();
        mm_outbox_send(destination, &letter);
        mm_progress_lend();
    }
}

void mm_mpi_send(const MMCall *call) {
    int destination = mm_arg_rank(call, 0, "destination");
    MMTag tag = mm_tag(call->args[1]);
    mm_arg_comm(call, 2);
    send_values(destination, tag, call->nargin - 3, call->args + 3);
}

DArray *mm_send_one(const MMFunction *general, double rank, double tag, DArray *comm,
                    DArray *value) {
    if (!mm_is_tag_number(tag) || comm->cls >= DA_OBJECT || value->cls >= DA_OBJECT)
        return mm_run(general, 4, da_scalar(rank), da_scalar(tag), comm, value);
    const MMCall call = {.function = general, .nargin = 1, .args = &comm};
    int destination = mm_to_rank(&call, rank, "destination");
    mm_arg_comm(&call, 0);
    send_values(destination, (MMTag){.number = (int64_t)tag}, 1, &value);
    return NULL;
}

__attribute__((cold)) static _Noreturn void fail_no_message(const MMCall *call, int source,
                                                            MMTag tag) {
    MMTagText room;
    if (source == mm_world.rank)
        mm_fail(call, "Isthmus:mpi:noMessage",
                "rank %d would wait for ever: it has sent itself no message with tag '%s'.", source,
                mm_tag_text(tag, &room));
    mm_fail(call, "Isthmus:mpi:noMessage",
            "rank %d has ended, and left no message with tag '%s' for rank %d.", source,
            mm_tag_text(tag, &room), mm_world.rank);
}

static inline void check_value_count(const MMCall *call, int64_t count) {
    if (call->nargout > count)
        mm_fail(call, "MATLAB:unassignedOutputs",
                "too many outputs: the call has %d, and the message holds %" PRId64 ".",
                call->nargout, count);
}

static inline void receive(const MMCall *call, int source, MMTag tag, const DArray *comm) {
    bool leaves_message = mm_comm_saves_messages(call, comm);
    mm_progress_reclaim();
    const MMLetter *letter = mm_inbox_receive(source, tag, leaves_message);
    mm_progress_lend();
    if (!letter)
        fail_no_message(call, source, tag);
    int64_t count = mm_read_letter(letter, call->nargout > 1 ? call->nargout : 1, call->out);
    mm_inbox_release();
    check_value_count(call, count);
}

void mm_mpi_recv(const MMCall *call) {
    int source = mm_arg_rank(call, 0, "source");
    MMTag tag = mm_tag(call->args[1]);
    receive(call, source, tag, mm_arg_comm(call, 2));
}

DArray *mm_receive_one(const MMFunction *general, double rank, double tag, DArray *comm) {
    if (!mm_is_tag_number(tag) || comm->cls >= DA_OBJECT)
        return mm_apply(general, 3, da_scalar(rank), da_scalar(tag), comm);
    DArray *value = NULL;
    const MMCall call = {
        .function = general, .nargin = 1, .nargout = 1, .args = &comm, .out = &value};
    int source = mm_to_rank(&call, rank, "source");
    receive(&call, source, (MMTag){.number = (int64_t)tag}, mm_arg_comm(&call, 0));
    return value;
}

/* The root's part. The values begin at argument `first`; `is_member` has a flag for each rank. */
static void send_to_members(const MMCall *call, int first, MMTag tag, const DArray *comm,
                            const bool *is_member) {
    int count = call->nargin - first;
    check_value_count(call, count);
    MMLetterRoom room;
    MMLetter letter;
    mm_write_letter(&letter, tag, count, call->args + first, &room);
    letter.envelope.wants_receipt = !mm_comm_saves_messages(call, comm);
    mm_progress_reclaim();
    for (int rank = 0; rank < mm_world.size; rank++) {
        if (!is_member[rank] || rank == mm_world.rank || mm_has_ended(rank))
            continue;
        mm_outbox_send(rank, &letter);
        if (letter.envelope.wants_receipt)
            mm_expect_receipt(rank);
    }
    if (letter.envelope.wants_receipt)
        mm_await_receipts();
    mm_progress_lend();
    for (int k = 0; k < call->nargout; k++)
        call->out[k] = call->args[first + k];
}

static bool *lowest_ranks(int count) {
    bool *is_member = da_scratch(mm_world.size, sizeof *is_member);
    for (int rank = 0; rank < mm_world.size; rank++)
        is_member[rank] = rank < count;
    return is_member;
}

void mm_mpi_bcast(const MMCall *call) {
    int source = mm_arg_rank(call, 0, "source");
    MMTag tag = mm_tag(call->args[1]);
    const DArray *comm = mm_arg_comm(call, 2);
    if (source == mm_world.rank)
        send_to_members(call, 3, tag, comm, lowest_ranks(mm_comm_size(call, comm)));
    else
        receive(call, source, tag, comm);
}

static bool *listed_ranks(const MMCall *call, const DArray *list) {
    if (!da_is_numeric(list) || list->is_complex)
        mm_fail(call, "Isthmus:mpi:badRank", "the destinations must be ranks, not a %s %s.",
                da_shape_text(list), da_class_of(list));
    bool *is_member = lowest_ranks(0);
    for (int64_t k = 0; k < list->numel; k++)
        is_member[mm_to_rank(call, da_real_at(list, k), "destination")] = true;
    return is_member;
}

void mm_mpi_mcast(const MMCall *call) {
    int source = mm_arg_rank(call, 0, "source");
    const bool *is_member = listed_ranks(call, call->args[1]);
    MMTag tag = mm_tag(call->args[2]);
    const DArray *comm = mm_arg_comm(call, 3);
    if (source == mm_world.rank)
        send_to_members(call, 4, tag, comm, is_member);
    else if (is_member[mm_world.rank])
        receive(call, source, tag, comm);
    else if (call->nargout > 0)
        mm_fail(call, "Isthmus:mpi:noMessage",
                "rank %d is neither the source nor a destination, so it gets no values.",
                mm_world.rank);
}
