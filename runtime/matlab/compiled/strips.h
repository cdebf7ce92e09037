/* A strip is a run of evenly spaced elements: a whole matrix, or a slice along one dimension.
 * Compiled code loops over strips where they lie, with no call and no temporary array.
 *
 * Nothing here raises an error. A strip that is empty, out of bounds or of another class has no
 * size, and the code that asked for it then leaves the statement to the general functions. */
#pragma once

#include "runtime/matlab/compiled/window.h"
#include "runtime/matlab/core/frame.h"

enum { MM_MOST_STRIPS = 16, MM_LONGEST_SPREAD = 256 };

typedef struct MMSize {
    int64_t rows, cols;
} MMSize;

typedef struct MMStrip {
    void *data;
    int64_t step; /* in elements */
    MMSize size;
} MMStrip;

/* A range of whole numbers, or with a count of -1 a colon. */
typedef struct MMSteps {
    int64_t first, step, count;
} MMSteps;

#define MM_COLON ((MMSteps){1, 1, -1})
/* Stands for a bound that is not a whole number. No range that has it lies inside an array. */
#define MM_NO_BOUND (-((int64_t)1 << 60))

/* Sizes */

MM_INLINE int64_t mm_count_of(MMSize size) {
    return size.rows * size.cols;
}

MM_INLINE bool mm_is_same_size(MMSize a, MMSize b) {
    return a.rows == b.rows && a.cols == b.cols;
}

MM_INLINE bool mm_is_one(MMSize size) {
    return size.rows == 1 && size.cols == 1;
}

MM_INLINE bool mm_is_thin(MMSize size) {
    return size.rows == 1 || size.cols == 1;
}

MM_INLINE MMSize mm_turned(MMSize size) {
    return (MMSize){size.cols, size.rows};
}

/* Subscripts */

MM_INLINE int64_t mm_bound(double x) {
    int64_t whole = mm_truncate(x);
    return mm_is_exactly(x, whole) && mm_likely(mm_is_modest_whole(whole)) ? whole : MM_NO_BOUND;
}

MM_INLINE int64_t mm_bound_in(const DArray *value) {
    return mm_is_scalar(value, DA_DOUBLE) ? mm_bound(mm_element(value, DA_DOUBLE, 0)) : MM_NO_BOUND;
}

MM_INLINE MMSteps mm_steps(int64_t first, int64_t step, int64_t limit) {
    return (MMSteps){first, step, step == MM_NO_BOUND ? 0 : mm_count_whole(first, step, limit)};
}

/* Strips */

MM_INLINE MMWindow mm_small_window(double *elements, int64_t rows, int64_t cols) {
    return (MMWindow){elements, rows * cols, rows, cols, cols, 1, false, {0, 0}};
}

MM_INLINE MMStrip mm_whole_strip(MMWindow array) {
    bool is_matrix = array.pages == 1 && array.numel > 0;
    return (MMStrip){array.data, 1, {is_matrix ? array.rows : 0, array.cols}};
}

void *mm_repeat_element(int operand, const void *element, size_t element_size, int64_t count);

/* A scalar stands for each of `count` elements, so that the loop needs no step of 0. */
MM_INLINE void mm_spread_out(MMStrip *strip, int operand, size_t element_size, int64_t count) {
    if (mm_is_one(strip->size) && count > 1)
        strip->data = mm_repeat_element(operand, strip->data, element_size, count);
}

/* array(i, j, k) with `count` subscripts, of which `steps` replaces the first or the second. */
MM_INLINE MMStrip mm_slice(MMWindow array, size_t element_size, int count, int axis, MMSteps steps,
                           int64_t i, int64_t j, int64_t k) {
    int64_t extent = mm_window_end(&array, axis, count);
    bool is_colon = steps.count < 0;
    int64_t length = is_colon ? extent : steps.count;
    uint64_t last = (uint64_t)(steps.first + (length - 1) * steps.step);
    *(axis == 0 ? &i : &j) = steps.first;
    MMStrip strip = {.step = (int64_t)((uint64_t)steps.step * (axis == 0 ? 1 : array.rows))};
    if (!mm_likely(length > 0 && last - 1 < (uint64_t)extent &&
                   mm_is_in_window(&array, count, i, j, k) &&
                   (count > 1 || is_colon || array.pages == 1)))
        return strip;
    strip.data = (char *)array.data + mm_window_offset(&array, i, j, k) * element_size;
    bool is_column = count > 1 ? axis == 0 : is_colon || array.cols == 1;
    strip.size = is_column ? (MMSize){length, 1} : (MMSize){1, length};
    return strip;
}

/* The size of array(places), which keeps the direction of a vector if both are vectors. */
MM_INLINE MMSize mm_picked_size(MMSize array, MMSize places) {
    if (!mm_is_thin(array) || mm_is_one(array) || !mm_is_thin(places))
        return places;
    return array.rows == 1 ? (MMSize){1, mm_count_of(places)} : (MMSize){mm_count_of(places), 1};
}

/* The index of a place in a strip, from 0; or -1 if there is no such element. */
MM_INLINE int64_t mm_index_in(MMStrip strip, double place) {
    uint64_t index = (uint64_t)mm_position(place) - 1;
    return mm_likely(index < (uint64_t)mm_count_of(strip.size)) ? (int64_t)index : -1;
}

/* Stores */

/* The window of an array that is about to be written. A shared one is copied, unless a temporary
 * may be what shares it: the general store releases those first. */
MM_INLINE MMWindow mm_target(const MMFrame *frame, DArray **slot, DaClass cls) {
    if (!mm_is_real(*slot, cls) ||
        !(mm_likely(da_is_writable(*slot)) || (da_pool.count == frame->mark && da_unshare(slot))))
        return (MMWindow){0};
    return mm_window(*slot, cls);
}

/* Whether no element of `target` is read from `source` after it is written. */
MM_INLINE bool mm_is_apart(MMStrip source, MMStrip target, size_t element_size, int64_t count) {
    int64_t ahead = ((intptr_t)source.data - (intptr_t)target.data) / (int64_t)element_size;
    if (source.step == target.step && mm_abs(ahead) < mm_abs(target.step))
        return true;
    int64_t source_reach = source.step * (count - 1), target_reach = target.step * (count - 1);
    return ahead + mm_min(source_reach, 0) > mm_max(target_reach, 0) ||
           ahead + mm_max(source_reach, 0) < mm_min(target_reach, 0);
}

/* Memory that lasts until the next call, or the end of the statement. */
void *mm_strip_room(int64_t count, size_t element_size) __attribute__((returns_nonnull));

MM_INLINE void mm_put_strip(MMStrip target, const void *values, size_t element_size,
                            int64_t count) {
    if (target.step == 1)
        __builtin_memcpy(target.data, values, (size_t)count * element_size);
    else
        for (int64_t i = 0; i < count; i++)
            __builtin_memcpy((char *)target.data + i * target.step * (int64_t)element_size,
                             (const char *)values + i * (int64_t)element_size, element_size);
}

/* Results */

/* A matrix to be filled: `old` (borrowed) if its buffer can be taken, and else a temporary. */
DArray *mm_strip_value(DArray *old, DaClass cls, MMSize size);
/* What find gives for a vector of zeros. */
DArray *mm_nowhere(MMSize size);

/* A line is matrix(:, index), or with `axis` 1 matrix(index, :). These return false unless the
 * matrix is sparse and real. The first gives the outputs of find, the second the product with a
 * column. */
bool mm_line_entries(DArray *matrix, int axis, int64_t index, int nargout, DArray **out);
bool mm_line_product(DArray *matrix, int axis, int64_t index, const DArray *vector,
                     double *product);
