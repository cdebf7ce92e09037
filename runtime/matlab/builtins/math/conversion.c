/* Conversions between classes: by value, by bytes, and into complex numbers. */
#include <string.h>

#include "runtime/matlab/builtins/entries.h"
#include "runtime/matlab/builtins/math/operands.h"

static DArray *convert(const MMCall *call, DArray *value, DaClass cls) {
    if (value->cls != DA_STRING || cls != DA_DOUBLE)
        return da_cast(value, cls);
    DArray *number = NULL;
    mm_builtin_str2double(&(MMCall){
        .function = call->function, .nargin = 1, .nargout = 1, .args = &value, .out = &number});
    return number;
}

void mm_convert(const MMCall *call) {
    call->out[0] = convert(call, call->args[0], call->function->variant);
}

/* The class that argument 2 names, or that follows 'like'. */
static DaClass target_class(const MMCall *call) {
    DaClass cls;
    if (call->nargin == 3 && !mm_arg_is(call, 1, "like"))
        mm_fail(call, "MATLAB:cast:invalidOption",
                "With three arguments, the second must be 'like'.");
    if (call->nargin == 3)
        return mm_arg_plain(call, 2)->cls;
    if (!da_class_from_name(mm_arg_text(call, 1), &cls) || cls > DA_CHAR)
        mm_fail(call, "MATLAB:cast:UnsupportedClass",
                "'%s' is not a numeric class, logical or char.", mm_arg_text(call, 1));
    return cls;
}

void mm_cast(const MMCall *call) {
    DaClass cls = target_class(call);
    DArray *result = convert(call, cls == DA_CHAR ? da_chars(call->args[0]) : call->args[0], cls);
    call->out[0] = call->nargin == 3 && call->args[2]->is_complex ? da_to_complex(result) : result;
}

void mm_typecast(const MMCall *call) {
    DArray *value = mm_arg_plain(call, 0);
    bool is_blank = value->ndims == 2 && value->rows == 0 && value->cols == 0;
    if (!da_is_vector(value) && !is_blank)
        mm_fail(call, "MATLAB:typecastFirstArgMustBeVector",
                "The first argument must be a vector, not %s.", da_shape_text(value));
    DArray *model = da_new(target_class(call), call->nargin == 3 && call->args[2]->is_complex, 2,
                           (int64_t[]){0, 0});
    size_t bytes = (size_t)value->numel * da_element_size(value), size = da_element_size(model);
    if (bytes % size != 0)
        mm_fail(call, "MATLAB:typecastNotEnoughInputElements",
                "%zu bytes do not make a whole number of %s elements.", bytes, da_class_of(model));
    int64_t dims[2] = {!is_blank, !is_blank};
    dims[value->rows == 1] = (int64_t)(bytes / size);
    DArray *result = da_new(model->cls, model->is_complex, 2, dims);
    memcpy(result->data, value->data, bytes);
    for (size_t i = 0; result->cls == DA_LOGICAL && i < bytes; i++)
        ((uint8_t *)result->data)[i] = ((const uint8_t *)value->data)[i] != 0;
    call->out[0] = result;
}

/* Inlined for each size, so that the copy is one move. */
__attribute__((always_inline)) static inline void interleave(DArray *result, const DArray *real,
                                                             const DArray *imag, size_t size) {
    char *out = result->data;
    const char *x = real->data, *y = imag->data;
    size_t x_step = real->numel == 1 ? 0 : size, y_step = imag->numel == 1 ? 0 : size;
    for (size_t i = 0, count = (size_t)result->numel; i < count; i++) {
        memcpy(out + 2 * i * size, x + i * x_step, size);
        memcpy(out + (2 * i + 1) * size, y + i * y_step, size);
    }
}

void mm_make_complex(const MMCall *call) {
    if (call->nargin == 1) {
        call->out[0] = da_to_complex(mm_arg_plain(call, 0));
        return;
    }
    DArray *real = mm_arg_real_array(call, 0), *imag = mm_arg_real_array(call, 1);
    if (real->numel != 1 && imag->numel != 1 && !da_same_shape(real, imag))
        mm_fail(call, "MATLAB:complex:inputSizeMismatch",
                "The parts must be the same size, or scalar (%s and %s).", da_shape_text(real),
                da_shape_text(imag));
    DaClass cls = da_arithmetic_class("complex", real, imag);
    const DArray *model = real->numel == 1 ? imag : real;
    DArray *result = da_new(cls, true, model->ndims, model->dims);
    real = da_cast(real, cls);
    imag = da_cast(imag, cls);
    if (cls == DA_DOUBLE)
        interleave(result, real, imag, sizeof(double));
    else
        interleave(result, real, imag, da_element_size(real));
    call->out[0] = result;
}
