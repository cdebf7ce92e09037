/* Applying a formula on numbers to every element of arrays that expand to one shape. */
#include "runtime/matlab/builtins/numerics/formula.h"

static DArray *real_doubles(const MMCall *call, int index) {
    mm_arg_real_array(call, index);
    return da_cast(mm_arg_float(call, index), DA_DOUBLE);
}

DaClass mm_result_class(const MMCall *call, int count) {
    for (int k = 0; k < count; k++)
        if (call->args[k]->cls == DA_SINGLE)
            return DA_SINGLE;
    return DA_DOUBLE;
}

DaShape mm_expand_together(const MMCall *call, int count, DArray **arrays) {
    DArray *model = arrays[0];
    for (int k = 1; k < count; k++)
        if (!da_same_shape(model, arrays[k]))
            model = mm_new_expanded(call, DA_LOGICAL, model, arrays[k]);
    for (int k = 0; k < count; k++) {
        arrays[k] = da_cast(arrays[k], DA_DOUBLE);
        if (!da_same_shape(arrays[k], model))
            arrays[k] =
                da_binary(DA_MINUS, arrays[k],
                          da_zeros(DA_DOUBLE, false, model->ndims, model->dims), DA_SPARE_RIGHT);
    }
    return da_shape(model);
}

DArray *mm_apply_unary(const MMCall *call, double (*function)(double)) {
    const DArray *operand = real_doubles(call, 0);
    DArray *result = da_new(DA_DOUBLE, false, operand->ndims, operand->dims);
    const double *in = operand->data;
    double *out = result->data;
    for (int64_t i = 0; i < result->numel; i++)
        out[i] = function(in[i]);
    return da_cast(result, mm_result_class(call, 1));
}

DArray *mm_apply_formula(const MMCall *call, int count, MMFormula *formula, int option) {
    DArray *arrays[MM_MAX_OPERANDS] = {real_doubles(call, 0)};
    for (int k = 1; k < count; k++)
        arrays[k] = real_doubles(call, k);
    DaShape shape = mm_expand_together(call, count, arrays);
    DArray *result = da_new(DA_DOUBLE, false, shape.ndims, shape.dims);
    for (int64_t i = 0; i < result->numel; i++) {
        double operands[MM_MAX_OPERANDS];
        bool has_nan = false;
        for (int k = 0; k < count; k++) {
            operands[k] = ((const double *)arrays[k]->data)[i];
            has_nan |= isnan(operands[k]);
        }
        ((double *)result->data)[i] = has_nan ? NAN : formula(operands, option);
    }
    return da_cast(result, mm_result_class(call, count));
}

void mm_require_within(const MMCall *call, int index, double low, double high) {
    const DArray *value = mm_arg_real_array(call, index);
    for (int64_t i = 0; i < value->numel; i++) {
        double x = da_real_at(value, i);
        if (x < low || x > high)
            mm_fail(call, "MATLAB:domainError", "argument %d must lie from %g to %g, but holds %g",
                    index + 1, low, high, x);
    }
}
