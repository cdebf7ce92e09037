/* Sparse linear systems. */
#include "darray/linalg.h"
#include "darray/sparse/sparse.h"

DArray *da_sparse_solve(DArray *a, DArray *b) {
    DArray *solution = da_left_divide(da_full(a), da_full(b));
    return da_is_sparse(b) ? da_sparse_of(solution) : solution;
}
