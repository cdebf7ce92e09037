/* Turns subscripts into selections. Numbers and masks become lists of positions, and a list that
 * proves to be one run becomes a range again, so that it is copied as a block. */
#include "darray/selection.h"

#include <math.h>
#include <string.h>

#include "darray/error.h"
#include "darray/sparse/hooks.h"
#include "darray/storage.h"
#include "darray/text.h"
#include "darray/truth.h"

/* Stands for every larger subscript: it is outside any array, and cannot be grown to. */
#define BEYOND ((int64_t)1 << 62)

static bool is_colon(const DaSubscript *subscript) {
    if (!subscript->value)
        return subscript->count == DA_ALL;
    const DArray *value = subscript->value;
    if (value->cls == DA_STRING)
        value = da_chars(subscript->value);
    return value->cls == DA_CHAR && value->numel == 1 && *(const DaChar *)value->data == ':';
}

static bool select_range(DaSelection *selection, int64_t first, int64_t step, int64_t count) {
    *selection = (DaSelection){.count = count, .step = 1};
    if (count == 0)
        return true;
    int64_t last = 0;
    if (__builtin_mul_overflow(count - 1, step, &last) ||
        __builtin_add_overflow(first, last, &last))
        last = step > 0 ? BEYOND : 0;
    if (first < 1 || last < 1)
        return false;
    selection->first = first - 1;
    selection->step = count > 1 ? step : 1;
    selection->reach = first > last ? first : last;
    return true;
}

/* The whole number that a subscript is, or 0 if it is not valid. */
static inline int64_t whole_subscript(double number) {
    if (!(number >= 1 && number < (double)BEYOND))
        return number >= 1 && isfinite(number) ? BEYOND : 0;
    int64_t whole = (int64_t)number;
    return (double)whole == number ? whole : 0;
}

static void select_list(DaSelection *selection, const int64_t *list, int64_t count, int64_t reach) {
    int64_t run = 1;
    while (run < count && list[run] == list[0] + run)
        run++;
    if (run < count)
        *selection = (DaSelection){.count = count, .step = 1, .list = list, .reach = reach};
    else
        select_range(selection, count > 0 ? list[0] + 1 : 1, 1, count);
}

static bool select_numbers(DaSelection *selection, DArray *value) {
    if (value->numel == 1)
        return select_range(selection, whole_subscript(da_real_at(value, 0)), 1, 1);
    const double *numbers = da_cast(value, DA_DOUBLE)->data;
    int64_t count = value->numel;
    int64_t *list = da_scratch(count, sizeof *list);
    int64_t reach = 0;
    for (int64_t k = 0; k < count; k++) {
        int64_t whole = whole_subscript(numbers[k]);
        if (whole == 0)
            return false;
        list[k] = whole - 1;
        reach = whole > reach ? whole : reach;
    }
    select_list(selection, list, count, reach);
    return true;
}

/* It has no branch on a flag, which would be mispredicted, but skips words that are all false. */
static void select_mask(DaSelection *selection, DArray *mask) {
    enum { WORD = sizeof(uint64_t) };
    static const uint8_t all_false[WORD];
    const uint8_t *flags = mask->data;
    int64_t count = da_count_nonzero(mask), found = 0, place = 0;
    int64_t *list = da_scratch(count + 1, sizeof *list);
    for (; found < count && place + WORD <= mask->numel; place += WORD) {
        if (memcmp(flags + place, all_false, WORD) == 0)
            continue;
        for (int64_t at = place; at < place + WORD; at++) {
            list[found] = at;
            found += flags[at];
        }
    }
    for (; found < count; place++) {
        list[found] = place;
        found += flags[place];
    }
    select_list(selection, list, count, count > 0 ? list[count - 1] + 1 : 0);
}

static void select_sparse_mask(DaSelection *selection, const DArray *mask) {
    const DArray *offsets = da_sparse_hooks->offsets(mask);
    const int64_t *list = offsets->data;
    int64_t count = offsets->numel;
    select_list(selection, list, count, count > 0 ? list[count - 1] + 1 : 0);
}

static bool select_one(DaSelection *selection, const DaSubscript *subscript, int64_t extent) {
    DArray *value = subscript->value;
    if (is_colon(subscript)) {
        *selection = da_select_all(extent);
        return true;
    }
    if (!value)
        return select_range(selection, subscript->first, subscript->step, subscript->count);
    if (da_is_mask(value) && da_is_sparse(value)) {
        select_sparse_mask(selection, value);
        return true;
    }
    value = da_full(value);
    if (!da_is_plain(value))
        da_fail("MATLAB:badsubscript", "Unable to use a value of type %s as an index.",
                da_class_of(value));
    if (value->cls != DA_LOGICAL)
        return !value->is_complex && select_numbers(selection, value);
    select_mask(selection, value);
    return true;
}

_Noreturn static void fail_invalid(int position, int count) {
    const char *rule = "Array indices must be positive integers or logical values.";
    if (count == 1)
        da_fail("MATLAB:badsubscript", "%s", rule);
    da_fail("MATLAB:badsubscript", "Index in position %d is invalid. %s", position + 1, rule);
}

void da_select(const DArray *array, int count, const DaSubscript *subscripts, int64_t *extents,
               DaSelection *selections) {
    if (count < 1)
        da_fail("MATLAB:badsubscript", "An indexed assignment needs at least one subscript.");
    if (count > DA_MAX_DIMS)
        da_fail("Isthmus:tooManyDimensions", "An index can have at most %d subscripts.",
                DA_MAX_DIMS);
    for (int k = 0; k < count; k++) {
        extents[k] = da_end(array, k, count);
        if (!select_one(&selections[k], &subscripts[k], extents[k]))
            fail_invalid(k, count);
    }
}

void da_walk_selections(DaWalk *walk, int count, const DaSelection *selections,
                        const int64_t *extents) {
    da_walk_begin(walk, 0);
    int64_t stride = 1;
    for (int k = 0; k < count; k++) {
        const DaSelection *selection = &selections[k];
        walk->origin += selection->first * stride;
        da_walk_add(walk, (DaAxis){selection->count, selection->step * stride, selection->list});
        stride *= extents[k];
    }
}

int64_t da_end(const DArray *array, int position, int count) {
    if (!array)
        return count > 1 && position > 1;
    if (position < count - 1)
        return da_dim(array, position);
    int64_t product = 1;
    for (int k = position; k < array->ndims; k++)
        product *= array->dims[k];
    return product;
}

/* The position that a subscript names, from 1; not positive unless it is a valid scalar. */
static inline int64_t scalar_subscript(const DaSubscript *subscript) {
    const DArray *value = subscript->value;
    if (!value)
        return subscript->count == 1 ? subscript->first : 0;
    if (value->numel != 1 || !da_is_numeric(value) || value->is_complex)
        return 0;
    return whole_subscript(value->cls == DA_DOUBLE ? *(const double *)value->data
                                                   : da_real_at(value, 0));
}

int64_t da_element_offset(const DArray *array, int count, const DaSubscript *subscripts) {
    if (count < 1)
        return -1;
    int64_t offset = 0;
    for (int k = count - 1; k >= 0; k--) {
        int64_t extent = count == 1 ? array->numel : da_end(array, k, count);
        int64_t position = scalar_subscript(&subscripts[k]);
        if (position < 1 || position > extent)
            return -1;
        offset = offset * extent + position - 1;
    }
    return offset;
}

int da_vector_dim(int ndims, const int64_t *dims) {
    int found = -1;
    for (int k = 0; k < ndims; k++) {
        if (dims[k] == 1)
            continue;
        if (found >= 0)
            return -1;
        found = k;
    }
    return found;
}

void da_vector_shape(DaShape *shape, int dim, int64_t length) {
    shape->ndims = dim < 2 ? 2 : dim + 1;
    for (int k = 0; k < shape->ndims; k++)
        shape->dims[k] = k == dim ? length : 1;
}
