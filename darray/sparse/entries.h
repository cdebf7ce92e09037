/* What the code that works on the entries of sparse matrices shares. */
#pragma once

#include <string.h>

#include "darray/sparse/hooks.h"

/* Both arrays are logical, both real double or both complex double. */
static inline void da_copy_entry(DArray *to, int64_t place, const DArray *from, int64_t entry) {
    if (from->cls == DA_LOGICAL)
        ((uint8_t *)to->data)[place] = ((const uint8_t *)from->data)[entry];
    else if (!from->is_complex)
        ((double *)to->data)[place] = ((const double *)from->data)[entry];
    else
        memmove((double *)to->data + 2 * place, (const double *)from->data + 2 * entry,
                2 * sizeof(double));
}

static inline bool da_entry_is_zero(const DArray *values, int64_t entry) {
    if (values->cls == DA_LOGICAL)
        return !((const uint8_t *)values->data)[entry];
    const double *parts = values->data;
    return values->is_complex ? parts[2 * entry] == 0 && parts[2 * entry + 1] == 0
                              : parts[entry] == 0;
}

/* The first entry from `first` up to `end` whose row is at least `row`, or `end`. */
static inline int64_t da_first_from_row(const int64_t *row_of, int64_t first, int64_t end,
                                        int64_t row) {
    while (first < end) {
        int64_t middle = first + (end - first) / 2;
        if (row_of[middle] < row)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

static inline DArray *da_sparse_values(const DArray *matrix) {
    return da_slots(matrix)[DA_SPARSE_VALUES];
}

/* A full scalar like the matrix's elements. */
static inline DArray *da_sparse_zero(const DArray *matrix) {
    return da_new_like(da_sparse_values(matrix), 2, (int64_t[]){1, 1});
}

/* The 1x1 matrix of one entry of a plain array, or of a zero like it if `entry` is negative. */
DArray *da_sparse_scalar(const DArray *values, int64_t entry);

/* Fills a new matrix in column order: add a column's entries, then end it, and so on. */
typedef struct DaSparseBuilder {
    DArray *matrix;
    DaSparse parts; /* whose count is that of the entries so far */
    int64_t col;
} DaSparseBuilder;

/* The elements are like those of the plain array `model`. */
DaSparseBuilder da_sparse_begin(const DArray *model, int64_t rows, int64_t cols, int64_t capacity);
/* Makes room for so many entries more. */
void da_sparse_make_room(DaSparseBuilder *builder, int64_t more);

static inline void da_sparse_add(DaSparseBuilder *builder, int64_t row, const DArray *values,
                                 int64_t entry) {
    builder->parts.row_of[builder->parts.count] = row;
    da_copy_entry(builder->parts.values, builder->parts.count++, values, entry);
}

static inline int64_t da_column_length(const DaSparse *parts, int64_t col) {
    return parts->starts[col + 1] - parts->starts[col];
}

/* Adds a column of another matrix, moved down by `top` rows. */
static inline void da_sparse_add_column(DaSparseBuilder *builder, const DaSparse *parts,
                                        int64_t col, int64_t top) {
    for (int64_t entry = parts->starts[col], end = parts->starts[col + 1]; entry < end; entry++)
        da_sparse_add(builder, top + parts->row_of[entry], parts->values, entry);
}

/* Ends every column before `col`. */
static inline void da_sparse_go_to(DaSparseBuilder *builder, int64_t col) {
    while (builder->col < col)
        builder->parts.starts[++builder->col] = builder->parts.count;
}

static inline DArray *da_sparse_end(DaSparseBuilder *builder) {
    da_sparse_go_to(builder, builder->parts.cols);
    return da_sparse_finish(builder->matrix);
}

/* A matrix with the entries of one whose parts were just taken, and a column of other values. */
DArray *da_sparse_with_values(const DArray *matrix, DArray *values);
/* Gives a matrix its dimensions, or raises an error if they are too large. */
void da_sparse_set_size(DArray *matrix, int64_t rows, int64_t cols);
/* Zeros in scratch memory. */
int64_t *da_zeroed_counts(int64_t count);
/* A product of sizes. One that overflows is a size that is refused. */
static inline int64_t da_size_times(int64_t a, int64_t b) {
    int64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? INT64_MAX : product;
}

/* So many copies of the matrix. May return its argument. */
DArray *da_sparse_repeat(DArray *matrix, int64_t down, int64_t across);
/* The parts of plain or sparse matrices, converted to the elements that can hold them all. */
DaSparse *da_sparse_alike(int64_t count, DArray *const *values);

_Noreturn void da_fail_sparse_pages(void) __attribute__((cold));
/* An error unless every dimension after the second is 1. */
void da_require_two_dims(int ndims, const int64_t *dims);
