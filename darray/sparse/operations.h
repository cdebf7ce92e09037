/* The functions behind the hooks, which hooks.h describes. */
#pragma once

#include "darray/sparse/entries.h"

extern const DaSparseHooks da_sparse_operations;

DArray *da_sparse_to_full(const DArray *matrix);
DArray *da_sparse_copy(const DArray *matrix);
DArray *da_sparse_assemble(int64_t rows, DArray *starts, DArray *row_of, DArray *values);
DArray *da_sparse_offsets(const DArray *matrix);
const DArray *da_sparse_by_rows(DArray *matrix, int cost);

DArray *da_sparse_index(DArray *matrix, int count, const DaSubscript *subscripts);
void da_sparse_assign(DArray **slot, int count, const DaSubscript *subscripts, DArray *value);
void da_sparse_delete(DArray **slot, int count, const DaSubscript *subscripts);
DArray *da_sparse_concat(int dim, int64_t count, DArray *const *values);
DArray *da_sparse_transpose(DArray *matrix, bool conjugate);
DArray *da_sparse_reshape(DArray *matrix, int ndims, const int64_t *dims);

DArray *da_sparse_unary(DaUnaryOp op, DArray *matrix);
DArray *da_sparse_binary(DaBinaryOp op, DArray *left, DArray *right);
DArray *da_sparse_multiply(DArray *a, DaTransposition ta, DArray *b, DaTransposition tb);

/* What they share. */

/* An error unless the operand that is not sparse suits a matrix operator. */
void da_require_matrices(const char *operation, const DArray *a, const DArray *b);
/* Repeats a dimension of 1 to the given size. May return its argument. */
DArray *da_sparse_expand(DArray *matrix, int64_t rows, int64_t cols);
