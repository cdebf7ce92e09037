/* Sparse matrices, in compressed columns.
 *
 * A sparse matrix has a class of its own, DA_SPARSE, so that code which knows only plain arrays
 * refuses it and cannot misread it. Its dimensions are those of the matrix, and da_class_of says
 * "double" or "logical". Rows rise within a column, and no stored value is zero.
 *
 * Indexing, brackets, operators, da_reshape and da_equal take sparse matrices as they take others.
 * da_cast gives a plain array, and da_real_at finds an element by a search. */
#pragma once

#include "darray/value.h"

/* Borrowed from the matrix, and to be written only while it is new. Column j has the entries from
 * starts[j] up to starts[j + 1]. */
typedef struct DaSparse {
    int64_t rows, cols;
    int64_t *starts; /* cols + 1 of them */
    int64_t *row_of; /* counted from 0 */
    DArray *values;  /* a plain column, double (perhaps complex) or logical, of at least count */
    int64_t count;
} DaSparse;

/* Its rows times its columns stay below this, which is more than a full array may have. */
#define DA_SPARSE_MAX_NUMEL ((int64_t)1 << 62)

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

/* The matrix that has values[k] at (row_of[k], col_of[k]), which count from 0 and lie inside it.
 * `values` is double or logical, with `count` elements or one. Repeats are added. */
DArray *da_sparse_from_triplets(int64_t rows, int64_t cols, int64_t count, const int64_t *row_of,
                                const int64_t *col_of, DArray *values);
/* For a matrix that is being filled: puts the entries of each column in the order of their rows. */
void da_sparse_sort_columns(DArray *matrix);
DArray *da_sparse_identity(int64_t rows, int64_t cols);
/* A sparse matrix with double or logical elements, and complex if asked. May return its argument.
 */
DArray *da_sparse_as(DArray *value, DaClass cls, bool is_complex);

/* a \ b, for a sparse double `a` that is not 1x1 and a double `b` of as many rows, full or sparse.
 * Either may be complex. The result is sparse if `b` is. `\`, `/` and `^` all come here. */
DArray *da_sparse_solve(DArray *a, DArray *b);
