#include "darray/sparse/operations.h"
#include "darray/build.h"
#include "darray/sparse/edit.h"
void da_sparse_settle(const DArray *matrix) {
    (void)matrix;
}
static DArray *transpose(DArray *matrix, bool conjugate) {
    return da_sparse_of(da_transpose(da_full(matrix), conjugate));
}
const DaSparseHooks da_sparse_operations = {.full = da_sparse_to_full,
                                            .copy = da_sparse_copy,
                                            .transpose = transpose,
                                            .parts = da_sparse_parts,
                                            .assemble = da_sparse_assemble};
