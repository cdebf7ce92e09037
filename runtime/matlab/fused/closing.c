/* A formula inside a reduction. A vector is reduced run by run, so it is never stored. */
#include <math.h>

#include "darray/kernel.h"
#include "runtime/matlab/fused/sweep.h"

enum { LANES = 16 };

DA_VECTORISED static int64_t count_true(const uint8_t *flags, int64_t count) {
    int total = 0;
    for (int64_t i = 0; i < count; i++)
        total += flags[i];
    return total;
}

/* The largest of sign * value. It passes over NaN. */
DA_VECTORISED static double largest(const double *values, int64_t count, double sign, double most) {
    double lanes[LANES];
    for (int lane = 0; lane < LANES; lane++)
        lanes[lane] = most;
    int64_t i = 0;
    for (; i + LANES <= count; i += LANES) {
#pragma GCC unroll 1
        for (int lane = 0; lane < LANES; lane++)
            lanes[lane] =
                sign * values[i + lane] > lanes[lane] ? sign * values[i + lane] : lanes[lane];
    }
    for (; i < count; i++)
        most = sign * values[i] > most ? sign * values[i] : most;
    for (int lane = 0; lane < LANES; lane++)
        most = lanes[lane] > most ? lanes[lane] : most;
    return most;
}

static DArray *close_vector(MMSweep *sweep, MMClosing closing) {
    bool is_extreme = closing == MM_LARGEST || closing == MM_SMALLEST;
    double sign = closing == MM_SMALLEST ? -1 : 1, total = is_extreme ? -INFINITY : 0;
    _Alignas(64) double values[MM_RUN];
    MMStaging staging;
    mm_sweep_merge(sweep, sweep->count);
    for (MMRun run = mm_first_run(sweep, &staging); run.length > 0; mm_next_run(sweep, &run)) {
        if (!mm_compute_run(sweep, &run, &staging, values))
            return NULL;
        if (sweep->formula->is_logical)
            total += (double)count_true((const uint8_t *)values, run.length);
        else if (is_extreme)
            total = largest(values, run.length, sign, total);
        else
            for (int64_t i = 0; i < run.length; i++)
                total += values[i];
    }
    if (closing == MM_ANY || closing == MM_ALL)
        return da_bool(closing == MM_ANY ? total > 0 : total == (double)sweep->total);
    /* Lanes cannot tell which zero came first, nor -Inf from nothing but NaN. */
    return is_extreme && (total == 0 || total == -INFINITY) ? NULL : da_scalar(sign * total);
}

DArray *mm_fuse_reduced(const MMFormula *formula, MMClosing closing, const MMFunction *reduction,
                        ...) {
    MMSweep sweep;
    va_list args;
    va_start(args, reduction);
    bool is_open = mm_sweep_open(&sweep, formula, &args);
    va_end(args);
    if (!is_open)
        return NULL;
    if (sweep.total == sweep.shape[0] || sweep.total == sweep.shape[1])
        return close_vector(&sweep, closing);
    DArray *value = mm_sweep_value(&sweep, NULL);
    return value ? mm_call1(reduction, 1, &value) : NULL;
}
