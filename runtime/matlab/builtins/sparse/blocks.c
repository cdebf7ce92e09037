/* Sparse matrices made of copies of others: kron, blkdiag, repmat and circshift. */
#include <math.h>

#include "darray/lanes.h"
#include "runtime/matlab/builtins/sparse/twins.h"

static const DaSparse *read_matrices(const MMCall *call) {
    for (int k = 0; k < call->nargin; k++)
        if (!da_is_sparse(call->args[k]))
            mm_arg_plain(call, k);
    return da_sparse_alike(call->nargin, call->args);
}

static DArray *kron(const DaSparse *a, const DaSparse *b) {
    /* Element (j, i) is the product of entry i of a and entry j of b. */
    const DArray *products =
        da_binary(DA_TIMES, da_transpose(a->values, false), b->values, DA_SPARE_NONE);
    DaSparseBuilder builder = da_sparse_begin(products, da_size_times(a->rows, b->rows),
                                              da_size_times(a->cols, b->cols), products->numel);
    for (int64_t col = 0; col < builder.parts.cols; da_sparse_go_to(&builder, ++col)) {
        int64_t a_col = col / b->cols, b_col = col % b->cols;
        for (int64_t i = a->starts[a_col]; i < a->starts[a_col + 1]; i++)
            for (int64_t j = b->starts[b_col]; j < b->starts[b_col + 1]; j++)
                da_sparse_add(&builder, a->row_of[i] * b->rows + b->row_of[j], products,
                              j + i * b->count);
    }
    return da_sparse_end(&builder);
}

void mm_sparse_kron(const MMCall *call) {
    const DaSparse *factors = read_matrices(call);
    DaSparse product = factors[0];
    for (int k = 1; k < call->nargin; k++) {
        call->out[0] = kron(&product, &factors[k]);
        product = da_sparse_parts(call->out[0]);
    }
}

void mm_sparse_blkdiag(const MMCall *call) {
    const DaSparse *blocks = read_matrices(call);
    int64_t rows = 0, cols = 0, count = 0;
    for (int k = 0; k < call->nargin; k++) {
        rows += rows <= DA_MAX_NUMEL ? blocks[k].rows : 0;
        cols += blocks[k].cols;
        count += blocks[k].count;
    }
    DaSparseBuilder builder = da_sparse_begin(blocks[0].values, rows, cols, count);
    for (int64_t k = 0, top = 0; k < call->nargin; top += blocks[k++].rows) {
        for (int64_t col = 0; col < blocks[k].cols; col++) {
            da_sparse_add_column(&builder, &blocks[k], col, top);
            da_sparse_go_to(&builder, builder.col + 1);
        }
    }
    call->out[0] = da_sparse_end(&builder);
}

void mm_sparse_repmat(const MMCall *call) {
    DaShape times = mm_arg_shape(call, 1, call->nargin);
    da_require_two_dims(times.ndims, times.dims);
    call->out[0] = da_sparse_repeat(call->args[0], times.dims[0], times.dims[1]);
}

static DArray *shift_along(const MMCall *call, DArray *matrix, int dim, double shift) {
    if (!isfinite(shift) || shift != floor(shift))
        mm_fail(call, "MATLAB:NonIntegerInput", "the shifts must be whole numbers");
    int64_t length = da_dim(matrix, dim);
    if (matrix->numel == 0 || length == 1)
        return matrix;
    int64_t wrapped = ((int64_t)fmod(shift, (double)length) + length) % length;
    DArray *pieces[] = {da_slice(matrix, dim, length - wrapped, 1, wrapped),
                        da_slice(matrix, dim, 0, 1, length - wrapped)};
    return da_concat(dim, 2, pieces);
}

void mm_sparse_circshift(const MMCall *call) {
    DArray *matrix = call->args[0];
    const DArray *shifts = mm_arg_plain(call, 1);
    if (call->nargin == 3 || shifts->numel <= 1 || shifts->is_complex) {
        int dim = call->nargin == 3 ? mm_arg_dim(call, 2) : mm_default_dim(matrix);
        matrix = shift_along(call, matrix, dim, mm_arg_real(call, 1));
    } else {
        for (int dim = 0; dim < 2; dim++)
            matrix = shift_along(call, matrix, dim, da_real_at(shifts, dim));
    }
    call->out[0] = matrix;
}
