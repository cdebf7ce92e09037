/* Questions about storage and structure, for full and sparse matrices alike. They go through the
 * hooks, so a program that only asks them links no sparse matrices. */
#include <math.h>
#include <string.h>

#include "darray/equal.h"
#include "darray/lanes.h"
#include "darray/sparse/hooks.h"
#include "darray/truth.h"
#include "runtime/matlab/builtins/builtin.h"

void mm_builtin_issparse(const MMCall *call) {
    call->out[0] = da_bool(da_is_sparse(call->args[0]));
}

void mm_builtin_full(const MMCall *call) {
    call->out[0] = da_full(call->args[0]);
}

void mm_builtin_nonzeros(const MMCall *call) {
    if (da_is_sparse(call->args[0])) {
        call->out[0] = da_sparse_hooks->parts(call->args[0]).values;
        return;
    }
    DArray *column = da_column(mm_arg_plain(call, 0));
    call->out[0] = da_column(da_index(column, 1, &(DaSubscript){.value = da_nonzero(column)}));
}

void mm_builtin_nzmax(const MMCall *call) {
    const DArray *value = call->args[0];
    int64_t count = da_is_sparse(value) ? da_sparse_hooks->parts(value).count : value->numel;
    call->out[0] = da_scalar((double)(da_is_sparse(value) && count == 0 ? 1 : count));
}

static DArray *matrix_argument(const MMCall *call) {
    DArray *matrix = da_is_sparse(call->args[0]) ? call->args[0] : mm_arg_plain(call, 0);
    if (matrix->ndims > 2)
        mm_fail(call, "MATLAB:inputMustBe2D", "the argument must be a matrix, not %s",
                da_shape_text(matrix));
    return matrix;
}

/* How far below and above the diagonal there are elements that are not zero. */
typedef struct Band {
    int64_t lower, upper;
} Band;

static void widen(Band *band, int64_t row, int64_t col) {
    band->lower = row - col > band->lower ? row - col : band->lower;
    band->upper = col - row > band->upper ? col - row : band->upper;
}

static Band band_of(DArray *matrix) {
    Band band = {0, 0};
    if (da_is_sparse(matrix)) {
        DaSparse parts = da_sparse_hooks->parts(matrix);
        for (int64_t col = 0; col < parts.cols; col++)
            for (int64_t entry = parts.starts[col]; entry < parts.starts[col + 1]; entry++)
                widen(&band, parts.row_of[entry], col);
        return band;
    }
    const uint8_t *is_nonzero = da_nonzero(matrix)->data;
    for (int64_t col = 0; col < matrix->cols; col++)
        for (int64_t row = 0; row < matrix->rows; row++)
            if (*is_nonzero++)
                widen(&band, row, col);
    return band;
}

void mm_builtin_bandwidth(const MMCall *call) {
    bool is_upper = mm_arg_is(call, 1, "upper");
    if (call->nargin > 1 && (call->nargout > 1 || !(is_upper || mm_arg_is(call, 1, "lower"))))
        mm_fail(call, "MATLAB:bandwidth:unknownOption",
                "the option must be 'lower' or 'upper', and gives one output");
    Band band = band_of(matrix_argument(call));
    call->out[0] = da_scalar((double)(is_upper ? band.upper : band.lower));
    if (call->nargout > 1)
        call->out[1] = da_scalar((double)band.upper);
}

static bool is_within(const MMCall *call, int64_t lower, int64_t upper) {
    if (call->args[0]->ndims > 2)
        return false;
    Band band = band_of(matrix_argument(call));
    return band.lower <= lower && band.upper <= upper;
}

/* The variant has 1 if the lower triangle may be filled, and 2 if the upper may. */
void mm_builtin_has_triangles(const MMCall *call) {
    int allowed = call->function->variant;
    call->out[0] =
        da_bool(is_within(call, allowed & 1 ? INT64_MAX : 0, allowed & 2 ? INT64_MAX : 0));
}

void mm_builtin_isbanded(const MMCall *call) {
    int64_t lower = mm_arg_integer(call, 1), upper = mm_arg_integer(call, 2);
    if (lower < 0 || upper < 0)
        mm_fail(call, "MATLAB:isbanded:invalidBandwidth", "a bandwidth must not be negative");
    call->out[0] = da_bool(is_within(call, lower, upper));
}

static double largest_row_sum(DArray *matrix) {
    DArray *sizes = da_unary(DA_ABS, matrix, DA_SPARE_NONE);
    DaSparse parts = {.values = sizes, .count = sizes->numel};
    if (da_is_sparse(sizes))
        parts = da_sparse_hooks->parts(sizes);
    double *sums = da_scratch(sizes->rows, sizeof *sums), largest = 0;
    memset(sums, 0, sizes->rows * sizeof *sums);
    for (int64_t k = 0; k < parts.count; k++) {
        double *sum = &sums[parts.row_of ? parts.row_of[k] : k % sizes->rows];
        *sum += da_real_at(parts.values, k);
        largest = isnan(*sum) || *sum > largest ? *sum : largest;
    }
    return largest;
}

/* The variant is 1 to conjugate. */
void mm_builtin_issymmetric(const MMCall *call) {
    bool is_skew = mm_arg_is(call, 1, "skew");
    bool has_tolerance = call->nargin > 1 && call->args[1]->cls == DA_DOUBLE;
    if (call->nargin > 1 && !is_skew && !has_tolerance && !mm_arg_is(call, 1, "nonskew"))
        mm_fail(call, "MATLAB:issymmetric:inputFlag", "the option must be 'skew' or 'nonskew'");
    if (call->args[0]->ndims > 2 || call->args[0]->rows != call->args[0]->cols) {
        call->out[0] = da_bool(false);
        return;
    }
    DArray *matrix = matrix_argument(call);
    DArray *mirrored = da_transpose(matrix, call->function->variant);
    if (is_skew)
        mirrored = da_unary(DA_UMINUS, mirrored, DA_SPARE_NONE);
    bool is_equal = da_equal(matrix, mirrored, false);
    if (has_tolerance && !is_equal) /* Octave's form */
        is_equal = largest_row_sum(da_binary(DA_MINUS, matrix, mirrored, DA_SPARE_NONE)) <=
                   mm_arg_real(call, 1) * largest_row_sum(matrix);
    call->out[0] = da_bool(is_equal);
}
