/* Covariances of columns, as one product of the centred data with itself. */
#include "darray/lanes.h"
#include "darray/linalg.h"
#include "darray/reduce.h"
#include "darray/truth.h"
#include "runtime/matlab/builtins/data/reduction.h"
#include "runtime/matlab/builtins/math/operands.h"

static DArray *combine(DaBinaryOp op, DArray *left, DArray *right) {
    return da_binary(op, left, right, DA_SPARE_NONE);
}

/* The first `count` arguments, with a column for each variable. */
static DArray *observations(const MMCall *call, int count) {
    DArray *first = mm_arg_float(call, 0);
    if (count == 2) {
        DArray *columns[] = {da_column(first), da_column(mm_arg_float(call, 1))};
        if (columns[0]->numel != columns[1]->numel)
            mm_fail(call, "MATLAB:cov:XYlengthMismatch", "the two variables differ in length");
        return da_concat(1, 2, columns);
    }
    if (first->ndims > 2)
        mm_fail(call, "MATLAB:cov:InputDim", "the data must be 2-D, not %s", da_shape_text(first));
    return first->rows == 1 || (first->rows == 0 && first->cols == 0) ? da_column(first) : first;
}

static DArray *covariances(DArray *data, bool is_sample) {
    double count = (double)data->rows;
    DArray *means = combine(DA_RDIVIDE, da_fold(DA_SUM, data, 0), da_scalar(count));
    DArray *gaps = combine(DA_MINUS, data, means);
    return combine(DA_RDIVIDE, da_multiply(gaps, DA_CONJUGATED, gaps, DA_AS_IS),
                   da_scalar(is_sample && count > 1 ? count - 1 : count));
}

/* Each pair of columns uses the rows that neither is missing from, so it has means of its own. */
static DArray *partial_covariances(DArray *data, DArray *missing, bool is_sample) {
    DArray *present = da_cast(da_unary(DA_NOT, missing, DA_SPARE_NONE), data->cls);
    DArray *means = combine(DA_RDIVIDE, da_fold(DA_SUM, mm_replace_where(data, missing, 0), 0),
                            da_fold(DA_SUM, present, 0));
    DArray *gaps = mm_replace_where(combine(DA_MINUS, data, means), missing, 0);
    DArray *counts = da_multiply(present, DA_CONJUGATED, present, DA_AS_IS);
    DArray *sums = da_multiply(gaps, DA_CONJUGATED, present, DA_AS_IS);
    DArray *drift = combine(DA_RDIVIDE, combine(DA_TIMES, sums, da_transpose(sums, true)), counts);
    if (is_sample)
        counts = combine(DA_MINUS, counts, combine(DA_GT, counts, da_scalar(1)));
    DArray *products = da_multiply(gaps, DA_CONJUGATED, gaps, DA_AS_IS);
    return combine(DA_RDIVIDE, combine(DA_MINUS, products, drift), counts);
}

static bool is_weight(const DArray *value) {
    return da_is_plain(value) && value->numel == 1 && !value->is_complex &&
           (da_real_at(value, 0) == 0 || da_real_at(value, 0) == 1);
}

void mm_cov(const MMCall *call) {
    int last = call->nargin - 1;
    bool omits_rows = mm_arg_is(call, last, "omitrows");
    bool omits_pairs = mm_arg_is(call, last, "partialrows");
    if (last > 0 && (omits_rows || omits_pairs || mm_arg_is(call, last, "includenan") ||
                     mm_arg_is(call, last, "includemissing")))
        last--;
    if (last > 0 && da_is_text(call->args[last]))
        mm_refuse_option(call, last);
    bool has_weight = last > 0 && is_weight(call->args[last]);
    if (last - has_weight > 1)
        mm_fail(call, "MATLAB:cov:notScalarFlag", "the weight must be 0 or 1");
    bool is_sample = !has_weight || da_real_at(call->args[last], 0) == 0;
    DArray *data = observations(call, last + 1 - has_weight);
    DArray *missing = omits_rows || omits_pairs ? mm_nan_mask(data) : NULL;
    if (missing && omits_rows)
        missing = combine(DA_OR, missing, da_any(missing, 1));
    call->out[0] =
        missing ? partial_covariances(data, missing, is_sample) : covariances(data, is_sample);
}
