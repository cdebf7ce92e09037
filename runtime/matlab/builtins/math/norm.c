/* Norms of vectors and matrices, computed in double and free of needless overflow. */
#include "darray/lanes.h"
#include "darray/linalg.h"
#include "darray/small.h"
#include "runtime/matlab/builtins/math/operands.h"

static double vector_norm(const double *x, int64_t count, double p) {
    double sum = 0;
    if (count == 0)
        return 0;
    if (p == 2)
        return da_two_norm(x, count);
    if (p != 1 && p != 0)
        return da_scaled_norm(x, count, p);
    for (int64_t i = 0; i < count; i++)
        sum += p == 1 ? fabs(x[i]) : x[i] != 0;
    return sum;
}

/* The norm of each column, as a double row. The 2-norm of complex numbers is that of their parts.
 */
static DArray *column_norms(DArray *matrix, int64_t rows, int64_t cols, double p) {
    matrix = da_cast(matrix, DA_DOUBLE);
    if (matrix->is_complex && p != 2)
        matrix = da_unary(DA_ABS, matrix, DA_SPARE_NONE);
    int64_t parts = rows << matrix->is_complex;
    DArray *norms = da_new_matrix(DA_DOUBLE, 1, cols);
    for (int64_t j = 0; j < cols; j++)
        ((double *)norms->data)[j] =
            vector_norm((const double *)matrix->data + j * parts, parts, p);
    return norms;
}

static DArray *matrix_norm(const MMCall *call, DArray *matrix, double p) {
    if (p == 2)
        return da_scalar(da_spectral_norm(matrix));
    if (p != 1 && p != INFINITY)
        mm_fail(call, "MATLAB:norm:unknownNorm", "The only matrix norms are 1, 2, Inf and 'fro'.");
    if (p == INFINITY)
        matrix = da_transpose(matrix, false);
    return column_norms(column_norms(matrix, matrix->rows, matrix->cols, 1), matrix->cols, 1,
                        INFINITY);
}

static double arg_order(const MMCall *call) {
    if (call->nargin < 2 || mm_arg_is_blank(call, 1))
        return 2;
    if (mm_arg_is(call, 1, "inf") || mm_arg_is(call, 1, "-inf"))
        return mm_arg_is(call, 1, "inf") ? INFINITY : -INFINITY;
    if (da_is_text(call->args[1]))
        mm_fail(call, "MATLAB:norm:unknownNorm", "There is no norm '%s'.", mm_arg_text(call, 1));
    return mm_arg_real(call, 1);
}

void mm_norm(const MMCall *call) {
    DArray *value = mm_arg_float(call, 0), *norm;
    if (mm_arg_is(call, 1, "fro"))
        norm = column_norms(value, value->numel, 1, 2);
    else if (value->ndims > 2)
        mm_fail(call, "MATLAB:norm:inputMustBe2D", "The argument must be 2-D, not %s.",
                da_shape_text(value));
    else if (da_is_vector(value) || value->numel == 0)
        norm = column_norms(value, value->numel, 1, arg_order(call));
    else
        norm = matrix_norm(call, value, arg_order(call));
    call->out[0] = da_cast(norm, value->cls);
}

void mm_vecnorm(const MMCall *call) {
    DArray *value = mm_arg_float(call, 0);
    double p = arg_order(call);
    if (!(p > 0))
        mm_fail(call, "MATLAB:vecnorm:unknownNorm", "The order of the norm must be positive.");
    if (call->nargin < 3 && value->ndims == 2 && value->rows == 0 && value->cols == 0)
        value = da_column(value); /* as sum([]) is 0 */
    int dim = call->nargin > 2 ? mm_arg_dim(call, 2) : mm_default_dim(value);
    DArray *columns = da_lanes_to_columns(value, dim);
    DArray *norms = column_norms(columns, columns->rows, columns->cols, p);
    call->out[0] = da_columns_to_lanes(da_cast(norms, value->cls), value, dim);
}
