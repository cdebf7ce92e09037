/* A matrix whose rows a loop adds and removes. Each change would move every element, so the last
 * rows wait in a buffer of their own, as its columns, and join the matrix when the loop ends.
 *
 * Rows are counted from 1 over both. Where a function declines, by returning false or NULL, the
 * caller must settle and then do the work itself. */
#pragma once

#include "runtime/matlab/compiled/elements.h"

/* matrix = [matrix; rows] */
bool mm_add_rows(const DArray *matrix, DArray **waiting, const DArray *rows);
/* matrix(row, :) = values */
bool mm_put_row(const DArray *matrix, DArray **waiting, double row, const DArray *values);
/* matrix(row, :) */
DArray *mm_get_row(const DArray *matrix, const DArray *waiting, double row);
/* matrix(row, :) = [] */
bool mm_delete_row(DArray **matrix, DArray **waiting, double row);
void mm_join_rows(DArray **matrix, DArray **waiting);

/* These settle by themselves, and may end the statement. */
_Noreturn void mm_fail_get_in_rows(DArray **matrix, DArray **waiting, int64_t row, int64_t col)
    __attribute__((cold));
void mm_put_in_rows_slowly(DArray **matrix, DArray **waiting, int64_t row, int64_t col,
                           double value);

MM_INLINE void mm_settle_rows(DArray **matrix, DArray **waiting) {
    if (*waiting)
        mm_join_rows(matrix, waiting);
}

/* What mm_end of the matrix lacks. */
MM_INLINE int64_t mm_waiting_extent(const DArray *waiting, int position, int count) {
    return !waiting || position > 0 ? 0 : count == 1 ? waiting->numel : waiting->cols;
}

/* The element, or NULL if there is none. */
MM_INLINE double *mm_find_in_rows(const DArray *matrix, const DArray *waiting, int64_t row,
                                  int64_t col) {
    if (!mm_is_real(matrix, DA_DOUBLE))
        return NULL;
    if (mm_is_inside(matrix, 2, row, col, 1))
        return (double *)matrix->data + mm_offset(matrix, row, col, 1);
    return waiting && row > 0 && mm_is_inside(waiting, 2, col, row - matrix->rows, 1)
               ? (double *)waiting->data + mm_offset(waiting, col, row - matrix->rows, 1)
               : NULL;
}

MM_INLINE double mm_get_in_rows(DArray **matrix, DArray **waiting, int64_t row, int64_t col) {
    const double *element = mm_find_in_rows(*matrix, *waiting, row, col);
    if (!element)
        mm_fail_get_in_rows(matrix, waiting, row, col);
    return *element;
}

MM_INLINE void mm_put_in_rows(DArray **matrix, DArray **waiting, int64_t row, int64_t col,
                              double value) {
    double *element = mm_find_in_rows(*matrix, *waiting, row, col);
    if (mm_likely(element && (row > (*matrix)->rows || da_is_writable(*matrix))))
        *element = value;
    else
        mm_put_in_rows_slowly(matrix, waiting, row, col, value);
}
