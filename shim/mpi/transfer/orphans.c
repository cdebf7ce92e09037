/* Transfers that nobody will wait for: buffered sends, and those whose requests were freed. They
 * run on, and the next thread to come by clears up after them. */
#include "shim/mpi/transfer/engine.h"

static LinkList running, ended;
static atomic_bool some_have_ended;

void shim_orphan_ended_locked(ShimTransfer *transfer) {
    link_list_append(&ended, &transfer->in_orphans);
    some_have_ended = true;
}

/* There is no caller left to take an error, so it is logged. */
static void bury(ShimTransfer *transfer) {
    if (!shim_transfer_is_done(transfer))
        PMPI_Request_free(&transfer->request);
    else if (transfer->error != MPI_SUCCESS && transfer->cause)
        link_warn("rank %d: a %s that had no request failed: %s", shim.shown_rank,
                  transfer->is_receive ? "receive" : "send", transfer->cause);
    shim_transfer_free(transfer);
}

void shim_transfer_abandon(ShimTransfer *transfer) {
    shim_lock();
    ShimStage stage = transfer->stage;
    bool is_running = stage == SHIM_POSTED || stage == SHIM_LENT || stage == SHIM_ON_LINK ||
                      stage == SHIM_IN_TASK;
    if (is_running) {
        transfer->is_orphan = true;
        link_list_append(&running, &transfer->in_orphans);
    }
    shim_unlock();
    if (!is_running)
        bury(transfer);
    shim_orphans_reap();
}

void shim_orphans_reap(void) {
    while (atomic_load_explicit(&some_have_ended, memory_order_relaxed)) {
        shim_lock();
        LinkNode *node = link_list_take(&ended);
        some_have_ended = ended.first != NULL;
        shim_unlock();
        if (node)
            bury(LINK_ITEM(node, ShimTransfer, in_orphans));
    }
}

/* `comm` is NULL for any. A receive that has not matched is not waited for. */
static bool some_are_moving(const ShimComm *comm) {
    bool found = false;
    shim_lock();
    for (LinkNode *node = running.first; node && !found; node = node->next) {
        const ShimTransfer *transfer = LINK_ITEM(node, ShimTransfer, in_orphans);
        found = transfer->stage == SHIM_ON_LINK && (!comm || transfer->match.comm == comm);
    }
    shim_unlock();
    return found;
}

void shim_transfers_drain(ShimComm *comm) {
    ShimWait wait = {0};
    while (some_are_moving(comm))
        shim_pause(&wait);
    shim_orphans_reap();
}

static bool links_are_flushed(void) {
    shim_lock();
    bool flushed = link_is_flushed(shim.endpoint);
    shim_unlock();
    return flushed;
}

/* Whatever arrives from now on is discarded, so two jobs that finalize with sends to each other
 * outstanding both get through. */
void shim_transfers_stop(void) {
    shim_tasks_forget();
    shim_lock();
    shim_reclaim_locked();
    shim_engine.is_stopping = true;
    SHIM_EACH (node, &running) {
        ShimTransfer *transfer = LINK_ITEM(node, ShimTransfer, in_orphans);
        if (transfer->stage == SHIM_POSTED) {
            shim_unpost_locked(transfer);
            shim_transfer_advance_locked(transfer, SHIM_SETTLED);
        }
    }
    shim_mailboxes_empty_locked();
    shim_unlock();
    shim_transfers_drain(NULL);
    ShimWait wait = {0};
    while (!links_are_flushed())
        shim_pause(&wait);
}
