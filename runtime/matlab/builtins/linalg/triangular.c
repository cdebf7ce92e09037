/* The triangular factorisations of a full matrix: lu, chol and ldl, and rcond, which uses them. */
#include <math.h>

#include "runtime/matlab/builtins/linalg/sparse.h"

static DArray *unit_lower(DArray *matrix) {
    mm_keep_lower(matrix, -1);
    for (int64_t i = 0; i < matrix->cols; i++)
        da_set_real_at(matrix, i + i * matrix->rows, 1);
    return matrix;
}

void mm_lu(const MMCall *call) {
    if (da_is_sparse(call->args[0])) {
        mm_sparse_lu(call);
        return;
    }
    DArray *matrix = mm_arg_matrix(call, 0);
    if (call->nargout > 3)
        mm_fail(call, "MATLAB:maxlhs", "More than three outputs need a sparse matrix.");
    unsigned options = mm_linalg_options(call, 1, MM_OPTION_FORM);
    int m = (int)matrix->rows, n = (int)matrix->cols, steps = m < n ? m : n;
    int *swaps = da_scratch(steps, sizeof *swaps);
    MM_LAPACK(matrix, dgetrf, zgetrf, m, n, MM_MATRIX(matrix), swaps);
    if (call->nargout < 2) {
        mm_set_factor(call, 0, matrix);
        return;
    }
    const int64_t *order = mm_order_of_swaps(m, swaps, steps);
    DArray *lower = unit_lower(mm_corner(da_copy(matrix), m, steps));
    mm_set_factor(call, 0, call->nargout == 2 ? mm_scatter_rows(lower, order) : lower);
    mm_set_factor(call, 1, mm_keep_upper(mm_corner(matrix, steps, n), 0));
    if (call->nargout == 3 && options & MM_OPTION_VECTOR)
        call->out[2] = mm_order_vector(order, m);
    else if (call->nargout == 3)
        mm_set_factor(call, 2, mm_order_matrix(order, m));
}

/* The order of the leading block whose diagonal is real and positive. */
static int positive_diagonal_length(const DArray *matrix, int limit) {
    for (int i = 0; i < limit; i++) {
        int64_t index = i + i * matrix->rows;
        if (!(da_real_at(matrix, index) > 0) || da_imag_at(matrix, index) != 0)
            return i;
    }
    return limit;
}

void mm_chol(const MMCall *call) {
    if (da_is_sparse(call->args[0])) {
        mm_sparse_chol(call);
        return;
    }
    DArray *matrix = mm_arg_square(call, 0);
    if (call->nargout > 2)
        mm_fail(call, "MATLAB:maxlhs", "A third output needs a sparse matrix.");
    bool is_lower = mm_linalg_options(call, 1, MM_OPTION_UPPER | MM_OPTION_LOWER) & MM_OPTION_LOWER;
    int n = (int)matrix->rows, done = positive_diagonal_length(matrix, n);
    int status = MM_LAPACK(matrix, dpotrf, zpotrf, is_lower ? 'L' : 'U', done, MM_MATRIX(matrix));
    done =
        positive_diagonal_length(matrix, status > 0 ? status - 1 : done); /* OpenBLAS lets NaN by */
    mm_give_cholesky_flag(call, done);
    DArray *factor = mm_corner(matrix, done, done);
    mm_set_factor(call, 0, is_lower ? mm_keep_lower(factor, 0) : mm_keep_upper(factor, 0));
}

/* D, from the diagonal that LAPACK leaves in the factor and the one below it. */
static DArray *block_diagonal(const DArray *factored, const DArray *below) {
    int64_t n = factored->rows;
    DArray *blocks = mm_zero_matrix(factored->is_complex, n, n);
    DArray *above = da_unary(DA_CONJ, da_copy(below), DA_SPARE_NONE);
    above = below->is_complex ? da_to_complex(above) : above;
    for (int64_t i = 0; i < n; i++) {
        da_set_real_at(blocks, i + i * n, da_real_at(factored, i + i * n));
        if (i + 1 < n) {
            da_copy_elements(blocks, i + 1 + i * n, below, i, 1);
            da_copy_elements(blocks, i + (i + 1) * n, above, i, 1);
        }
    }
    return blocks;
}

void mm_ldl(const MMCall *call) {
    DArray *matrix = mm_arg_square(call, 0);
    unsigned options =
        mm_linalg_options(call, 1, MM_OPTION_FORM | MM_OPTION_UPPER | MM_OPTION_LOWER);
    bool is_upper = options & MM_OPTION_UPPER;
    if (is_upper)
        matrix = da_working_copy(da_transpose(matrix, true), matrix->is_complex);
    int n = (int)matrix->rows, *swaps = da_scratch(n, sizeof *swaps);
    DArray *below = mm_zero_matrix(matrix->is_complex, n, 1);
    int status = n == 0 ? 0
                        : MM_LAPACK(matrix, dsytrf_rk, zhetrf_rk, 'L', n, MM_MATRIX(matrix),
                                    below->data, swaps);
    mm_lapack_check(call, status > 0 ? 0 : status); /* a singular D is still a result */
    mm_set_factor(call, 1, block_diagonal(matrix, below));
    const int64_t *order = mm_order_of_swaps(n, swaps, n);
    DArray *lower =
        call->nargout < 3 ? mm_scatter_rows(unit_lower(matrix), order) : unit_lower(matrix);
    mm_set_factor(call, 0, is_upper ? da_transpose(lower, true) : lower);
    if (call->nargout == 3 && options & MM_OPTION_VECTOR)
        call->out[2] = mm_order_vector(order, n);
    else if (call->nargout == 3)
        mm_set_factor(call, 2, da_transpose(mm_order_matrix(order, n), false));
    for (int k = 0; da_is_sparse(call->args[0]) && (k == 0 || k < call->nargout); k++)
        if (k < 2 || !(options & MM_OPTION_VECTOR))
            call->out[k] = da_sparse_hooks->factoring->sparse_of(call->out[k]);
}

void mm_rcond(const MMCall *call) {
    DArray *matrix = mm_arg_square(call, 0);
    double reciprocal = INFINITY;
    if (matrix->numel > 0) {
        DaFactors factors = da_factor(matrix);
        reciprocal = da_reciprocal_condition(&factors, matrix);
    }
    mm_set_factor(call, 0, da_scalar(reciprocal));
}
