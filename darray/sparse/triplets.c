/* Sparse matrices from entries in any order. Entries are dealt to their columns by counting, and
 * each column is then sorted on its own: so the cost does not depend on the number of rows. */
#include "darray/sort.h"
#include "darray/sparse/edit.h"

static bool is_in_order(const int64_t *row_of, int64_t count) {
    for (int64_t entry = 1; entry < count; entry++)
        if (row_of[entry] < row_of[entry - 1])
            return false;
    return true;
}

void da_sparse_sort_columns(DArray *matrix) {
    DaSparse parts = da_sparse_stored(matrix);
    int64_t longest = 0;
    for (int64_t col = 0; col < parts.cols; col++)
        if (da_column_length(&parts, col) > longest)
            longest = da_column_length(&parts, col);
    size_t mark = da_mark();
    DaKeyed *items = da_scratch(2 * longest, sizeof *items);
    DArray *unsorted = da_new_like(parts.values, 2, (int64_t[]){longest, 1});
    for (int64_t col = 0; col < parts.cols; col++) {
        int64_t first = parts.starts[col], count = parts.starts[col + 1] - first;
        if (is_in_order(parts.row_of + first, count))
            continue;
        for (int64_t k = 0; k < count; k++) {
            items[k] = (DaKeyed){(uint64_t)parts.row_of[first + k], k};
            da_copy_entry(unsorted, k, parts.values, first + k);
        }
        da_sort_keyed(items, count, items + longest);
        for (int64_t k = 0; k < count; k++) {
            parts.row_of[first + k] = (int64_t)items[k].key;
            da_copy_entry(parts.values, first + k, unsorted, items[k].index);
        }
    }
    da_drain(mark);
}

static void add_entry(DArray *values, int64_t sum, int64_t term) {
    double *parts = values->data;
    if (values->cls == DA_LOGICAL) {
        ((uint8_t *)values->data)[sum] |= ((uint8_t *)values->data)[term];
    } else if (values->is_complex) {
        parts[2 * sum] += parts[2 * term];
        parts[2 * sum + 1] += parts[2 * term + 1];
    } else {
        parts[sum] += parts[term];
    }
}

static void add_repeats(DaSparse parts) {
    int64_t kept = 0;
    for (int64_t col = 0, entry = 0; col < parts.cols; parts.starts[++col] = kept) {
        for (int64_t above = -1; entry < parts.starts[col + 1]; entry++) {
            if (parts.row_of[entry] == above) {
                add_entry(parts.values, kept - 1, entry);
            } else {
                above = parts.row_of[kept] = parts.row_of[entry];
                da_copy_entry(parts.values, kept++, parts.values, entry);
            }
        }
    }
}

DArray *da_sparse_deal(int64_t rows, int64_t cols, int64_t count, const int64_t *row_of,
                       const int64_t *col_of, const DArray *values) {
    DArray *matrix = da_sparse_new(values->cls, values->is_complex, rows, cols, count);
    DaSparse parts = da_sparse_stored(matrix);
    int64_t *next = parts.starts + 1; /* which ends as the start of the following column */
    for (int64_t k = 0; k < count; k++)
        next[col_of[k]]++;
    for (int64_t col = 0, before = 0; col < cols; col++) {
        int64_t length = next[col];
        next[col] = before;
        before += length;
    }
    int64_t step = values->numel != 1;
    for (int64_t k = 0; k < count; k++) {
        int64_t place = next[col_of[k]]++;
        parts.row_of[place] = row_of[k];
        da_copy_entry(parts.values, place, values, k * step);
    }
    return matrix;
}

DArray *da_sparse_from_triplets(int64_t rows, int64_t cols, int64_t count, const int64_t *row_of,
                                const int64_t *col_of, DArray *values) {
    DArray *matrix = da_sparse_deal(rows, cols, count, row_of, col_of, values);
    da_sparse_sort_columns(matrix);
    add_repeats(da_sparse_stored(matrix));
    return da_sparse_finish(matrix);
}
