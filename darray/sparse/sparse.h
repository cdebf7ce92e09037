/* Sparse matrices, in compressed columns.
 *
 * A sparse matrix has a class of its own, DA_SPARSE, so that code which knows only plain arrays
 * refuses it and cannot misread it. Its dimensions are those of the matrix, and da_class_of says
 * "double" or "logical". Rows rise within a column, and no stored value is zero. */
#pragma once

#include "darray/value.h"

/* Borrowed from the matrix. Column j has the entries from starts[j] up to starts[j + 1]. */
typedef struct DaSparse {
    int64_t rows, cols;
    int64_t *starts; /* cols + 1 of them */
    int64_t *row_of; /* counted from 0 */
    DArray *values;  /* a plain column, double (perhaps complex) or logical, of at least count */
    int64_t count;
} DaSparse;

static inline bool da_is_sparse(const DArray *value) {
    return value->cls == DA_SPARSE;
}

DaSparse da_sparse_parts(const DArray *matrix);

/* All zeros, with room for `capacity` entries. Fill its parts, and then call da_sparse_finish. */
DArray *da_sparse_new(DaClass cls, bool is_complex, int64_t rows, int64_t cols, int64_t capacity);
/* Drops stored zeros and spare room, makes the matrix real if it can be, and returns it. */
DArray *da_sparse_finish(DArray *matrix);
/* Whether parts that came from a file or a message are in order and within bounds. */
bool da_sparse_is_sound(const DArray *matrix);

/* Each may return its argument. da_full leaves values of other classes as they are. */
DArray *da_sparse_of(DArray *value);
DArray *da_full(DArray *value);
