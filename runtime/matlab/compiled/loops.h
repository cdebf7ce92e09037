/* For loops over ranges, which are never made as arrays, and the tests that let a loop run without
 * checking each subscript. A bound that is NaN is an error. */
#pragma once

#include "darray/build.h"
#include "runtime/matlab/compiled/elements.h"

int64_t mm_range_count(DArray *first, DArray *step, DArray *limit);
DArray *mm_range_element(DArray *first, DArray *step, DArray *limit, int64_t count, int64_t pass);
int64_t mm_count_real(double first, double step, double limit);

MM_INLINE int64_t mm_count_whole(int64_t first, int64_t step, int64_t limit) {
    if (step == 0 || (step > 0 ? first > limit : first < limit))
        return 0;
    return mm_min((limit - first) / step + 1, (int64_t)1 << 52);
}

/* A limit that comes out of an array is mostly whole too. */
MM_INLINE int64_t mm_count_to(int64_t first, int64_t step, double limit) {
    int64_t whole = mm_truncate(limit);
    if (mm_is_exactly(limit, whole) && mm_likely(mm_is_modest_whole(whole)))
        return mm_count_whole(first, step, whole);
    return mm_count_real((double)first, (double)step, limit);
}

MM_INLINE double mm_range_at(double first, double step, double limit, int64_t count, int64_t pass) {
    if (pass == 0)
        return first;
    return pass == count - 1 ? da_range_plan(first, step, limit).last : first + (double)pass * step;
}

/* A term of a subscript: NaN, which fails every test, unless sums of such terms are exact. */
MM_INLINE double mm_term(double x) {
    return fabs(x) < 0x1p47 && x == (double)(int64_t)x ? x : NAN;
}

MM_INLINE double mm_get_or_nan(const DArray *array, int count, int64_t i, int64_t j, int64_t k) {
    return mm_is_real(array, DA_DOUBLE) && mm_is_inside(array, count, i, j, k)
               ? mm_element(array, DA_DOUBLE, mm_offset(array, i, j, k))
               : NAN;
}

/* Whether start + stride * pass lies in 1 .. extent on each of `count` passes. */
MM_INLINE bool mm_spans(int64_t start, int64_t stride, int64_t count, int64_t extent) {
    int64_t end = start + stride * (count - 1);
    return mm_likely((stride < 0 ? end : start) >= 1 && (stride < 0 ? start : end) <= extent);
}

MM_INLINE bool mm_spans_real(double start, double stride, int64_t count, int64_t extent) {
    double end = stride == 0 ? start : start + stride * (double)(count - 1);
    return mm_likely(start >= 1 && start <= (double)extent && end >= 1 && end <= (double)extent);
}

/* A shared array is copied now only if the loop is long enough to pay: its stores may never run. */
MM_INLINE bool mm_make_writable(DArray **slot, int64_t count) {
    return mm_likely(da_is_writable(*slot)) || ((*slot)->numel / 16 <= count && da_unshare(slot));
}
