/* A twin runs in place of a built-in that is given a sparse matrix; dispatch.c lists them. It has
 * the built-in's name, variant and counts, and hands any form that it does not know to mm_on_full,
 * whose errors are then the built-in's own. */
#pragma once

#include "darray/sparse/entries.h"
#include "runtime/matlab/builtins/builtin.h"

typedef void MMTwin(const MMCall *call);

/* Calls the built-in itself, on arguments that are not sparse, for the outputs of `call`. */
void mm_call_dense(const MMCall *call, int nargin, DArray *const *args);
/* The arguments with the first replaced and the others full, in scratch memory. */
DArray **mm_dense_args(const MMCall *call, DArray *first);
/* The value as a sparse matrix, if it is one that can be. */
DArray *mm_sparse_if_possible(DArray *value);
/* The sums along dimension 0 or 1, as a full vector. */
DArray *mm_sparse_totals(const DArray *matrix, int dim);

/* generic.c */
MMTwin mm_on_full, mm_on_full_to_sparse, mm_on_class, mm_on_distinct, mm_on_entries, mm_like_sparse;
MMTwin mm_sparse_bitwise, mm_sparse_complex, mm_sparse_bsxfun;
/* columns.c */
MMTwin mm_sparse_fold, mm_sparse_sum, mm_sparse_mean, mm_sparse_vecnorm, mm_sparse_extreme,
    mm_sparse_scan, mm_sparse_sort;
/* measures.c */
MMTwin mm_sparse_find, mm_sparse_nnz, mm_sparse_norm, mm_sparse_dot, mm_sparse_diff;
/* diagonals.c */
MMTwin mm_sparse_diag, mm_sparse_trace, mm_sparse_tril, mm_sparse_triu;
/* blocks.c */
MMTwin mm_sparse_kron, mm_sparse_blkdiag, mm_sparse_repmat, mm_sparse_circshift;
