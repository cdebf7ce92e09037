/* The similarity transformations that prepare a matrix for its eigenvalues: hess and balance. */
#include "runtime/matlab/builtins/linalg/dense.h"

void mm_hess(const MMCall *call) {
    if (call->nargin > 1)
        mm_unsupported(call, "A pair of matrices");
    DArray *matrix = mm_arg_square(call, 0);
    int n = (int)matrix->rows;
    bool is_hermitian = da_is_hermitian(matrix);
    void *scales = da_scratch(n, sizeof(DaComplex));
    if (n > 0)
        mm_lapack_check(call,
                        MM_LAPACK(matrix, dgehrd, zgehrd, n, 1, n, MM_MATRIX(matrix), scales));
    if (call->nargout > 1) {
        DArray *vectors = da_copy(matrix);
        if (n > 0)
            mm_lapack_check(call,
                            MM_LAPACK(matrix, dorghr, zunghr, n, 1, n, MM_MATRIX(vectors), scales));
        mm_set_factor(call, 0, vectors);
    }
    mm_keep_upper(matrix, -1);
    mm_set_factor(call, call->nargout > 1, is_hermitian ? mm_keep_lower(matrix, 1) : matrix);
}

/* Column j of the transformation has the one entry scales(j), in row order(j). */
static void give_scales_and_order(const MMCall *call, const DArray *transformation) {
    int64_t n = transformation->rows;
    DArray *scales = da_new_matrix(DA_DOUBLE, n, 1), *order = da_new_matrix(DA_DOUBLE, n, 1);
    const double *entries = transformation->data;
    for (int64_t j = 0; j < n; j++)
        for (int64_t i = 0; i < n; i++)
            if (entries[i + j * n] != 0) {
                da_set_real_at(scales, j, entries[i + j * n]);
                da_set_real_at(order, j, (double)i + 1);
            }
    mm_set_factor(call, 0, scales);
    call->out[1] = order;
}

void mm_balance(const MMCall *call) {
    DArray *matrix = mm_arg_finite_square(call, 0);
    char job = mm_linalg_options(call, 1, MM_OPTION_NOPERM) ? 'S' : 'B';
    int n = (int)matrix->rows, low = 1, high = 0;
    double *scales = da_scratch(n, sizeof *scales);
    DArray *transformation = mm_identity_matrix(false, n, n);
    if (n > 0) {
        MM_LAPACK(matrix, dgebal, zgebal, job, n, MM_MATRIX(matrix), &low, &high, scales);
        LAPACKE_dgebak(LAPACK_COL_MAJOR, job, 'R', n, low, high, scales, n,
                       MM_MATRIX(transformation));
    }
    if (call->nargout == 3)
        give_scales_and_order(call, transformation);
    else if (call->nargout == 2)
        mm_set_factor(call, 0, transformation);
    mm_set_factor(call, call->nargout > 1 ? call->nargout - 1 : 0, matrix);
}
