/* One pass of a formula over its operands, run by run. */
#pragma once

#include <stdarg.h>

#include "darray/index.h"
#include "runtime/matlab/fused/formula.h"

enum { MM_AXES = 3 };

/* A block of an array. A step is in elements, and 0 along an axis where the patch is expanded. */
typedef struct MMPatch {
    DArray *array;
    int64_t offset, extent[MM_AXES], step[MM_AXES];
} MMPatch;

typedef struct MMSweep {
    const MMFormula *formula;
    int count;
    MMPatch patches[MM_MOST_OPERANDS + 1]; /* the last in use may be the target */
    double numbers[MM_MOST_NUMBERS];
    int64_t shape[MM_AXES], total; /* of the result */
    int64_t extent[MM_AXES];       /* the same, once axes of 1 are dropped and others merged */
} MMSweep;

static inline DaClass mm_operand_class(const MMFormula *formula) {
    return formula->is_single ? DA_SINGLE : DA_DOUBLE;
}

static inline int64_t mm_operand_size(const MMFormula *formula) {
    return formula->is_single ? sizeof(float) : sizeof(double);
}

/* Reads the operands and finds the result's shape. Returns false to decline. */
bool mm_sweep_open(MMSweep *sweep, const MMFormula *formula, va_list *args);
/* Returns false unless the subscripts are evenly spaced and lie inside the array. */
bool mm_patch_of(MMPatch *patch, DArray *array, int count, const DaSubscript *subscripts);
/* Makes the runs as long as the first `count` patches allow. */
void mm_sweep_merge(MMSweep *sweep, int count);

/* A run: its place along each axis, and its length. */
typedef struct MMRun {
    int64_t at[MM_AXES], length;
} MMRun;

/* Room for the operands that are not of the kernel's class, or not in a row. */
typedef struct MMStaging {
    _Alignas(64) double buffers[MM_MOST_OPERANDS][MM_RUN];
    int64_t repeated[MM_MOST_OPERANDS]; /* the offset of the element that fills a buffer, or -1 */
} MMStaging;

MMRun mm_first_run(const MMSweep *sweep, MMStaging *staging);
/* Its length is 0 after the last. */
static inline void mm_next_run(const MMSweep *sweep, MMRun *run) {
    run->at[0] += run->length;
    for (int axis = 0; axis + 1 < MM_AXES && run->at[axis] == sweep->extent[axis]; axis++) {
        run->at[axis] = 0;
        run->at[axis + 1]++;
    }
    int64_t left = run->at[2] < sweep->extent[2] ? sweep->extent[0] - run->at[0] : 0;
    run->length = left < MM_RUN ? left : MM_RUN;
}

static inline int64_t mm_run_offset(const MMPatch *patch, const MMRun *run) {
    return patch->offset + run->at[0] * patch->step[0] + run->at[1] * patch->step[1] +
           run->at[2] * patch->step[2];
}

bool mm_compute_run(const MMSweep *sweep, const MMRun *run, MMStaging *staging, void *out);
/* The whole value, or NULL if the kernel declines. */
DArray *mm_sweep_value(MMSweep *sweep, DArray *old);
