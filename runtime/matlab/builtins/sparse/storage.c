/* Questions about storage. A program that only asks them links no sparse matrices. */
#include "darray/sparse/sparse.h"
#include "runtime/matlab/builtins/builtin.h"

void mm_builtin_issparse(const MMCall *call) {
    call->out[0] = da_bool(da_is_sparse(call->args[0]));
}

void mm_builtin_full(const MMCall *call) {
    call->out[0] = da_full(call->args[0]);
}
