/* A formula whose value goes into a slice.
 *
 * Where the slice overlaps an operand, as in a stencil, each run waits in a ring until no later run
 * can read the elements that it replaces. So the array is updated in place, with a few columns of
 * extra memory. If there is no such order, or the kernel may fail, every run waits until the end.
 */
#include <string.h>

#include "darray/kernel.h"
#include "runtime/matlab/compiled/paths.h"
#include "runtime/matlab/compiled/strips.h"
#include "runtime/matlab/fused/sweep.h"

enum { AT_ONCE = -1 };

/* Lays the target along the axes of the result, if they agree but for extents of 1. */
static bool align_target(const MMSweep *sweep, MMPatch *target) {
    const MMPatch given = *target;
    int next = 0;
    for (int axis = 0; axis < MM_AXES; axis++) {
        target->step[axis] = 0;
        if (sweep->shape[axis] == 1)
            continue;
        while (next < MM_AXES && given.extent[next] == 1)
            next++;
        if (next == MM_AXES || given.extent[next] != sweep->shape[axis])
            return false;
        target->step[axis] = given.step[next++];
    }
    return given.extent[0] * given.extent[1] * given.extent[2] == sweep->total;
}

static int64_t farthest(const MMSweep *sweep, const MMPatch *patch, int direction) {
    int64_t offset = patch->offset;
    for (int axis = 0; axis < MM_AXES; axis++)
        if (patch->step[axis] * direction > 0)
            offset += patch->step[axis] * (sweep->extent[axis] - 1);
    return offset;
}

static bool overlap(const MMSweep *sweep, const MMPatch *a, const MMPatch *b) {
    return a->array == b->array && farthest(sweep, a, -1) <= farthest(sweep, b, 1) &&
           farthest(sweep, b, -1) <= farthest(sweep, a, 1);
}

/* The runs that go by while the place in memory advances by more than `distance`. */
static int64_t runs_within(const MMSweep *sweep, const MMPatch *target, int64_t distance) {
    int64_t in_line = (sweep->extent[0] + MM_RUN - 1) / MM_RUN;
    if (sweep->extent[2] > 1)
        return (distance / target->step[2] + 2) * in_line * sweep->extent[1];
    if (sweep->extent[1] == 1)
        return distance / target->step[0] / MM_RUN + 1;
    /* So far ahead is further down a later line, or else higher up the line after that. */
    int64_t lines = distance / target->step[1], rest = distance % target->step[1];
    bool may_wrap = rest + (sweep->extent[0] - 1) * target->step[0] >= target->step[1];
    return lines * in_line + (may_wrap ? in_line : (rest + MM_RUN - 1) / MM_RUN);
}

/* How many later runs must be computed before one is stored, or AT_ONCE. */
static int64_t delay_of(const MMSweep *sweep, const MMPatch *target) {
    int64_t all =
        (sweep->extent[0] + MM_RUN - 1) / MM_RUN * sweep->extent[1] * sweep->extent[2] - 1;
    bool rises = target->step[0] > 0 && target->step[1] >= 0 && target->step[2] >= 0;
    if (sweep->formula->may_fail)
        return all;
    int64_t delay = target->step[0] == 1 ? AT_ONCE : 0;
    for (const MMPatch *patch = sweep->patches; patch < target; patch++) {
        bool is_parallel = memcmp(patch->step, target->step, sizeof target->step) == 0;
        if (!overlap(sweep, patch, target) || (is_parallel && patch->offset == target->offset))
            continue;
        if (!is_parallel || !rises)
            return all;
        int64_t behind = target->offset - patch->offset;
        int64_t needed = behind > 0 ? runs_within(sweep, target, behind) : 0;
        delay = needed > delay ? needed : delay;
    }
    return delay < all ? delay : all;
}

/* For a run's few kilobytes memcpy would use `rep movsb`, which some processors do at half the
 * speed unless both sides are aligned alike. The empty asm keeps the loop from becoming that call.
 */
DA_VECTORISED static void copy_run(char *to, const char *from, int64_t bytes) {
    typedef char Chunk __attribute__((vector_size(32), aligned(1), may_alias));
    enum { CHUNK = sizeof(Chunk) };
    if (bytes < CHUNK) {
        memcpy(to, from, (size_t)bytes);
        return;
    }
    *(Chunk *)to = *(const Chunk *)from;
#pragma GCC unroll 4
    for (int64_t done = -(intptr_t)to & (CHUNK - 1); done + CHUNK <= bytes; done += CHUNK) {
        *(Chunk *)(to + done) = *(const Chunk *)(from + done);
        __asm__("");
    }
    *(Chunk *)(to + bytes - CHUNK) = *(const Chunk *)(from + bytes - CHUNK);
}

static char *run_address(const MMSweep *sweep, const MMPatch *target, const MMRun *run) {
    return (char *)target->array->data +
           mm_run_offset(target, run) * mm_operand_size(sweep->formula);
}

static void store_run(const MMSweep *sweep, const MMPatch *target, const MMRun *run,
                      const void *values) {
    MMStrip strip = {.data = run_address(sweep, target, run), .step = target->step[0]};
    if (strip.step == 1)
        copy_run(strip.data, values, run->length * mm_operand_size(sweep->formula));
    else if (sweep->formula->is_single)
        mm_put_strip(strip, values, sizeof(float), run->length);
    else
        mm_put_strip(strip, values, sizeof(double), run->length);
}

static bool sweep_through_ring(const MMSweep *sweep, const MMPatch *target, int64_t slots) {
    MMStaging staging;
    MMRun run = mm_first_run(sweep, &staging), stored = run;
    double on_stack[2 * MM_RUN];
    int64_t width = run.length, waiting = 0, oldest = 0, newest = 0;
    double *ring =
        slots * width <= 2 * (int64_t)MM_RUN ? on_stack : da_scratch(slots * width, sizeof *ring);
    while (stored.length > 0) {
        if (run.length > 0 && waiting < slots) {
            if (!mm_compute_run(sweep, &run, &staging, ring + newest * width))
                return false;
            mm_next_run(sweep, &run);
            newest = newest + 1 == slots ? 0 : newest + 1;
            waiting++;
        } else {
            store_run(sweep, target, &stored, ring + oldest * width);
            mm_next_run(sweep, &stored);
            oldest = oldest + 1 == slots ? 0 : oldest + 1;
            waiting--;
        }
    }
    return true;
}

static bool sweep_into(MMSweep *sweep, const MMPatch *target) {
    mm_sweep_merge(sweep, sweep->count + 1);
    int64_t delay = delay_of(sweep, target);
    if (delay != AT_ONCE)
        return sweep_through_ring(sweep, target, delay + 1);
    MMStaging staging;
    for (MMRun run = mm_first_run(sweep, &staging); run.length > 0; mm_next_run(sweep, &run))
        mm_compute_run(sweep, &run, &staging, run_address(sweep, target, &run));
    return true;
}

bool mm_fuse_into(const MMFormula *formula, DArray **slot, const char *path, ...) {
    DaSubscript subscripts[MM_AXES];
    int count = 0;
    MMSweep sweep;
    va_list args;
    va_start(args, path);
    for (const char *letter = path + 1; *letter != ')'; letter++)
        mm_read_subscript(*letter, &args, &subscripts[count++]);
    bool is_open = mm_sweep_open(&sweep, formula, &args);
    va_end(args);
    if (!is_open)
        return false;
    MMPatch *target = &sweep.patches[sweep.count];
    if (count > 0 && !formula->is_logical && mm_is_real(*slot, mm_operand_class(formula)) &&
        da_is_writable(*slot) && mm_patch_of(target, *slot, count, subscripts) &&
        align_target(&sweep, target)) {
        if (!sweep_into(&sweep, target))
            return false;
        mm_drain();
        return true;
    }
    DArray *value = mm_sweep_value(&sweep, NULL);
    if (value)
        mm_assign(slot, 1, &(MMStep){MM_PAREN, count, subscripts, NULL}, value);
    return value != NULL;
}
