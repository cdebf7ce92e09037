/* Vectors that grow or shrink at their ends, for typed code. A vector whose buffer is its own and
 * has room changes in place. Anything else is left to general code, which ends the statement. */
#pragma once

#include "runtime/matlab/compiled/elements.h"

void mm_push_slowly(DArray **slot, DaClass cls, int dim, double value);
void mm_pop_slowly(DArray **slot, double subscript);
/* Does matrix(:, col) = values and ends the statement, if that adds one column in place. */
bool mm_add_column(DArray *matrix, double col, const DArray *values);
/* Does x = x(first:limit) in place, or returns false. */
bool mm_trim(DArray *vector, double first, double limit);

/* x = [x, value] if `dim` is 1, and x = [x; value] if it is 0. */
MM_INLINE void mm_push(DArray **slot, DaClass cls, int dim, double value) {
    DArray *vector = *slot;
    if (mm_can_extend(vector, cls, dim))
        mm_extend(vector, cls, dim, value);
    else
        mm_push_slowly(slot, cls, dim, value);
}

MM_INLINE bool mm_is_last(const DArray *vector, double subscript) {
    return mm_likely(vector->numel > 0 && subscript == (double)vector->numel);
}

/* x(subscript) = [], which is mostly of a row of doubles. */
MM_INLINE void mm_pop(DArray **slot, double subscript) {
    DArray *vector = *slot;
    if (mm_is_own_vector(vector, DA_DOUBLE, 1) && mm_is_last(vector, subscript))
        mm_set_length(vector, 1, vector->numel - 1);
    else
        mm_pop_slowly(slot, subscript);
}
