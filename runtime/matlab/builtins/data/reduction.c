/* Reading the arguments of reductions. After this, every one of them works along one dimension. */
#include "runtime/matlab/builtins/data/reduction.h"

#include <math.h>

#include "darray/kernel.h"
#include "darray/strings.h"

void mm_refuse_option(const MMCall *call, int index) {
    if (da_is_text(call->args[index]))
        mm_fail(call, "MATLAB:unknownOption", "the option '%s' is not supported here",
                mm_arg_text(call, index));
    mm_fail(call, "MATLAB:unknownOption", "argument %d must be the name of an option", index + 1);
}

bool mm_read_comparison(const MMCall *call, int index, DaComparison *comparison) {
    if (!mm_arg_is(call, index, "ComparisonMethod"))
        return false;
    if (mm_arg_is(call, index + 1, "real"))
        *comparison = DA_BY_REAL;
    else if (mm_arg_is(call, index + 1, "abs"))
        *comparison = DA_BY_MAGNITUDE;
    else if (!mm_arg_is(call, index + 1, "auto"))
        mm_fail(call, "MATLAB:unknownOption", "ComparisonMethod must be 'auto', 'real' or 'abs'");
    return true;
}

static bool read_word(const MMCall *call, int index, unsigned accepts, MMReduction *reduction) {
    bool nan = accepts & MM_NAN_FLAG, type = accepts & MM_OUT_TYPE, way = accepts & MM_DIRECTION;
    if (nan && (mm_arg_is(call, index, "omitnan") || mm_arg_is(call, index, "omitmissing")))
        reduction->nan_flag = MM_OMIT_NAN;
    else if (nan &&
             (mm_arg_is(call, index, "includenan") || mm_arg_is(call, index, "includemissing")))
        reduction->nan_flag = MM_INCLUDE_NAN;
    else if (type && mm_arg_is(call, index, "default"))
        reduction->out_type = MM_OUT_DEFAULT;
    else if (type && mm_arg_is(call, index, "double"))
        reduction->out_type = MM_OUT_DOUBLE;
    else if (type && mm_arg_is(call, index, "native"))
        reduction->out_type = MM_OUT_NATIVE;
    else if (way && mm_arg_is(call, index, "forward"))
        reduction->is_reversed = false;
    else if (way && mm_arg_is(call, index, "reverse"))
        reduction->is_reversed = true;
    else if (accepts & MM_PLACES && mm_arg_is(call, index, "linear"))
        reduction->wants_linear = true;
    else
        return false;
    return true;
}

/* Dimensions past the last that any array has are all 1, and are left out. */
static uint32_t read_dim_set(const MMCall *call, int index) {
    const DArray *dims = mm_arg_plain(call, index);
    uint32_t set = 0;
    for (int64_t k = 0; k < dims->numel; k++) {
        double dim = da_real_at(dims, k);
        uint32_t bit = dim >= 1 && dim <= DA_MAX_DIMS ? 1U << ((int)dim - 1) : 0;
        if (dims->is_complex || dim < 1 || dim != floor(dim) || set & bit)
            mm_fail(call, "MATLAB:getdimarg:invalidDim",
                    "the dimensions must be distinct positive whole numbers");
        set |= bit;
    }
    return set;
}

DArray *mm_merge_dims(const MMReduction *reduction, DArray *array) {
    if (!reduction->merged || reduction->dim >= array->ndims)
        return array;
    DaShape shape = da_shape(array);
    int order[DA_MAX_DIMS], count = 0;
    for (int k = 0; k <= reduction->dim; k++)
        order[count++] = k;
    for (int k = reduction->dim + 1; k < array->ndims; k++)
        if (reduction->merged >> k & 1) {
            order[count++] = k;
            shape.dims[reduction->dim] *= shape.dims[k];
            shape.dims[k] = 1;
        }
    for (int k = reduction->dim + 1; k < array->ndims; k++)
        if (!(reduction->merged >> k & 1))
            order[count++] = k;
    return da_reshape(da_permute(array, count, order), shape.ndims, shape.dims);
}

static bool read_dims(const MMCall *call, int index, unsigned accepts, MMReduction *reduction) {
    const DArray *given = call->args[index];
    if (accepts & MM_SEVERAL_DIMS && mm_arg_is(call, index, "all"))
        reduction->merged = UINT32_MAX;
    else if (da_is_text(given))
        return false;
    else if (accepts & MM_SEVERAL_DIMS && given->numel > 1)
        reduction->merged = read_dim_set(call, index);
    else
        reduction->dim = mm_arg_dim(call, index);
    if (reduction->merged)
        reduction->dim = __builtin_ctz(reduction->merged);
    return true;
}

MMReduction mm_read_reduction(const MMCall *call, int first, unsigned accepts) {
    MMReduction reduction = {.value = mm_arg_plain(call, 0), .dim = DA_MAX_DIMS};
    reduction.has_dim = first < call->nargin && read_dims(call, first, accepts, &reduction);
    if (!reduction.has_dim)
        reduction.dim = mm_default_dim(reduction.value);
    for (int index = first + reduction.has_dim; index < call->nargin; index++) {
        if (accepts & MM_PLACES && mm_read_comparison(call, index, &reduction.comparison))
            index++;
        else if (!read_word(call, index, accepts, &reduction))
            mm_refuse_option(call, index);
    }
    reduction.value = mm_merge_dims(&reduction, reduction.value);
    return reduction;
}

MMReduction mm_read_total(const MMCall *call, int first, unsigned accepts) {
    MMReduction reduction = mm_read_reduction(call, first, accepts);
    const DArray *value = reduction.value;
    if (!reduction.has_dim && value->ndims == 2 && value->rows == 0 && value->cols == 0)
        reduction.value = da_column(reduction.value);
    return reduction;
}

DArray *mm_nan_mask(DArray *value) {
    for (int64_t k = 0; value->cls == DA_STRING && k < value->numel; k++)
        if (da_is_missing(da_slots(value)[k]))
            return da_missing_mask(value);
    if (!da_is_float(value) || !da_any_nan(value))
        return NULL;
    return da_unary(DA_ISNAN, value, DA_SPARE_NONE);
}

DArray *mm_replace_where(DArray *value, DArray *mask, double number) {
    if (!mask)
        return value;
    DArray *copy = da_copy(value), *replacement = da_new_like(value, 2, (int64_t[]){1, 1});
    da_set_real_at(replacement, 0, number);
    const uint8_t *is_chosen = mask->data;
    for (int64_t k = 0; k < copy->numel; k++)
        if (is_chosen[k])
            da_copy_elements(copy, k, replacement, 0, 1);
    return copy;
}
