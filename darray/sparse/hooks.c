/* The only part of sparse matrices that every program links. */
#include "darray/sparse/hooks.h"

const DaSparseHooks *da_sparse_hooks;

DArray *da_full(DArray *value) {
    return da_is_sparse(value) ? da_sparse_hooks->full(value) : value;
}
