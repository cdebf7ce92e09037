/* Sums, products and differences. Sums and products of integers are in double unless 'native' is
 * asked for; their running forms and differences keep an integer class. */
#include "darray/kernel.h"
#include "darray/reduce.h"
#include "runtime/matlab/builtins/data/reduction.h"

/* The values, with the fold's identity in place of any NaN that is to be omitted. */
static DArray *operands(const MMReduction *reduction, DaFold fold) {
    DArray *omitted = reduction->nan_flag == MM_OMIT_NAN ? mm_nan_mask(reduction->value) : NULL;
    return mm_replace_where(reduction->value, omitted, fold == DA_SUM ? 0 : 1);
}

static void total(const MMCall *call, DaFold fold) {
    MMReduction reduction = mm_read_total(call, 1, MM_SEVERAL_DIMS | MM_NAN_FLAG | MM_OUT_TYPE);
    DArray *value = operands(&reduction, fold);
    if (reduction.out_type == MM_OUT_NATIVE ||
        (reduction.out_type == MM_OUT_DEFAULT && da_is_float(value)))
        call->out[0] = da_fold(fold, value, reduction.dim);
    else if (fold == DA_SUM)
        call->out[0] = da_sum_in_double(value, reduction.dim);
    else
        call->out[0] = da_fold(fold, da_cast(value, DA_DOUBLE), reduction.dim);
}

void mm_sum(const MMCall *call) {
    total(call, DA_SUM);
}

void mm_prod(const MMCall *call) {
    total(call, DA_PRODUCT);
}

static DArray *as_numeric(DArray *value) {
    return da_is_numeric(value) ? value : da_cast(value, DA_DOUBLE);
}

static void running_total(const MMCall *call, DaFold fold) {
    MMReduction reduction = mm_read_reduction(call, 1, MM_NAN_FLAG | MM_DIRECTION);
    DArray *value = as_numeric(operands(&reduction, fold));
    int dim = reduction.dim;
    call->out[0] = reduction.is_reversed ? da_flip(da_scan(fold, da_flip(value, dim), dim), dim)
                                         : da_scan(fold, value, dim);
}

void mm_cumsum(const MMCall *call) {
    running_total(call, DA_SUM);
}

void mm_cumprod(const MMCall *call) {
    running_total(call, DA_PRODUCT);
}

/* Loops take these of short vectors, where two slices would cost more than the arithmetic. */
DA_VECTORISED static DArray *differences_of_vector(const DArray *vector, int dim) {
    DArray *result = da_new_along(DA_DOUBLE, false, vector, dim, vector->numel - 1);
    const double *restrict in = vector->data;
    double *restrict out = result->data;
    for (int64_t k = 0; k < result->numel; k++)
        out[k] = in[k + 1] - in[k];
    return result;
}

static DArray *differences(DArray *value, int dim) {
    int64_t count = da_dim(value, dim) - 1;
    if (count < 1)
        return da_new_along(value->cls, false, value, dim, 0);
    if (value->cls == DA_DOUBLE && !value->is_complex && value->numel == count + 1)
        return differences_of_vector(value, dim);
    return da_binary(DA_MINUS, da_slice(value, dim, 1, 1, count), da_slice(value, dim, 0, 1, count),
                     DA_SPARE_NONE);
}

void mm_diff(const MMCall *call) {
    DArray *value = as_numeric(mm_arg_plain(call, 0));
    int64_t order = call->nargin > 1 && call->args[1]->numel > 0 ? mm_arg_integer(call, 1) : 1;
    if (order < 0)
        mm_fail(call, "MATLAB:diff:differenceOrderMustBePositiveInteger",
                "the order must not be negative");
    bool has_dim = call->nargin > 2;
    size_t mark = da_mark();
    /* With no dimension given, a high order goes on to the next when one is used up. */
    for (int64_t pass = 0; pass < order; pass++) {
        int dim = has_dim ? mm_arg_dim(call, 2) : mm_default_dim(value);
        if (!has_dim && value->numel == 1)
            value = da_new_matrix(value->cls, 0, 0);
        if (da_dim(value, dim) == 0)
            break;
        value = da_drain_keeping(mark, differences(value, dim));
    }
    call->out[0] = value;
}
