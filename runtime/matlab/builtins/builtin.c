/* The argument readers. Each checks that its argument exists, so a built-in may read optional ones
 * without a test of its own. */
#include "runtime/matlab/builtins/builtin.h"
#include "darray/sparse/sparse.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <strings.h>

void mm_fail(const MMCall *call, const char *identifier, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    da_fail(identifier, "%s: %s", call->function->name, message);
}

void mm_unsupported(const MMCall *call, const char *form) {
    mm_fail(call, "Isthmus:unsupported", "%s is not supported", form);
}

static DArray *argument(const MMCall *call, int index) {
    if (index >= call->nargin)
        mm_fail(call, "MATLAB:minrhs", "not enough input arguments");
    return call->args[index];
}

static _Noreturn void fail_kind(const MMCall *call, int index, const char *kind) {
    const DArray *value = call->args[index];
    mm_fail(call, "MATLAB:invalidType", "argument %d must be %s, not a %s %s%s%s", index + 1, kind,
            da_shape_text(value), da_is_sparse(value) ? "sparse " : "",
            value->is_complex ? "complex " : "", da_class_of(value));
}

DArray *mm_arg_plain(const MMCall *call, int index) {
    DArray *value = da_full(argument(call, index));
    if (!da_is_plain(value))
        fail_kind(call, index, "numeric, logical or char");
    return value;
}

/* An argument that should be a scalar. A sparse one is made full only if it is. */
static const DArray *scalar_argument(const MMCall *call, int index) {
    DArray *value = argument(call, index);
    return value->numel == 1 ? da_full(value) : value;
}

double mm_arg_real(const MMCall *call, int index) {
    const DArray *value = scalar_argument(call, index);
    if (!da_is_plain(value) || value->numel != 1 || value->is_complex)
        fail_kind(call, index, "a real scalar");
    return da_real_at(value, 0);
}

static bool is_whole(double number) {
    return isfinite(number) && number == floor(number);
}

int64_t mm_arg_integer(const MMCall *call, int index) {
    double number = mm_arg_real(call, index);
    if (!is_whole(number))
        mm_fail(call, "MATLAB:NonIntegerInput", "argument %d must be an integer, not %g", index + 1,
                number);
    /* A double cannot hold every 64-bit integer. */
    return *(const int64_t *)da_cast(call->args[index], DA_INT64)->data;
}

bool mm_arg_flag(const MMCall *call, int index) {
    const DArray *value = argument(call, index);
    if (value->cls == DA_CHAR || isnan(mm_arg_real(call, index)))
        fail_kind(call, index, "true or false");
    return da_real_at(value, 0) != 0;
}

const char *mm_arg_text(const MMCall *call, int index) {
    const DArray *value = argument(call, index);
    if (!da_is_text(value))
        fail_kind(call, index, "text");
    return da_utf8(value);
}

bool mm_arg_is(const MMCall *call, int index, const char *word) {
    return index >= 0 && index < call->nargin && da_is_text(call->args[index]) &&
           strcasecmp(da_utf8(call->args[index]), word) == 0;
}

int mm_arg_dim(const MMCall *call, int index) {
    enum { FARTHEST = 1 << 30 }; /* all dimensions this far out are alike */
    const DArray *value = scalar_argument(call, index);
    bool is_number = value->cls <= DA_LOGICAL && value->numel == 1 && !value->is_complex;
    double dim = is_number ? da_real_at(value, 0) : 0;
    if (!is_whole(dim) || dim < 1)
        mm_fail(call, "MATLAB:getdimarg:dimensionMustBePositiveInteger",
                "the dimension (argument %d) must be a positive integer scalar", index + 1);
    return (int)fmin(dim, FARTHEST) - 1;
}

static void append_size(const MMCall *call, DaShape *shape, double size) {
    if (size != floor(size))
        mm_fail(call, "MATLAB:NonIntegerInput", "sizes must be integers, not %g", size);
    if (size > (double)DA_MAX_NUMEL)
        mm_fail(call, "MATLAB:array:SizeLimitExceeded", "a size of %g is too large", size);
    if (shape->ndims < DA_MAX_DIMS)
        shape->dims[shape->ndims++] = size < 0 ? 0 : (int64_t)size;
    else if (size != 1)
        mm_fail(call, "Isthmus:tooManyDimensions", "an array has at most %d dimensions",
                DA_MAX_DIMS);
}

static const DArray *size_argument(const MMCall *call, int index) {
    const DArray *value = da_full(argument(call, index));
    if (value->cls > DA_LOGICAL || value->is_complex)
        fail_kind(call, index, "a real size");
    return value;
}

DaShape mm_arg_shape(const MMCall *call, int first, int end) {
    DaShape shape;
    shape.ndims = 0;
    for (int index = first; index < end; index++) {
        const DArray *sizes = size_argument(call, index);
        if (sizes->numel > 1 && end - first > 1)
            fail_kind(call, index, "a scalar size");
        if (sizes->numel > 1 && !da_is_vector(sizes))
            fail_kind(call, index, "a vector of sizes");
        if (sizes->numel == 0)
            append_size(call, &shape, 0);
        for (int64_t k = 0; k < sizes->numel; k++)
            append_size(call, &shape, da_real_at(sizes, k));
    }
    if (shape.ndims == 0)
        shape.dims[shape.ndims++] = 1;
    if (shape.ndims == 1)
        shape.dims[shape.ndims++] = shape.dims[0];
    while (shape.ndims > 2 && shape.dims[shape.ndims - 1] == 1)
        shape.ndims--;
    return shape;
}

int mm_default_dim(const DArray *value) {
    for (int dim = 0; dim < value->ndims; dim++)
        if (value->dims[dim] != 1)
            return dim;
    return 0;
}
