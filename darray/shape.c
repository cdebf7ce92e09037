/* Classes and dimensions. The product of a value's non-zero dimensions never exceeds DA_MAX_NUMEL,
 * so no stride or offset overflows, even in an empty array. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "darray/error.h"
#include "darray/fields.h"
#include "darray/memory.h"
#include "darray/sparse/hooks.h"
#include "darray/storage.h"

enum { SLOT = sizeof(DArray *), SMALL_DIMS = sizeof((DArray){0}.small_dims) / sizeof(int64_t) };

const uint8_t da_class_sizes[DA_CLASS_COUNT] = {
    8, 4, 1, 1, 2, 2, 4, 4, 8, 8, 1, 2, SLOT, SLOT, 0, SLOT, 0, 0, SLOT,
};

static const char *const class_names[DA_CLASS_COUNT] = {
    "double",
    "single",
    "int8",
    "uint8",
    "int16",
    "uint16",
    "int32",
    "uint32",
    "int64",
    "uint64",
    "logical",
    "char",
    "string",
    "cell",
    "struct",
    "function_handle",
    "object",
    "sparse",
    "comma-separated list",
};

const char *da_class_name(DaClass cls) {
    return class_names[cls];
}

const char *da_class_of(const DArray *value) {
    if (da_is_sparse(value))
        value = da_slots(value)[DA_SPARSE_VALUES];
    return value->cls == DA_OBJECT ? value->object_type->name : class_names[value->cls];
}

bool da_class_from_name(const char *name, DaClass *cls) {
    for (DaClass candidate = DA_DOUBLE; candidate <= DA_HANDLE; candidate++) {
        if (strcmp(name, class_names[candidate]) == 0) {
            *cls = candidate;
            return true;
        }
    }
    return false;
}

size_t da_element_size(const DArray *value) {
    if (value->fields)
        return (size_t)value->fields->count * SLOT;
    return (size_t)da_class_sizes[value->cls] << value->is_complex;
}

DaShape da_shape(const DArray *value) {
    DaShape shape;
    shape.ndims = value->ndims;
    for (int k = 0; k < DA_MAX_DIMS; k++)
        shape.dims[k] = 1;
    for (int k = 0; k < value->ndims; k++)
        shape.dims[k] = value->dims[k];
    return shape;
}

bool da_same_shape(const DArray *a, const DArray *b) {
    if (a->ndims != b->ndims)
        return false;
    for (int k = 0; k < a->ndims; k++)
        if (a->dims[k] != b->dims[k])
            return false;
    return true;
}

const char *da_dims_text(int ndims, const int64_t *dims) {
    enum { WIDTH = sizeof "x-9223372036854775808" };
    char *text = da_scratch(ndims + 1, WIDTH);
    char *end = text;
    *end = '\0';
    for (int k = 0; k < ndims; k++)
        end += snprintf(end, WIDTH, "%s%" PRId64, k ? "x" : "", dims[k]);
    return text;
}

const char *da_shape_text(const DArray *value) {
    return da_dims_text(value->ndims, value->dims);
}

static int significant_dims(int ndims, const int64_t *dims) {
    while (ndims > 2 && dims[ndims - 1] == 1)
        ndims--;
    return ndims;
}

int64_t da_checked_numel(int ndims, const int64_t *dims) {
    if (ndims == 2 && da_are_modest_dims(dims[0], dims[1]))
        return dims[0] * dims[1];
    if (ndims > DA_MAX_DIMS && significant_dims(ndims, dims) > DA_MAX_DIMS)
        da_fail("Isthmus:tooManyDimensions", "An array can have at most %d dimensions.",
                DA_MAX_DIMS);
    int64_t product = 1;
    bool is_empty = false;
    for (int k = 0; k < ndims; k++) {
        if (dims[k] <= 0)
            is_empty = true;
        else if (__builtin_mul_overflow(product, dims[k], &product) || product > DA_MAX_NUMEL)
            da_fail("MATLAB:nomem", "Out of memory: a %s array exceeds the maximum array size.",
                    da_dims_text(ndims, dims));
    }
    return is_empty ? 0 : product;
}

void da_reserve_dims(DArray *value, int ndims) {
    if (ndims <= SMALL_DIMS || value->dims != value->small_dims)
        return;
    value->dims = da_allocate(DA_MAX_DIMS * sizeof(int64_t));
    memcpy(value->dims, value->small_dims, sizeof value->small_dims);
}

void da_put_dims(DArray *value, int ndims, const int64_t *dims) {
    if (ndims == 2 && (dims[0] | dims[1]) >= 0) {
        da_put_matrix_dims(value, dims[0], dims[1]);
        return;
    }
    ndims = significant_dims(ndims, dims);
    da_reserve_dims(value, ndims);
    value->ndims = ndims < 2 ? 2 : ndims;
    value->cols = 1;
    for (int k = 0; k < value->ndims; k++) {
        int64_t extent = k < ndims ? dims[k] : 1;
        value->dims[k] = extent < 0 ? 0 : extent;
        if (k > 0)
            value->cols *= value->dims[k];
    }
    value->rows = value->dims[0];
    value->numel = value->rows * value->cols;
}
