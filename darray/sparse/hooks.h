/* How darray's general files reach sparse matrices without linking them.
 *
 * The hooks are set in any program that can make a sparse matrix, so whoever holds one may call
 * them untested. Each does what the function of its name does, when some operand is sparse. */
#pragma once

#include "darray/elementwise.h"
#include "darray/index.h"
#include "darray/linalg.h"
#include "darray/sparse/factoring.h"

/* The slots of a sparse matrix. Matrices may share the first three, which are plain columns. */
enum {
    DA_SPARSE_STARTS,
    DA_SPARSE_ROWS,
    DA_SPARSE_VALUES,
    DA_SPARSE_EDITS, /* a cell if assignments wait to be merged (edit.h); else see by_rows.c */
    DA_SPARSE_SLOTS
};

static inline bool da_sparse_has_edits(const DArray *matrix) {
    const DArray *edits = da_slots(matrix)[DA_SPARSE_EDITS];
    return edits && edits->cls == DA_CELL;
}

enum { DA_ROW_COST = 8 }; /* of finding one row by a search of each column */

/* Logical, whether full or sparse. */
static inline bool da_is_mask(const DArray *value) {
    return (da_is_sparse(value) ? da_slots(value)[DA_SPARSE_VALUES] : value)->cls == DA_LOGICAL;
}

typedef struct DaSparseHooks {
    DArray *(*full)(const DArray *matrix);
    DArray *(*copy)(const DArray *matrix);
    /* The real part (0) or the imaginary part (1) of an element. */
    double (*part_at)(const DArray *matrix, int64_t offset, int part);
    bool (*truth)(const DArray *matrix);
    bool (*equal)(const DArray *a, const DArray *b, bool nan_equal);
    /* A column of every value that it has: those stored, and one zero if it has any. */
    DArray *(*distinct)(const DArray *matrix);
    /* The offsets of the elements that are not zero, as a column of int64. */
    DArray *(*offsets)(const DArray *matrix);

    /* The transpose (borrowed) of a real matrix, once reading it by rows has cost enough without
     * one; or NULL. `cost` is that of this use, in products with a vector. */
    const DArray *(*by_rows)(DArray *matrix, int cost);

    DArray *(*index)(DArray *matrix, int count, const DaSubscript *subscripts);
    void (*assign)(DArray **slot, int count, const DaSubscript *subscripts, DArray *value);
    void (*remove)(DArray **slot, int count, const DaSubscript *subscripts);
    DArray *(*concat)(int dim, int64_t count, DArray *const *values);
    DArray *(*transpose)(DArray *matrix, bool conjugate);
    DArray *(*reshape)(DArray *matrix, int ndims, const int64_t *dims);

    DArray *(*unary)(DaUnaryOp op, DArray *matrix);
    DArray *(*binary)(DaBinaryOp op, DArray *left, DArray *right);
    DArray *(*multiply)(DArray *a, DaTransposition ta, DArray *b, DaTransposition tb);
    DArray *(*left_divide)(DArray *a, DArray *b);
    DArray *(*right_divide)(DArray *a, DArray *b);
    DArray *(*power)(DArray *base, DArray *exponent);
    const DaSparseFactoring *factoring;

    DArray *(*from_triplets)(int64_t rows, int64_t cols, int64_t count, const int64_t *row_of,
                             const int64_t *col_of, DArray *values);

    /* For messages. The first leaves the three columns in the slots exactly as long as they need
     * be. The second makes a matrix of such columns, or returns NULL if they are not sound. */
    DaSparse (*parts)(const DArray *matrix);
    DArray *(*assemble)(int64_t rows, DArray *starts, DArray *row_of, DArray *values);
} DaSparseHooks;

extern const DaSparseHooks *da_sparse_hooks;
