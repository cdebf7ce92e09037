/* Work of several steps that runs beside the program, and ends as a transfer does. Whichever thread
 * waits or tests moves all of it on. */
#include <stdlib.h>

#include "shim/mpi/transfer/engine.h"

typedef struct Task {
    LinkNode node;
    ShimTransfer *transfer;
    const ShimTaskKind *kind;
    void *work;
} Task;

static LinkList tasks;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local bool is_inside; /* a step may itself wait, or call a user's operation */

ShimTransfer *shim_task_start(ShimComm *comm, const ShimTaskKind *kind, void *work) {
    ShimTransfer *transfer =
        shim_transfer_new((ShimMatch){comm, SHIM_INTERNAL, SHIM_NOBODY, SHIM_ANY}, false);
    Task *task = shim_allocate(1, sizeof *task);
    *task = (Task){.transfer = transfer, .kind = kind, .work = work};
    transfer->stage = SHIM_IN_TASK;
    shim_exclude(&mutex);
    link_list_append(&tasks, &task->node);
    shim_engine.task_count++;
    shim_admit(&mutex);
    shim_lock();
    shim_poller_rouse_locked();
    shim_unlock();
    shim_tasks_advance();
    return transfer;
}

static void end(Task *task) {
    link_list_remove(&task->node);
    int error = task->kind->finish(task->work);
    shim_engine.task_count--;
    shim_lock();
    shim_transfer_fail_locked(task->transfer, error, shim_cause());
    shim_unlock();
    free(task);
}

bool shim_tasks_advance(void) {
    if (!shim_has_tasks() || is_inside || (shim.threaded && pthread_mutex_trylock(&mutex) != 0))
        return false;
    is_inside = true;
    bool moved = false;
    SHIM_EACH (node, &tasks) {
        Task *task = LINK_ITEM(node, Task, node);
        ShimAdvance advance = task->kind->advance(task->work);
        moved |= advance != SHIM_STOOD;
        if (advance == SHIM_OVER)
            end(task);
    }
    is_inside = false;
    shim_admit(&mutex);
    return moved;
}

bool shim_tasks_offer(const ShimTaskKind *kind, bool (*take)(void *work, void *offer),
                      void *offer) {
    bool is_taken = false;
    if (!is_inside)
        shim_exclude(&mutex);
    for (LinkNode *node = tasks.last; node && !is_taken; node = node->previous) {
        const Task *task = LINK_ITEM(node, Task, node);
        is_taken = task->kind == kind && take(task->work, offer);
    }
    if (!is_inside)
        shim_admit(&mutex);
    return is_taken;
}

void shim_tasks_forget(void) {
    for (LinkNode *node; (node = link_list_take(&tasks));)
        free(LINK_ITEM(node, Task, node));
    shim_engine.task_count = 0;
}
