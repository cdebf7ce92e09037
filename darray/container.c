/* Cells, structs, handles and objects: arrays of slots, each of which owns a reference. */
#include "darray/container.h"

#include <string.h>

#include "darray/error.h"
#include "darray/fields.h"
#include "darray/memory.h"
#include "darray/storage.h"

static DArray *row_of(DaClass cls, int64_t count, DArray *const *values) {
    DArray *row = da_shape_buffer(da_new_header(cls), 2, (int64_t[]){1, count});
    for (int64_t k = 0; k < count; k++)
        da_slots(row)[k] = da_retain(values[k]);
    return row;
}

DArray *da_cell_of(int64_t count, DArray *const *values) {
    return row_of(DA_CELL, count, values);
}

DArray *da_list_of(int64_t count, DArray *const *values) {
    return count == 1 ? da_hold(values[0]) : row_of(DA_LIST, count, values);
}

DArray *da_struct_at(const DArray *structs, int64_t offset) {
    DArray *element = da_new_header_like(structs);
    int width = da_field_count(structs);
    da_reserve(element, (size_t)width * sizeof(DArray *));
    for (int k = 0; k < width; k++)
        da_slots(element)[k] = da_retain(da_slots(structs)[offset * width + k]);
    da_put_matrix_dims(element, 1, 1);
    return element;
}

bool da_extend_container(DArray *vector, int64_t length) {
    if (vector->refs > 1 || !da_is_vector(vector) || vector->numel == 0 ||
        length != vector->numel + 1)
        return false;
    da_reserve(vector, (size_t)length * da_stride(vector));
    da_fill_blank(vector, vector->numel, 1);
    bool is_row = vector->rows == 1;
    da_put_matrix_dims(vector, is_row ? 1 : length, is_row ? length : 1);
    return true;
}

DArray *da_new_struct(int field_count, const char *const *names, int ndims, const int64_t *dims) {
    DArray *value = da_new_header(DA_STRUCT);
    if (field_count > 0)
        da_fields_reserve(&value->fields, field_count);
    for (int k = 0; k < field_count; k++) {
        if (da_find_field(value, names[k]) >= 0)
            da_fail("MATLAB:DuplicateFieldName", "Duplicate field name \"%s\".", names[k]);
        da_fields_append(&value->fields, names[k]);
    }
    da_shape_buffer(value, ndims, dims);
    da_fill_blank(value, 0, value->numel);
    return value;
}

DArray *da_new_object(const DaObjectType *type, int field_count, const char *const *names) {
    DArray *object = da_new_struct(field_count, names, 2, (int64_t[]){1, 1});
    object->cls = DA_OBJECT;
    object->object_type = type;
    return object;
}

DArray *da_new_handle(const void *function, DArray *captures) {
    if (!captures)
        captures = da_cell_of(0, NULL);
    DArray *handle = row_of(DA_HANDLE, 1, &captures);
    handle->function = function;
    return handle;
}

int da_field_count(const DArray *value) {
    return value->fields ? value->fields->count : 0;
}

const char *da_field_name(const DArray *value, int field) {
    return value->fields->names[field]->text;
}

int da_find_field(const DArray *value, const char *name) {
    return da_fields_find(value->fields, name);
}

DArray **da_field_slot(const DArray *value, int64_t element, int field) {
    return da_slots(value) + element * da_field_count(value) + field;
}

DArray *da_get_field(const DArray *value, const char *name) {
    int field = da_find_field(value, name);
    return field < 0 || value->numel == 0 ? NULL : da_slots(value)[field];
}

int da_add_field(DArray *value, const char *name) {
    int field = da_find_field(value, name);
    if (field >= 0)
        return field;
    int width = da_field_count(value);
    da_reserve(value, da_size_product(value->numel, (size_t)(width + 1) * sizeof(DArray *)));
    da_fields_append(&value->fields, name);
    for (int64_t element = value->numel - 1; element >= 0; element--) {
        DArray **moved = da_field_slot(value, element, 0);
        if (element > 0)
            memmove(moved, da_slots(value) + element * width, (size_t)width * sizeof(DArray *));
        da_fill_blank_slots(moved + width, 1);
    }
    return width;
}

void da_set_field(DArray *value, const char *name, DArray *content) {
    int field = da_add_field(value, name);
    da_store(da_field_slot(value, 0, field), content);
}

bool da_same_fields(const DArray *a, const DArray *b) {
    if (a->fields == b->fields)
        return true;
    if (da_field_count(a) != da_field_count(b))
        return false;
    for (int k = 0; k < da_field_count(a); k++)
        if (strcmp(da_field_name(a, k), da_field_name(b, k)) != 0)
            return false;
    return true;
}

/* Gives `result`, a header with fields, the shape of `value` and the contents that `order` picks.
 */
static DArray *gather_fields(DArray *result, const DArray *value, const int *order) {
    da_shape_buffer(result, value->ndims, value->dims);
    int count = da_field_count(result);
    DArray **slot = da_slots(result);
    for (int64_t element = 0; count > 0 && element < value->numel; element++)
        for (int k = 0; k < count; k++)
            *slot++ = da_retain(*da_field_slot(value, element, order[k]));
    return result;
}

DArray *da_select_fields(const DArray *value, int count, const int *order) {
    DArray *result = da_new_header(DA_STRUCT);
    da_fields_reserve(&result->fields, count);
    for (int k = 0; k < count; k++)
        da_fields_append(&result->fields, da_field_name(value, order[k]));
    return gather_fields(result, value, order);
}

DArray *da_match_fields(DArray *value, const DArray *model) {
    if (da_same_fields(value, model))
        return value;
    int count = da_field_count(model);
    if (da_field_count(value) != count)
        return NULL;
    int *order = da_scratch(count, sizeof *order);
    for (int k = 0; k < count; k++) {
        order[k] = da_find_field(value, da_field_name(model, k));
        if (order[k] < 0)
            return NULL;
    }
    return gather_fields(da_new_header_like(model), value, order);
}

void da_fail_solitary(const DArray *value) {
    if (value->cls == DA_HANDLE)
        da_fail("MATLAB:nonScalarFunctionHandle",
                "Nonscalar arrays of function handles are not allowed; use a cell array.");
    da_fail("Isthmus:objectArray",
            "Arrays of class %s with other than one element are not supported; use a cell array.",
            da_class_of(value));
}
