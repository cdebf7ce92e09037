/* Assignment with parentheses. Every check and every allocation comes before the first write, so an
 * error leaves the variable as it was. The value is held meanwhile: if it is the array itself, or a
 * view of it, the array then counts as shared and is copied. */
#include <math.h>
#include <string.h>

#include "darray/container.h"
#include "darray/error.h"
#include "darray/selection.h"
#include "darray/sparse/hooks.h"
#include "darray/storage.h"
#include "darray/strings.h"

static bool has_no_shape(const DArray *array) {
    return !array || (array->ndims == 2 && array->rows == 0 && array->cols == 0);
}

static bool is_scalar_selection(const DaSelection *selection) {
    return !selection->is_colon && selection->count == 1;
}

/* In [] a colon takes its size from the value, whose dimensions are dealt to the subscripts that
 * are not scalars. Its dimensions of 1 are passed over if there are too few of those. */
static void size_colons(DaAssignment *plan, const DArray *value) {
    int takers = 0;
    for (int k = 0; k < plan->count; k++)
        takers += !is_scalar_selection(&plan->selections[k]);
    bool skips_ones = takers != value->ndims && takers != plan->count;
    int dim = 0;
    for (int k = 0; k < plan->count; k++) {
        if (is_scalar_selection(&plan->selections[k]))
            continue;
        while (skips_ones && dim < value->ndims && value->dims[dim] == 1)
            dim++;
        if (plan->selections[k].is_colon)
            plan->selections[k] = da_select_all(da_dim(value, dim));
        dim++;
    }
}

/* Dimensions of 1 do not count, on either side. */
static bool shapes_agree(const DaAssignment *plan, const DArray *value) {
    if (plan->count == 1)
        return plan->selections[0].count == value->numel;
    int dim = 0;
    for (int k = 0; k < plan->count; k++) {
        if (plan->selections[k].count == 1)
            continue;
        while (dim < value->ndims && value->dims[dim] == 1)
            dim++;
        if (da_dim(value, dim++) != plan->selections[k].count)
            return false;
    }
    while (dim < value->ndims && value->dims[dim] == 1)
        dim++;
    return dim >= value->ndims;
}

static DaShape selected_shape(const DaAssignment *plan) {
    DaShape shape;
    shape.ndims = plan->count;
    for (int k = 0; k < plan->count; k++)
        shape.dims[k] = plan->selections[k].count;
    return shape;
}

/* False if the shapes differ but both are empty, and there is nothing to do. */
static bool check_shapes(const DaAssignment *plan, const DArray *value) {
    DaShape shape = selected_shape(plan);
    if (value->numel == 1 || shapes_agree(plan, value))
        return true;
    if (da_checked_numel(shape.ndims, shape.dims) == 0 && value->numel == 0)
        return false;
    if (plan->count == 1)
        da_fail("MATLAB:matrix:singleSubscriptNumelMismatch",
                "Unable to perform assignment because the left and right sides have a different "
                "number of elements.");
    da_fail("MATLAB:subsassigndimmismatch",
            "Unable to perform assignment because the size of the left side is %s and the size of "
            "the right side is %s.",
            da_dims_text(shape.ndims, shape.dims), da_shape_text(value));
}

_Noreturn static void fail_ambiguous_growth(void) {
    da_fail("MATLAB:indexed_matrix_cannot_be_resized",
            "Attempt to grow array along ambiguous dimension.");
}

static void plan_growth(DaAssignment *plan, const DArray *array) {
    plan->grows = false;
    for (int k = 0; k < plan->count; k++) {
        if (plan->selections[k].reach > plan->extents[k]) {
            plan->extents[k] = plan->selections[k].reach;
            plan->grows = true;
        }
    }
    if (plan->count == 1 && plan->grows) {
        bool is_row = array->ndims == 2 && array->rows <= 1;
        int dim = is_row ? 1 : da_vector_dim(array->ndims, array->dims);
        if (dim < 0)
            fail_ambiguous_growth();
        da_vector_shape(&plan->grown, dim, plan->extents[0]);
    } else if (plan->grows) {
        if (plan->count < array->ndims)
            fail_ambiguous_growth();
        plan->grown.ndims = plan->count;
        memcpy(plan->grown.dims, plan->extents, (size_t)plan->count * sizeof(int64_t));
    }
}

bool da_plan_assignment(DaAssignment *plan, const DArray *array, int count,
                        const DaSubscript *subscripts, const DArray *value) {
    plan->count = count;
    da_select(array, count, subscripts, plan->extents, plan->selections);
    if (count > 1 && has_no_shape(array)) {
        size_colons(plan, value);
        memset(plan->extents, 0, (size_t)count * sizeof(int64_t));
    }
    if (!check_shapes(plan, value))
        return false;
    plan_growth(plan, array);
    return true;
}

/* True if the array is empty in a way that lets the value decide its class and fields. */
static bool gives_way(const DArray *array, const DArray *value) {
    if (array->numel > 0 || da_is_plain(value))
        return false;
    return da_is_plain(array) ||
           (array->cls == DA_STRUCT && value->cls == DA_STRUCT && da_field_count(array) == 0);
}

/* The value in the class, complexity and field order of the array, which is complex if it is. */
static DArray *conform(DArray *value, const DArray *array) {
    if (da_is_plain(array)) {
        value = da_cast(value, array->cls);
        return array->is_complex ? da_to_complex(value) : value;
    }
    if (!da_same_class(value, array))
        da_fail_conversion(da_class_of(value), da_class_of(array));
    value = da_match_fields(value, array);
    if (!value)
        da_fail("MATLAB:heterogeneousStrucAssignment",
                "Subscripted assignment between dissimilar structures.");
    return value;
}

/* True if the old elements keep their offsets in the grown array. */
static bool only_appends(const DArray *array, const DaShape *grown) {
    if (array->numel == 0)
        return true;
    int last = array->ndims - 1;
    while (last > 0 && array->dims[last] == 1)
        last--;
    for (int k = 0; k < last; k++)
        if (array->dims[k] != grown->dims[k])
            return false;
    return true;
}

static DArray *grown_copy(const DArray *array, const DaShape *grown) {
    DArray *copy = da_new_like(array, grown->ndims, grown->dims);
    if (array->numel == 0)
        return copy;
    DaWalk corner;
    da_walk_begin(&corner, 0);
    int64_t stride = 1;
    for (int k = 0; k < array->ndims; k++) {
        da_walk_add(&corner, (DaAxis){array->dims[k], stride, NULL});
        stride *= da_dim(copy, k);
    }
    da_scatter(copy, &corner, array);
    return copy;
}

/* A leap far past the end takes a fresh buffer, whose zeros cost nothing until they are touched. */
static DArray *grow(DArray *array, const DaShape *grown) {
    int64_t numel = da_checked_numel(grown->ndims, grown->dims);
    double bytes = (double)numel * (double)da_stride(array);
    if (!da_is_writable(array) || bytes > 2.0 * (double)array->capacity ||
        !only_appends(array, grown))
        return grown_copy(array, grown);
    int64_t old_numel = array->numel;
    da_reserve(array, (size_t)bytes);
    da_put_dims(array, grown->ndims, grown->dims);
    da_fill_blank(array, old_numel, numel - old_numel);
    return array;
}

/* The one element of a solitary value can be made or replaced, and nothing else. */
static void assign_solitary(DArray **slot, int count, const DaSubscript *subscripts,
                            DArray *value) {
    DArray *array = *slot ? *slot : da_empty();
    if (!gives_way(array, value) && strcmp(da_class_of(array), da_class_of(value)) != 0)
        da_fail_conversion(da_class_of(value), da_class_of(array));
    DaAssignment plan;
    if (!da_plan_assignment(&plan, array, count, subscripts, value))
        return;
    DaShape selected = selected_shape(&plan);
    if (da_checked_numel(count, plan.extents) != 1)
        da_fail_solitary(value);
    if (da_checked_numel(count, selected.dims) > 0)
        da_store(slot, value);
}

static void assign_selection(DArray **slot, int count, const DaSubscript *subscripts,
                             DArray *value) {
    DArray *array = *slot;
    if (!array)
        array = da_new_header_like(value);
    else if (gives_way(array, value))
        array = da_new_like(value, array->ndims, array->dims);
    DaAssignment plan;
    if (!da_plan_assignment(&plan, array, count, subscripts, value)) {
        if (!*slot)
            da_store(slot, array);
        return;
    }
    DaShape selected = selected_shape(&plan);
    da_checked_numel(selected.ndims, selected.dims); /* repeats could overflow the walk */
    if (value->is_complex && da_is_numeric(array))
        array = da_to_complex(array);
    value = conform(value, array);
    if (plan.grows)
        array = grow(array, &plan.grown);
    else if (array == *slot)
        array = da_unshare(slot);
    DaWalk walk;
    da_walk_selections(&walk, count, plan.selections, plan.extents);
    da_scatter(array, &walk, value);
    da_narrow_in_place(array);
    da_store(slot, array);
}

static bool store_element(DArray *array, int count, const DaSubscript *subscripts,
                          const DArray *value) {
    if (!array || value->numel != 1 || value->cls != array->cls || !da_is_plain(array) ||
        value->is_complex != array->is_complex || !da_is_writable(array))
        return false;
    int64_t offset = da_element_offset(array, count, subscripts);
    if (offset < 0)
        return false;
    memmove(da_address(array, offset), value->data, da_stride(array));
    da_narrow_in_place(array);
    return true;
}

void da_assign(DArray **slot, int count, const DaSubscript *subscripts, DArray *value) {
    if (store_element(*slot, count, subscripts, value))
        return;
    size_t mark = da_mark();
    da_hold(value);
    if (*slot && (*slot)->cls == DA_STRING)
        value = da_to_strings(value);
    else if (*slot && da_is_float(*slot) && da_is_missing_constant(value))
        value = da_scalar(NAN);
    if (*slot && da_is_plain(*slot))
        value = da_full(value);
    if (da_is_sparse(*slot ? *slot : value))
        da_sparse_hooks->assign(slot, count, subscripts, value);
    else if (da_is_solitary(value) || (*slot && da_is_solitary(*slot)))
        assign_solitary(slot, count, subscripts, value);
    else
        assign_selection(slot, count, subscripts, value);
    da_drain(mark);
}

int64_t da_selection_size(const DArray *array, int count, const DaSubscript *subscripts) {
    size_t mark = da_mark();
    DaAssignment plan;
    plan.count = count;
    da_select(array, count, subscripts, plan.extents, plan.selections);
    if (count > 1 && has_no_shape(array))
        size_colons(&plan, da_scalar(0));
    DaShape shape = selected_shape(&plan);
    int64_t size = da_checked_numel(shape.ndims, shape.dims);
    da_drain(mark);
    return size;
}
