/* Factorisations of sparse matrices, which are double, and real or complex.
 * Code that also serves full matrices reaches them through da_sparse_hooks->factoring. */
#pragma once

#include "darray/sparse/sparse.h"

/* left * right is A(row_order, col_order), after row i is divided by scales(i). Orders count from
 * 0, and lie in scratch memory. What a method does not give is NULL. */
typedef struct DaSparseFactors {
    DArray *left, *right, *scales;
    int64_t *row_order, *col_order;
} DaSparseFactors;

typedef struct DaSparseLuOptions {
    bool reorders_columns, scales_rows;
    /* The least share of its column's largest entry that a pivot may be, anywhere and on the
     * diagonal. A negative one stands for the default. */
    double threshold, diagonal_threshold;
} DaSparseLuOptions;

typedef struct DaSparseFactoring {
    DaSparseFactors (*lu)(DArray *matrix, DaSparseLuOptions options);
    /* Reads one triangle. Gives `left` and `row_order`; if the matrix is not positive definite,
     * `left` has only the columns before the one that failed. */
    DaSparseFactors (*cholesky)(DArray *matrix, bool reads_lower, bool reorders);
    /* `left` is Q' * sides, if there are any, and `right` is R. Both have `height` rows. */
    DaSparseFactors (*qr)(DArray *matrix, DArray *sides, int64_t height, bool reorders);
    DArray *(*determinant)(DArray *matrix);
    DArray *(*identity)(int64_t rows, int64_t cols);
    DArray *(*sparse_of)(DArray *value);
} DaSparseFactoring;

extern const DaSparseFactoring da_sparse_factoring;

/* Which entries an incomplete factorisation drops. All zeros keep every one. */
typedef struct DaDropping {
    bool keeps_pattern;  /* those where the matrix has none */
    double tolerance;    /* those below this share of the norm of their column */
    bool compensates;    /* adds what it drops to the diagonal, to keep the sums of the columns */
    bool replaces_zeros; /* puts the tolerance in place of a pivot of 0 */
} DaDropping;

/* LU with the columns in their order. A threshold of 0 never exchanges rows, and raises an error
 * at a pivot of 0; one of 1 is partial pivoting. */
DaSparseFactors da_sparse_eliminate(DArray *matrix, double threshold, DaDropping dropping);
/* Reads the lower triangle, with its diagonal times 1 + boost. NULL if a pivot is not positive. */
DArray *da_sparse_incomplete_cholesky(DArray *matrix, double boost, DaDropping dropping);
