/* The size and class that an `arguments` block or a property declares. As in MATLAB, a value that
 * can be converted to fit is converted: to the class, from a scalar to the size, and from a row to
 * a column. */
#include <stdio.h>
#include <string.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/entries.h"
#include "runtime/matlab/objects/definition.h"
#include "runtime/matlab/objects/dispatch.h"
#include "runtime/matlab/objects/enumeration.h"

static DArray *converted_by(void (*entry)(const MMCall *), const char *name, DArray *value) {
    const MMFunction function = {.name = name, .entry = entry, .max_in = 1, .max_out = 1};
    return mm_call1(&function, 1, &value);
}

static DArray *to_basic_class(DArray *value, DaClass cls) {
    if (value->cls == DA_SPARSE && cls <= DA_LOGICAL)
        value = mm_arg_plain(&(MMCall){.nargin = 1, .args = &value}, 0);
    if (cls <= DA_CHAR && da_is_plain(value))
        return da_cast(value, cls);
    if (cls == DA_CHAR && da_is_text(value))
        return da_chars(value);
    if (cls == DA_STRING && value->cls <= DA_CELL)
        return converted_by(mm_builtin_string, "string", value);
    if (cls == DA_CELL && value->cls == DA_DOUBLE && value->numel == 0)
        return da_new(DA_CELL, false, value->ndims, value->dims);
    return NULL;
}

/* A name or a value stands for a member of an enumeration, and other classes convert by their
 * constructors. */
static DArray *to_object(DArray *value, const MMClass *cls) {
    if (!mm_layout(cls)->is_enumeration)
        return cls->definition->is_abstract || cls->definition->constructor->max_in == 0
                   ? NULL
                   : mm_call1(cls->definition->constructor, 1, &value);
    DArray *members = mm_to_members(cls, value);
    if (!members)
        da_fail("MATLAB:class:InvalidEnum", "No member of %s has that name or value.",
                cls->type.name);
    return members;
}

static DArray *with_class(const char *name, DArray *value, const char *class_name) {
    if (strcmp(da_class_of(value), class_name) == 0 || mm_object_is(value, class_name))
        return value;
    DArray *converted = mm_convert_object(value, class_name);
    const MMClass *cls = mm_find_class(class_name);
    DaClass basic;
    if (!converted && da_class_from_name(class_name, &basic))
        converted = to_basic_class(value, basic);
    else if (!converted && value->cls == DA_DOUBLE && value->numel == 0)
        converted = value; /* [] stands for an empty array of objects */
    else if (!converted && cls && cls->definition)
        converted = to_object(value, cls);
    if (!converted)
        da_fail("MATLAB:validation:UnableToConvert",
                "Invalid value for '%s': class %s cannot be converted to %s.", name,
                da_class_of(value), class_name);
    return converted;
}

static bool has_size(const DArray *value, int ndims, const int64_t *dims) {
    for (int k = 0; k < ndims; k++)
        if (dims[k] >= 0 && dims[k] != da_dim(value, k))
            return false;
    return value->ndims <= ndims;
}

static DArray *expand_scalar(DArray *scalar, int ndims, const int64_t *dims) {
    int64_t sizes[DA_MAX_DIMS];
    for (int k = 0; k < ndims; k++)
        sizes[k] = dims[k] < 0 ? 1 : dims[k];
    DArray *array = da_new_like(scalar, ndims, sizes);
    for (int64_t k = 0; k < array->numel; k++)
        da_copy_elements(array, k, scalar, 0, 1);
    return array;
}

static _Noreturn void fail_size(const char *name, const DArray *value, int ndims,
                                const int64_t *dims) {
    enum { WIDEST = 24 };
    char *text = da_scratch(ndims, WIDEST);
    char *next = text;
    for (int k = 0; k < ndims; k++)
        next += dims[k] < 0 ? snprintf(next, WIDEST, ",:")
                            : snprintf(next, WIDEST, ",%lld", (long long)dims[k]);
    da_fail("MATLAB:validation:IncompatibleSize",
            "Invalid value for '%s': its size must be (%s), not %s.", name, text + 1,
            da_shape_text(value));
}

static DArray *with_size(const char *name, DArray *value, int ndims, const int64_t *dims) {
    if (has_size(value, ndims, dims))
        return value;
    if (value->numel == 1 && value->cls <= DA_STRUCT && ndims <= DA_MAX_DIMS)
        return expand_scalar(value, ndims, dims);
    bool wants_vector = ndims == 2 && (dims[0] == 1 || dims[1] == 1);
    if (wants_vector && value->ndims == 2 && (da_is_vector(value) || value->numel == 0)) {
        int64_t turned[] = {dims[0] == 1 ? 1 : value->numel, dims[0] == 1 ? value->numel : 1};
        DArray *vector = da_reshape(value, 2, turned);
        if (has_size(vector, ndims, dims))
            return vector;
    }
    fail_size(name, value, ndims, dims);
}

/* The commonest case, which needs no text to be converted. */
static bool is_declared_double(const DArray *value, const DArray *sizes, const DArray *class_name) {
    static const DaChar name[] = {'d', 'o', 'u', 'b', 'l', 'e'};
    if (value->cls != DA_DOUBLE || class_name->cls != DA_CHAR || sizes->cls != DA_DOUBLE ||
        class_name->numel * sizeof(DaChar) != sizeof name ||
        memcmp(class_name->data, name, sizeof name) != 0)
        return false;
    const double *dims = sizes->data;
    for (int64_t k = 0; k < sizes->numel; k++)
        if (dims[k] >= 0 && dims[k] != (double)da_dim(value, k))
            return false;
    return sizes->numel == 0 || value->ndims <= sizes->numel;
}

/* _conform(value, name, sizes, class). The sizes have -1 for a colon. Either may be empty. */
void mm_builtin_conform(const MMCall *call) {
    if (is_declared_double(call->args[0], call->args[2], call->args[3])) {
        call->out[0] = call->args[0];
        return;
    }
    const char *name = mm_arg_text(call, 1), *class_name = mm_arg_text(call, 3);
    const DArray *sizes = da_cast(mm_arg_plain(call, 2), DA_INT64);
    DArray *value = *class_name ? with_class(name, call->args[0], class_name) : call->args[0];
    call->out[0] =
        sizes->numel > 0 ? with_size(name, value, (int)sizes->numel, sizes->data) : value;
}
