/* Vectors that grow or shrink at their ends, for typed code. A vector whose buffer is its own and
 * has room changes in place. Anything else is left to general code, which ends the statement. */
#pragma once

#include "runtime/matlab/compiled/window.h"

void mm_push_slowly(DArray **slot, DaClass cls, int dim, double value);
void mm_pop_slowly(DArray **slot, double subscript);
/* Does matrix(:, col) = values and ends the statement, if that adds one column in place. */
bool mm_add_column(DArray *matrix, double col, const DArray *values);
/* Does x = [x, pieces] if `dim` is 1, or x = [x; pieces], in place; or returns false. */
bool mm_append_in_place(DArray *vector, int dim, int count, DArray *const *pieces);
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

/* The same three for a vector that has a window, which then saves the tests. */

MM_INLINE void mm_set_length_in(MMWindow *window, DArray *vector, int dim, int64_t length) {
    mm_set_length(vector, dim, length);
    window->numel = length;
    window->room[!dim] = 0;
    if (dim == 1)
        window->cols = window->page_cols = length;
    else
        window->rows = length;
}

MM_INLINE void mm_push_in(int64_t line, MMWindow *window, DArray **slot, DaClass cls, int dim,
                          double value) {
    if (mm_likely(window->numel < window->room[dim])) {
        mm_set_element_in(window->data, cls, window->numel, value);
        mm_set_length_in(window, *slot, dim, window->numel + 1);
    } else {
        mm_note_line(line);
        mm_push_slowly(slot, cls, dim, value);
        *window = mm_window(*slot, cls);
    }
}

MM_INLINE void mm_store_next(int64_t line, MMWindow *window, DArray **slot, DaClass cls, int64_t i,
                             double value) {
    if (mm_likely(i == window->numel + 1 && window->numel < window->room[1])) {
        mm_set_element_in(window->data, cls, window->numel, value);
        mm_set_length_in(window, *slot, 1, i);
    } else {
        mm_note_line(line);
        mm_put_slowly(slot, cls, 1, i, 1, 1, value);
        *window = mm_window(*slot, cls);
    }
}

MM_INLINE void mm_pop_in(int64_t line, MMWindow *window, DArray **slot, DaClass cls,
                         double subscript) {
    if (mm_likely(window->room[1] > 0 && window->numel > 0 && subscript == (double)window->numel)) {
        mm_set_length_in(window, *slot, 1, window->numel - 1);
    } else {
        mm_note_line(line);
        mm_pop_slowly(slot, subscript);
        *window = mm_window(*slot, cls);
    }
}
