/* The threads of BLAS. This is apart so that only a program that asks loads it. */
#include <cblas.h>

#include "runtime/matlab/builtins/builtin.h"

enum { MOST_THREADS = 4096 };

void mm_builtin_max_threads(const MMCall *call) {
    static int automatic;
    int before = openblas_get_num_threads();
    if (automatic == 0)
        automatic = before;
    call->out[0] = da_scalar(before);
    if (call->nargin == 0)
        return;
    int64_t count = mm_arg_is(call, 0, "automatic") ? automatic : mm_arg_integer(call, 0);
    if (count < 1 || count > MOST_THREADS)
        mm_fail(call, "MATLAB:maxNumCompThreads:invalidInput",
                "the number of threads must be from 1 to %d", MOST_THREADS);
    openblas_set_num_threads((int)count);
}
