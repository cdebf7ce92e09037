/* The forms of lu, chol and qr that take a sparse matrix. They reach SuiteSparse only through the
 * hooks, so a program without sparse matrices does not load it. */
#pragma once

#include "darray/sparse/hooks.h"
#include "runtime/matlab/builtins/linalg/dense.h"

void mm_sparse_lu(const MMCall *call);
void mm_sparse_chol(const MMCall *call);
void mm_sparse_qr(const MMCall *call, bool has_sides, unsigned options);

/* A sparse double matrix, from any argument that can be one. */
DArray *mm_arg_sparse_matrix(const MMCall *call, int index);
DArray *mm_arg_sparse_square(const MMCall *call, int index);
/* The sparse P for which P * A is A(order, :). */
DArray *mm_sparse_order_matrix(const int64_t *order, int64_t count);
