/* Rows that a loop adds to a matrix. Each would move every element, so they wait in a buffer of
 * their own, as its columns, and join the matrix when the loop ends. */
#pragma once

#include "runtime/matlab/compiled/elements.h"

/* [matrix; rows]. If these return false, the caller must settle and then do the work itself. */
bool mm_defer_rows(const DArray *matrix, DArray **waiting, const DArray *rows);
/* matrix(place, :) = values */
bool mm_defer_row_at(const DArray *matrix, DArray **waiting, double place, const DArray *values);
void mm_join_rows(DArray **matrix, DArray **waiting);

MM_INLINE int64_t mm_waiting_rows(const DArray *waiting) {
    return waiting ? waiting->cols : 0;
}

MM_INLINE void mm_settle_rows(DArray **matrix, DArray **waiting) {
    if (*waiting)
        mm_join_rows(matrix, waiting);
}
