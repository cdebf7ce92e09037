/* Frames and their variables. Releasing a value may run an onCleanup function, which is any M code,
 * so every function here puts the variables in order first and releases last. */
#include "runtime/matlab/core/frame.h"

#include "runtime/matlab/core/workspace.h"

static MMFrame root_frame;
MMFrame *mm_frame = &root_frame;
const char *mm_stack_floor;

void mm_fail_recursion(void) {
    if (mm_frame->depth > MM_RECURSION_LIMIT)
        da_fail("MATLAB:recursionLimit", "Maximum recursion limit of %d reached.",
                MM_RECURSION_LIMIT);
    da_fail("MATLAB:recursionLimit", "Recursion has filled the stack after %d calls.",
            mm_frame->depth);
}

void mm_fail_undefined(const char *name) {
    da_fail("MATLAB:UndefinedFunction", "Unrecognized function or variable '%s'.", name);
}

void mm_fail_unset_output(const char *name) {
    da_fail("MATLAB:unassignedOutputs", "Output argument '%s' was not assigned a value.", name);
}

void mm_drain(void) {
    if (da_pool.count > mm_frame->mark)
        da_drain(mm_frame->mark);
}

void mm_leave(int count, DArray *const *results) {
    MMFrame *frame = mm_frame;
    for (int k = 0; k < count; k++)
        if (results[k])
            da_retain(results[k]);
    mm_drain();
    for (int k = 0; k < count; k++)
        if (results[k])
            da_disown(results[k]);
    for (int k = 0; k < frame->info->slot_count; k++) {
        DArray *value = frame->slots[k];
        frame->slots[k] = NULL;
        da_release(value);
    }
    if (frame->extras)
        mm_release_extras(frame);
    mm_frame = frame->caller;
}

void mm_leave_to(const MMFrame *frame) {
    while (mm_frame != frame && mm_frame != &root_frame)
        mm_leave(0, NULL);
}

DArray *mm_claim(DArray *temporary) {
    for (size_t k = da_pool.count; k > mm_frame->mark; k--) {
        if (da_pool.values[k - 1] == temporary) {
            da_pool.values[k - 1] = da_pool.values[--da_pool.count];
            return temporary;
        }
    }
    return da_retain(temporary);
}

void mm_set(DArray **slot, DArray *value) {
    DArray *old = *slot;
    *slot = value ? mm_claim(value) : NULL;
    da_release(old);
    mm_drain();
}

void mm_set_scalar(DArray **slot, DaClass cls, double value) {
    DArray *old = *slot;
    if (!old || old->cls != cls || old->numel != 1 || old->is_complex || !da_is_writable(old)) {
        *slot = mm_claim(da_scalar_of(cls, value));
        da_release(old);
    } else if (cls == DA_DOUBLE) {
        *(double *)old->data = value;
    } else {
        da_set_real_at(old, 0, value);
    }
}

DArray *mm_take(DArray **slot) {
    DArray *value = *slot;
    *slot = NULL;
    return value ? da_disown(value) : NULL;
}
