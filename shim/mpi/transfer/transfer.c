/* The life of a transfer. Any thread may end one, under the lock; its owner then settles it, which
 * is the part that needs MPI. Storing the stage hands the transfer over, so it is done last. */
#include <stdlib.h>
#include <string.h>

#include "shim/mpi/transfer/engine.h"

ShimTransfer *shim_transfer_new(ShimMatch match, bool is_receive) {
    ShimTransfer *transfer = shim_allocate(1, sizeof *transfer);
    transfer->match = match;
    transfer->is_receive = is_receive;
    transfer->result.member = match.member == SHIM_NOBODY || is_receive ? match.member : SHIM_ANY;
    transfer->result.tag = SHIM_ANY;
    shim_comm_retain(match.comm);
    return transfer;
}

void shim_transfer_free(ShimTransfer *transfer) {
    if (transfer->foreign)
        free(transfer->link.data);
    if (transfer->holds_type)
        shim_type_release(transfer->buffer.type);
    shim_data_free(&transfer->data);
    shim_comm_release(transfer->match.comm);
    free(transfer->cause);
    free(transfer);
}

static void record(ShimTransfer *transfer, int error, const char *cause) {
    transfer->error = error;
    if (error != MPI_SUCCESS)
        transfer->cause = strdup(cause);
}

ShimTransfer *shim_transfer_settle(ShimTransfer *transfer, int error) {
    record(transfer, error, error == MPI_SUCCESS ? "" : shim_cause());
    atomic_store_explicit(&transfer->stage, SHIM_SETTLED, memory_order_release);
    return transfer;
}

void shim_transfer_advance_locked(ShimTransfer *transfer, ShimStage stage) {
    if (stage != SHIM_ON_LINK) {
        shim_engine.events++;
        if (transfer->is_orphan)
            shim_orphan_ended_locked(transfer);
    }
    atomic_store_explicit(&transfer->stage, stage, memory_order_release);
}

void shim_transfer_fail_locked(ShimTransfer *transfer, int error, const char *cause) {
    record(transfer, error, cause);
    shim_transfer_advance_locked(transfer, SHIM_SETTLED);
}

void shim_transfer_link_finished(LinkTransfer *link) {
    ShimTransfer *transfer = (ShimTransfer *)link;
    if (transfer->buffered)
        shim_buffered_release_locked(transfer->buffered);
    transfer->result.cancelled = link->outcome == LINK_WITHDRAWN;
    if (link->outcome == LINK_PEER_GONE) {
        int member = transfer->is_receive ? transfer->result.member : transfer->match.member;
        LinkPeer *peer = transfer->match.comm->members[member].peer;
        shim_transfer_fail_locked(transfer, SHIM_ERR_PEER, link_peer_cause(peer));
    } else if (link->outcome == LINK_NO_MEMORY) {
        shim_transfer_fail_locked(transfer, MPI_ERR_NO_MEM, "no memory for a message");
    } else {
        shim_transfer_advance_locked(transfer, transfer->is_receive ? SHIM_ENDED : SHIM_SETTLED);
    }
}

static int deliver(ShimTransfer *receive) {
    size_t size = receive->message_size, room = receive->data.size;
    if (receive->foreign)
        return shim_data_convert(&receive->data, receive->foreign, receive->link.data, size,
                                 &receive->result.size);
    receive->result.size = size;
    int error = shim_data_deliver(&receive->data, size < room ? size : room);
    if (error == MPI_SUCCESS && size > room)
        return shim_fail(MPI_ERR_TRUNCATE, "a message of %zu bytes came for a buffer of %zu", size,
                         room);
    return error;
}

bool shim_transfer_is_done(ShimTransfer *transfer) {
    switch (atomic_load_explicit(&transfer->stage, memory_order_acquire)) {
    case SHIM_IN_NATIVE: return shim_native_test(transfer, false);
    case SHIM_ENDED: shim_transfer_settle(transfer, deliver(transfer)); return true;
    case SHIM_SETTLED: return true;
    default: return false;
    }
}

bool shim_transfer_may_be_native(const ShimTransfer *transfer) {
    return transfer->match.member != SHIM_NOBODY && shim_may_be_native(transfer->match);
}

void shim_transfer_cancel(ShimTransfer *transfer) {
    shim_lock();
    shim_reclaim_locked();
    if (transfer->stage == SHIM_POSTED) {
        shim_unpost_locked(transfer);
        transfer->result.cancelled = true;
        shim_transfer_advance_locked(transfer, SHIM_SETTLED);
    } else if (transfer->stage == SHIM_ON_LINK && !transfer->is_receive) {
        link_withdraw(&transfer->link);
    } else if (transfer->stage == SHIM_IN_NATIVE) {
        PMPI_Cancel(&transfer->request);
    }
    shim_unlock();
}

int shim_transfer_result(const ShimTransfer *transfer, ShimResult *result) {
    if (result)
        *result = transfer->result;
    if (transfer->error == MPI_SUCCESS)
        return MPI_SUCCESS;
    return shim_fail(transfer->error, "%s", transfer->cause ? transfer->cause : "out of memory");
}

int shim_transfer_finish(ShimTransfer *transfer, ShimResult *result) {
    ShimWait wait = {.native = shim_transfer_may_be_native(transfer)};
    if (transfer->stage == SHIM_IN_NATIVE && !shim_needs_polls())
        shim_native_test(transfer, true);
    while (!shim_transfer_is_done(transfer))
        shim_pause(&wait);
    shim_orphans_reap();
    int error = shim_transfer_result(transfer, result);
    shim_transfer_free(transfer);
    return error;
}
