/* Concatenation. Every operand has a say in the class, even an empty one. An empty operand has no
 * say in the shape unless all are empty. */
#include <math.h>

#include "darray/build.h"
#include "darray/container.h"
#include "darray/error.h"
#include "darray/selection.h"
#include "darray/sparse/hooks.h"
#include "darray/storage.h"
#include "darray/strings.h"
#include "darray/walk.h"

/* The class of the higher rank wins, and the leftmost among equals. */
static int class_rank(const DArray *value) {
    switch (value->cls) {
    case DA_LOGICAL: return 0;
    case DA_DOUBLE: return 1;
    case DA_SINGLE: return 2;
    case DA_SPARSE: return 2;
    case DA_CHAR: return 4;
    case DA_STRUCT: return value->numel > 0 ? 7 : 5 + (da_field_count(value) > 0);
    case DA_HANDLE:
    case DA_OBJECT: return 8;
    case DA_CELL: return 9;
    case DA_STRING: return da_is_missing_constant(value) ? 8 : 10;
    default: return 3;
    }
}

static const DArray *dominant_operand(int64_t count, DArray *const *values) {
    const DArray *model = values[0];
    for (int64_t k = 1; k < count; k++)
        if (class_rank(values[k]) > class_rank(model))
            model = values[k];
    return model;
}

/* Among cells, anything else is one more cell, unless it is empty. */
static DArray *const *wrap_in_cells(int64_t count, DArray *const *values) {
    DArray **cells = da_scratch(count, sizeof *cells);
    for (int64_t k = 0; k < count; k++) {
        if (values[k]->cls == DA_CELL)
            cells[k] = values[k];
        else
            cells[k] = values[k]->numel > 0 ? da_cell_of(1, &values[k]) : da_empty();
    }
    return cells;
}

/* Among strings everything becomes strings, except that `missing` among floats becomes NaN. */
static DArray *const *convert_beside_strings(int64_t count, DArray *const *values) {
    bool has_numbers = false, has_others = false;
    for (int64_t k = 0; k < count; k++) {
        has_numbers |= da_is_float(values[k]) && values[k]->numel > 0;
        has_others |= !da_is_float(values[k]) && !da_is_missing_constant(values[k]);
    }
    DArray **converted = da_scratch(count, sizeof *converted);
    for (int64_t k = 0; k < count; k++) {
        if (has_others || !has_numbers)
            converted[k] = da_to_strings(values[k]);
        else
            converted[k] = da_is_float(values[k]) ? values[k] : da_scalar(NAN);
    }
    return converted;
}

/* How much an operand insists on its shape. Only those that insist most are counted. */
typedef enum Weight { SHAPELESS, EMPTY_VECTOR, EMPTY, FILLED } Weight;

static Weight weight_of(const DArray *value) {
    if (value->numel > 0)
        return FILLED;
    if (value->ndims > 2 || value->rows + value->cols > 1)
        return EMPTY;
    return value->rows + value->cols == 1 ? EMPTY_VECTOR : SHAPELESS;
}

static bool fits_beside(const DArray *a, const DArray *b, int dim) {
    int ndims = a->ndims > b->ndims ? a->ndims : b->ndims;
    for (int k = 0; k < ndims; k++)
        if (k != dim && da_dim(a, k) != da_dim(b, k))
            return false;
    return true;
}

void da_joined_shape(DaShape *shape, int dim, int64_t count, DArray *const *values) {
    const DArray *guide = values[0];
    for (int64_t k = 1; k < count && guide->numel == 0; k++)
        if (weight_of(values[k]) > weight_of(guide))
            guide = values[k];
    shape->ndims = guide->ndims > dim ? guide->ndims : dim + 1;
    for (int k = 0; k < shape->ndims; k++)
        shape->dims[k] = k == dim ? 0 : da_dim(guide, k);
    for (int64_t k = 0; k < count; k++) {
        const DArray *value = values[k];
        Weight weight = weight_of(value);
        if (weight == SHAPELESS && weight_of(guide) != SHAPELESS)
            continue;
        if (fits_beside(value, guide, dim)) {
            if (shape->dims[dim] <= DA_MAX_NUMEL)
                shape->dims[dim] += da_dim(value, dim);
        } else if (weight == weight_of(guide) && weight == EMPTY_VECTOR) {
            *shape = (DaShape){.ndims = 2};
            return;
        } else if (weight == weight_of(guide)) {
            da_fail("MATLAB:catenate:dimensionMismatch",
                    "Dimensions of arrays being concatenated are not consistent (%s and %s).",
                    da_shape_text(guide), da_shape_text(value));
        }
    }
}

static DArray *conform(DArray *value, const DArray *result) {
    if (da_is_plain(result)) {
        value = da_cast(value, result->cls);
        return result->is_complex ? da_to_complex(value) : value;
    }
    if (!da_same_class(value, result))
        da_fail_conversion(da_class_of(value), da_class_of(result));
    value = da_match_fields(value, result);
    if (!value)
        da_fail("MATLAB:catenate:structFieldBad", "Concatenation of structure arrays requires that "
                                                  "these arrays have the same set of fields.");
    return value;
}

/* The result is a row of pages, and each operand gives one block to every page. */
static void fill(DArray *result, int dim, int64_t count, DArray *const *values) {
    int64_t pages = 1;
    for (int k = dim + 1; k < result->ndims; k++)
        pages *= result->dims[k];
    int64_t offset = 0;
    for (int64_t k = 0; k < count; k++) {
        if (values[k]->numel == 0)
            continue;
        size_t mark = da_mark();
        const DArray *piece = conform(values[k], result);
        if (pages == 1) {
            da_copy_elements(result, offset, piece, 0, piece->numel);
            offset += piece->numel;
        } else {
            DaWalk walk;
            da_walk_begin(&walk, offset);
            da_walk_add(&walk, (DaAxis){piece->numel / pages, 1, NULL});
            da_walk_add(&walk, (DaAxis){pages, result->numel / pages, NULL});
            da_scatter(result, &walk, piece);
            offset += piece->numel / pages;
        }
        da_drain(mark);
    }
}

static DArray *only_filled_operand(const DArray *model, int64_t count, DArray *const *values) {
    DArray *found = NULL;
    for (int64_t k = 0; k < count; k++) {
        if (values[k]->numel == 0)
            continue;
        if (found)
            da_fail_solitary(model);
        found = values[k];
    }
    return found ? found : da_empty();
}

static DArray *join(int dim, int64_t count, DArray *const *values) {
    const DArray *model = dominant_operand(count, values);
    if (da_is_sparse(model))
        return da_sparse_hooks->concat(dim, count, values);
    if (da_is_solitary(model))
        return only_filled_operand(model, count, values);
    if (model->cls == DA_STRING) {
        values = convert_beside_strings(count, values);
        model = dominant_operand(count, values);
    }
    if (model->cls == DA_CELL)
        values = wrap_in_cells(count, values);
    bool is_complex = false;
    for (int64_t k = 0; k < count; k++)
        is_complex |= values[k]->is_complex;
    DaShape shape;
    da_joined_shape(&shape, dim, count, values);
    DArray *result = da_is_plain(model) ? da_new(model->cls, is_complex && da_is_numeric(model),
                                                 shape.ndims, shape.dims)
                                        : da_new_like(model, shape.ndims, shape.dims);
    fill(result, dim, count, values);
    da_narrow_in_place(result);
    return result;
}

/* [x, y, z] of real double scalars, the commonest brackets by far; or NULL. */
static DArray *join_scalars(int dim, int64_t count, DArray *const *values) {
    for (int64_t k = 0; k < count; k++)
        if (values[k]->cls != DA_DOUBLE || values[k]->numel != 1 || values[k]->is_complex)
            return NULL;
    DArray *result = da_new_matrix(DA_DOUBLE, dim == 0 ? count : 1, dim == 0 ? 1 : count);
    for (int64_t k = 0; k < count; k++)
        ((double *)result->data)[k] = *(const double *)values[k]->data;
    return result;
}

DArray *da_concat(int dim, int64_t count, DArray *const *values) {
    if (count == 0)
        return da_empty();
    if (count == 1)
        return da_hold(values[0]);
    if (dim < 0 || dim >= DA_MAX_DIMS)
        da_fail("Isthmus:tooManyDimensions", "An array can have at most %d dimensions.",
                DA_MAX_DIMS);
    DArray *result = dim < 2 ? join_scalars(dim, count, values) : NULL;
    if (result)
        return result;
    size_t mark = da_mark();
    return da_drain_keeping(mark, join(dim, count, values));
}
