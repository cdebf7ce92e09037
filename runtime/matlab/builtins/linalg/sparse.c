/* The arguments and outputs of the sparse factorisations; see sparse.h. */
#include "runtime/matlab/builtins/linalg/sparse.h"

DArray *mm_arg_sparse_matrix(const MMCall *call, int index) {
    DArray *value = call->args[index];
    if (!da_is_sparse(value))
        return da_sparse_hooks->factoring->sparse_of(mm_arg_matrix(call, index));
    return da_is_mask(value) ? da_binary(DA_TIMES, value, da_scalar(1), DA_SPARE_NONE) : value;
}

DArray *mm_arg_sparse_square(const MMCall *call, int index) {
    DArray *matrix = mm_arg_sparse_matrix(call, index);
    mm_require_square(call, matrix);
    return matrix;
}

DArray *mm_sparse_order_matrix(const int64_t *order, int64_t count) {
    return mm_gather_rows(da_sparse_hooks->factoring->identity(count, count), order);
}

/* A vector, or the matrix that puts columns in this order. */
static DArray *column_order(const int64_t *order, int64_t count, bool as_vector) {
    return as_vector ? mm_order_vector(order, count)
                     : da_transpose(mm_sparse_order_matrix(order, count), false);
}

static DaSparseLuOptions read_lu_options(const MMCall *call, bool has_thresholds) {
    DaSparseLuOptions options = {call->nargout > 3, call->nargout > 4, -1, -1};
    const DArray *given = has_thresholds ? mm_arg_plain(call, 1) : da_empty();
    for (int64_t k = 0; k < given->numel; k++)
        if (k > 1 || !(da_real_at(given, k) >= 0 && da_real_at(given, k) <= 1))
            mm_fail(call, "MATLAB:lu:invalidThresh",
                    "There are at most two thresholds, from 0 to 1.");
    if (given->numel > 0)
        options.threshold = da_real_at(given, 0);
    if (given->numel > 1)
        options.diagonal_threshold = da_real_at(given, 1);
    return options;
}

void mm_sparse_lu(const MMCall *call) {
    const DaSparseFactoring *factoring = da_sparse_hooks->factoring;
    DArray *matrix = mm_arg_sparse_matrix(call, 0);
    bool has_thresholds = call->nargin > 1 && !da_is_text(call->args[1]);
    bool as_vector = mm_linalg_options(call, 1 + has_thresholds, MM_OPTION_FORM) & MM_OPTION_VECTOR;
    int64_t m = matrix->rows, n = matrix->cols, steps = m < n ? m : n;
    DaSparseFactors factors = factoring->lu(matrix, read_lu_options(call, has_thresholds));
    if (call->nargout < 2) {
        DArray *below =
            da_binary(DA_MINUS, factors.left, factoring->identity(m, steps), DA_SPARE_NONE);
        below = da_multiply(below, DA_AS_IS, factoring->identity(steps, n), DA_AS_IS);
        DArray *rest =
            da_multiply(factoring->identity(m, steps), DA_AS_IS, factors.right, DA_AS_IS);
        call->out[0] = da_binary(DA_PLUS, below, rest, DA_SPARE_NONE);
        return;
    }
    call->out[0] =
        call->nargout == 2 ? mm_scatter_rows(factors.left, factors.row_order) : factors.left;
    call->out[1] = factors.right;
    if (call->nargout > 2)
        call->out[2] = (as_vector ? mm_order_vector : mm_sparse_order_matrix)(factors.row_order, m);
    if (call->nargout > 3)
        call->out[3] = column_order(factors.col_order, n, as_vector);
    if (call->nargout > 4)
        call->out[4] = da_binary(DA_TIMES, factoring->identity(m, m),
                                 factors.scales ? factors.scales : da_scalar(1), DA_SPARE_NONE);
}

void mm_sparse_chol(const MMCall *call) {
    DArray *matrix = mm_arg_sparse_square(call, 0);
    unsigned options =
        mm_linalg_options(call, 1, MM_OPTION_UPPER | MM_OPTION_LOWER | MM_OPTION_FORM);
    DaSparseFactors factors =
        da_sparse_hooks->factoring->cholesky(matrix, options & MM_OPTION_LOWER, call->nargout == 3);
    mm_give_cholesky_flag(call, factors.left->cols);
    call->out[0] = options & MM_OPTION_LOWER ? factors.left : da_transpose(factors.left, true);
    if (call->nargout == 3)
        call->out[2] = column_order(factors.row_order, matrix->rows, options & MM_OPTION_VECTOR);
}

void mm_sparse_qr(const MMCall *call, bool has_sides, unsigned options) {
    const DaSparseFactoring *factoring = da_sparse_hooks->factoring;
    DArray *matrix = mm_arg_sparse_matrix(call, 0), *sides = NULL;
    int64_t m = matrix->rows, n = matrix->cols;
    if (call->nargout > 1)
        sides = has_sides ? mm_arg_sparse_matrix(call, 1) : factoring->identity(m, m);
    int64_t height = options & MM_OPTION_ECONOMY && n < m ? n : m;
    DaSparseFactors factors = factoring->qr(matrix, sides, height, call->nargout == 3);
    call->out[call->nargout > 1] = factors.right;
    if (has_sides)
        call->out[0] =
            da_is_sparse(call->args[1]) ? factors.left : da_sparse_hooks->full(factors.left);
    else if (sides)
        call->out[0] = da_transpose(factors.left, true);
    if (call->nargout == 3)
        call->out[2] =
            column_order(factors.col_order, n, options & (MM_OPTION_ZERO | MM_OPTION_VECTOR));
}
