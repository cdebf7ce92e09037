/* Structs: making them, and listing, removing and ordering their fields. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/matlab/builtins/builtin.h"

typedef struct Names {
    int count;
    const char **texts;
} Names;

static DArray *struct_argument(const MMCall *call, int index) {
    DArray *value = call->args[index];
    if (value->cls != DA_STRUCT)
        mm_fail(call, "MATLAB:invalidType", "argument %d must be a struct, not a %s", index + 1,
                da_class_of(value));
    return value;
}

static const char *name_text(const MMCall *call, const DArray *name) {
    if (!da_is_text(name))
        mm_fail(call, "MATLAB:mustBeFieldName", "a field name must be text, not a %s %s",
                da_shape_text(name), da_class_of(name));
    return da_utf8(name);
}

static const char *padded_row(DArray *chars, int64_t row) {
    int64_t length = chars->cols;
    while (length > 0 && da_real_at(chars, row + (length - 1) * chars->rows) == ' ')
        length--;
    return da_utf8(
        da_index(chars, 2, (DaSubscript[]){{NULL, row + 1, 1, 1}, {NULL, 1, 1, length}}));
}

/* One text, the rows of a char matrix, or a cell array of texts. */
static Names names_argument(const MMCall *call, int index) {
    DArray *value = call->args[index];
    bool is_matrix = value->cls == DA_CHAR && value->rows > 1;
    int64_t count = is_matrix ? value->rows : 1;
    bool is_list = value->cls == DA_CELL || value->cls == DA_STRING;
    if (is_list)
        count = value->numel;
    if (count >= MM_MANY)
        mm_fail(call, "Isthmus:tooManyFields", "too many field names");
    Names names = {(int)count, da_scratch(count, sizeof(char *))};
    for (int k = 0; k < names.count; k++) {
        if (is_matrix)
            names.texts[k] = padded_row(value, k);
        else
            names.texts[k] = name_text(call, is_list ? da_slots(value)[k] : value);
    }
    return names;
}

static DArray *new_struct(const MMCall *call, Names names, int ndims, const int64_t *dims) {
    for (int k = 0; k < names.count; k++) {
        const unsigned char *name = (const unsigned char *)names.texts[k];
        size_t length = isalpha(name[0]) || name[0] == '_';
        while (length > 0 && (isalnum(name[length]) || name[length] == '_'))
            length++;
        if (length == 0 || name[length] != '\0')
            mm_fail(call, "MATLAB:AddField:InvalidFieldName", "invalid field name \"%s\"",
                    names.texts[k]);
    }
    return da_new_struct(names.count, names.texts, ndims, dims);
}

static DArray *convert_to_struct(const MMCall *call, DArray *value) {
    if (value->cls == DA_STRUCT)
        return value;
    if (da_is_plain(value) && value->numel == 0)
        return da_new_struct(0, NULL, value->ndims, value->dims);
    if (value->cls != DA_OBJECT)
        mm_fail(call, "MATLAB:invalidConversion", "cannot convert a %s to a struct",
                da_class_of(value));
    int *order = da_scratch(da_field_count(value), sizeof *order);
    for (int k = 0; k < da_field_count(value); k++)
        order[k] = k;
    return da_select_fields(value, da_field_count(value), order);
}

/* The cell among the values that gives the struct its shape, or NULL if it is 1x1. */
static const DArray *shaping_value(const MMCall *call) {
    const DArray *shaper = NULL;
    for (int k = 1; k < call->nargin; k += 2) {
        const DArray *value = call->args[k];
        if (value->cls != DA_CELL || value->numel == 1)
            continue;
        if (shaper && !da_same_shape(shaper, value))
            mm_fail(call, "MATLAB:struct:DimensionMismatch",
                    "cell arrays of values must have one size, not %s and %s",
                    da_shape_text(shaper), da_shape_text(value));
        shaper = value;
    }
    return shaper;
}

void mm_builtin_struct(const MMCall *call) {
    if (call->nargin == 1) {
        call->out[0] = convert_to_struct(call, call->args[0]);
        return;
    }
    if (call->nargin % 2 != 0)
        mm_fail(call, "MATLAB:NonPairedArgs", "field names and values must come in pairs");
    Names names = {call->nargin / 2, da_scratch(call->nargin / 2, sizeof(char *))};
    for (int field = 0; field < names.count; field++)
        names.texts[field] = name_text(call, call->args[2 * field]);
    const DArray *shaper = shaping_value(call);
    DArray *result = shaper ? new_struct(call, names, shaper->ndims, shaper->dims)
                            : new_struct(call, names, 2, (int64_t[]){1, 1});
    for (int field = 0; field < names.count; field++) {
        DArray *value = call->args[2 * field + 1];
        for (int64_t k = 0; k < result->numel; k++)
            da_store(da_field_slot(result, k, field),
                     value->cls == DA_CELL ? da_slots(value)[value->numel > 1 ? k : 0] : value);
    }
    call->out[0] = result;
}

void mm_builtin_cell2struct(const MMCall *call) {
    const DArray *cells = call->args[0];
    if (cells->cls != DA_CELL)
        mm_fail(call, "MATLAB:invalidType", "argument 1 must be a cell array, not a %s",
                da_class_of(cells));
    Names names = names_argument(call, 1);
    int dim = call->nargin > 2 ? mm_arg_dim(call, 2) : 0;
    if (da_dim(cells, dim) != names.count)
        mm_fail(call, "MATLAB:cell2struct:InvalidNumberOfFields",
                "%d field names do not match dimension %d of a %s cell array", names.count, dim + 1,
                da_shape_text(cells));
    DaShape shape = {0};
    int64_t stride = 1;
    for (int k = 0; k < cells->ndims; k++) {
        if (k != dim)
            shape.dims[shape.ndims++] = cells->dims[k];
        if (k < dim)
            stride *= cells->dims[k];
    }
    DArray *result = new_struct(call, names, shape.ndims, shape.dims);
    for (int field = 0; field < names.count; field++)
        for (int64_t k = 0; k < result->numel; k++)
            da_store(da_field_slot(result, k, field),
                     da_slots(cells)[k % stride + (k / stride * names.count + field) * stride]);
    call->out[0] = result;
}

void mm_builtin_struct2cell(const MMCall *call) {
    const DArray *value = struct_argument(call, 0);
    int64_t dims[DA_MAX_DIMS + 1] = {da_field_count(value)};
    memcpy(dims + 1, value->dims, (size_t)value->ndims * sizeof *dims);
    DArray *cells = da_new(DA_CELL, false, value->ndims + 1, dims);
    for (int64_t k = 0; k < cells->numel; k++)
        da_store(&da_slots(cells)[k], da_slots(value)[k]);
    call->out[0] = cells;
}

void mm_builtin_fieldnames(const MMCall *call) {
    const DArray *value =
        call->args[0]->cls == DA_OBJECT ? call->args[0] : struct_argument(call, 0);
    DArray *names = da_new_matrix(DA_CELL, da_field_count(value), 1);
    for (int k = 0; k < da_field_count(value); k++)
        da_store(&da_slots(names)[k], da_text(da_field_name(value, k)));
    call->out[0] = names;
}

void mm_builtin_numfields(const MMCall *call) {
    call->out[0] = da_scalar(call->args[0]->cls == DA_STRUCT ? da_field_count(call->args[0]) : 0);
}

static bool has_field(const DArray *value, const DArray *name) {
    return da_is_text(name) && da_find_field(value, da_utf8(name)) >= 0;
}

void mm_builtin_isfield(const MMCall *call) {
    const DArray *value = call->args[0];
    const DArray *names = call->args[1];
    if (value->cls != DA_STRUCT || (names->cls != DA_CELL && names->cls != DA_STRING)) {
        call->out[0] = da_bool(value->cls == DA_STRUCT && has_field(value, names));
        return;
    }
    DArray *found = da_new(DA_LOGICAL, false, names->ndims, names->dims);
    for (int64_t k = 0; k < names->numel; k++)
        ((uint8_t *)found->data)[k] = has_field(value, da_slots(names)[k]);
    call->out[0] = found;
}

static bool *cleared_flags(int count) {
    return memset(da_scratch(count, sizeof(bool)), 0, (size_t)count * sizeof(bool));
}

void mm_builtin_rmfield(const MMCall *call) {
    const DArray *value = struct_argument(call, 0);
    Names names = names_argument(call, 1);
    bool *removed = cleared_flags(da_field_count(value));
    for (int k = 0; k < names.count; k++) {
        int field = da_find_field(value, names.texts[k]);
        if (field < 0)
            mm_fail(call, "MATLAB:rmfield:InvalidFieldname", "there is no field named '%s'",
                    names.texts[k]);
        removed[field] = true;
    }
    int *kept = da_scratch(da_field_count(value), sizeof *kept);
    int count = 0;
    for (int field = 0; field < da_field_count(value); field++)
        if (!removed[field])
            kept[count++] = field;
    call->out[0] = da_select_fields(value, count, kept);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static Names names_of(const DArray *value) {
    Names names = {da_field_count(value), da_scratch(da_field_count(value), sizeof(char *))};
    for (int k = 0; k < names.count; k++)
        names.texts[k] = da_field_name(value, k);
    return names;
}

/* Fills `order` with what orderfields was asked for, where -1 is no field. False if the number of
 * fields is wrong. */
static bool read_order(const MMCall *call, const DArray *value, int *order) {
    int count = da_field_count(value);
    const DArray *guide = call->args[call->nargin - 1];
    if (da_is_numeric(guide)) {
        for (int k = 0; k < count && k < guide->numel; k++) {
            double number = da_real_at(guide, k);
            order[k] =
                number >= 1 && number <= count && number == (int)number ? (int)number - 1 : -1;
        }
        return guide->numel == count;
    }
    Names names = guide->cls == DA_STRUCT ? names_of(guide) : names_argument(call, 1);
    if (call->nargin == 1)
        qsort(names.texts, (size_t)names.count, sizeof *names.texts, compare_names);
    for (int k = 0; k < count && k < names.count; k++)
        order[k] = da_find_field(value, names.texts[k]);
    return names.count == count;
}

void mm_builtin_orderfields(const MMCall *call) {
    const DArray *value = struct_argument(call, 0);
    int count = da_field_count(value);
    int *order = da_scratch(count, sizeof *order);
    bool *seen = cleared_flags(count);
    DArray *permutation = da_new_matrix(DA_DOUBLE, count, 1);
    bool valid = read_order(call, value, order);
    for (int k = 0; valid && k < count; k++) {
        valid = order[k] >= 0 && !seen[order[k]];
        if (valid)
            seen[order[k]] = true;
        da_set_real_at(permutation, k, order[k] + 1);
    }
    if (!valid)
        mm_fail(call, "MATLAB:orderfields:InvalidArg2", "the new order must give each field once");
    call->out[0] = da_select_fields(value, count, order);
    if (call->nargout > 1)
        call->out[1] = permutation;
}
