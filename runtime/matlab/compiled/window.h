/* A window is what a loop needs to know of an array, kept in C variables so that an access is one
 * comparison and one load. The array of any other class, or none, has a window of no elements.
 * It stays true while the array is changed only through it, and is not shared once written. */
#pragma once

#include "runtime/matlab/compiled/loops.h"

typedef struct MMWindow {
    void *data;
    int64_t numel, rows, cols;
    int64_t page_cols, pages; /* `cols`, as three subscripts divide it */
    bool is_writable;
    int64_t room[2]; /* the length to which it can grow in place, as a column and as a row */
} MMWindow;

/* mm_put_slowly, and the window of the array that it leaves. */
MMWindow mm_put_and_look(DArray **slot, DaClass cls, int count, int64_t i, int64_t j, int64_t k,
                         double value) __attribute__((cold));

MM_INLINE MMWindow mm_window(const DArray *array, DaClass cls) {
    if (!mm_is_real(array, cls))
        return (MMWindow){0};
    bool is_writable = da_is_writable(array);
    int64_t room =
        is_writable && array->ndims == 2 ? (int64_t)(array->capacity / mm_size_of(cls)) : 0;
    return (MMWindow){
        array->data,         array->numel,
        array->rows,         array->cols,
        mm_end(array, 1, 3), mm_end(array, 2, 3),
        is_writable,         {array->cols == 1 ? room : 0, array->rows == 1 ? room : 0}};
}

MM_INLINE int64_t mm_window_end(const MMWindow *window, int position, int count) {
    if (position == 0)
        return count == 1 ? window->numel : window->rows;
    return count == 2 ? window->cols : position == 1 ? window->page_cols : window->pages;
}

/* mm_end of an array that has a window, for one of the first two subscripts. */
MM_INLINE int64_t mm_end_in(const MMWindow *window, const DArray *array, int position, int count) {
    return mm_likely(window->data != NULL) ? mm_window_end(window, position, count)
                                           : mm_end(array, position, count);
}

MM_INLINE bool mm_is_in_window(const MMWindow *window, int count, int64_t i, int64_t j, int64_t k) {
    return (uint64_t)i - 1 < (uint64_t)mm_window_end(window, 0, count) &&
           (count < 2 || (uint64_t)j - 1 < (uint64_t)mm_window_end(window, 1, count)) &&
           (count < 3 || (uint64_t)k - 1 < (uint64_t)window->pages);
}

MM_INLINE int64_t mm_window_offset(const MMWindow *window, int64_t i, int64_t j, int64_t k) {
    return i - 1 + (j - 1 + (k - 1) * window->page_cols) * window->rows;
}

MM_INLINE double mm_load(int64_t line, const MMWindow *window, DArray **slot, DaClass cls,
                         int count, int64_t i, int64_t j, int64_t k) {
    if (!mm_is_in_window(window, count, i, j, k)) {
        mm_note_line(line);
        mm_fail_get(*slot, cls, count, i, j, k);
    }
    return mm_element_in(window->data, cls, mm_window_offset(window, i, j, k));
}

MM_INLINE void mm_store(int64_t line, MMWindow *window, DArray **slot, DaClass cls, int count,
                        int64_t i, int64_t j, int64_t k, double value) {
    if (mm_likely(window->is_writable && mm_is_in_window(window, count, i, j, k))) {
        mm_set_element_in(window->data, cls, mm_window_offset(window, i, j, k), value);
    } else {
        mm_note_line(line);
        *window = mm_put_and_look(slot, cls, count, i, j, k, value);
    }
}

/* mm_make_writable, for an array that has a window. */
MM_INLINE bool mm_make_window_writable(MMWindow *window, DArray **slot, int64_t count) {
    if (mm_likely(window->is_writable))
        return true;
    window->is_writable = mm_make_writable(slot, count);
    window->data = (*slot)->data;
    return window->is_writable;
}
