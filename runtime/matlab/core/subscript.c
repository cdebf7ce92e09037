/* Subscripts as values, and values as subscripts. */
#include "runtime/matlab/core/subscript.h"

#include <math.h>

#include "darray/build.h"
#include "darray/elementwise.h"
#include "darray/error.h"
#include "darray/sparse/sparse.h"
#include "darray/text.h"
#include "runtime/matlab/core/access.h"
#include "runtime/matlab/objects/dispatch.h"

static bool is_list(const DaSubscript *subscript) {
    return subscript->value && subscript->value->cls == DA_LIST;
}

static bool is_object(const DaSubscript *subscript) {
    return subscript->value && subscript->value->cls == DA_OBJECT;
}

/* The method subsindex counts from 0. */
static DArray *object_as_subscript(DArray *object) {
    DArray *offsets = mm_try_method("subsindex", 1, &object);
    if (!offsets)
        da_fail("MATLAB:badsubscript", "Class %s has no subsindex, so it cannot be a subscript.",
                da_class_of(object));
    return da_binary(DA_PLUS, offsets, da_scalar(1), DA_SPARE_NONE);
}

const DaSubscript *mm_spread_subscripts(int *count, const DaSubscript *subscripts) {
    int64_t total = 0;
    bool has_list = false;
    for (int k = 0; k < *count; k++) {
        has_list |= is_list(&subscripts[k]) || is_object(&subscripts[k]);
        total += is_list(&subscripts[k]) ? subscripts[k].value->numel : 1;
    }
    if (!has_list)
        return subscripts;
    if (total >= MM_MANY)
        da_fail("MATLAB:TooManyInputs", "a comma-separated list has too many values");
    DaSubscript *spread = da_scratch(total, sizeof *spread);
    DaSubscript *next = spread;
    for (int k = 0; k < *count; k++) {
        if (!is_list(&subscripts[k]))
            *next++ = subscripts[k];
        else
            for (int64_t item = 0; item < subscripts[k].value->numel; item++)
                *next++ = (DaSubscript){.value = da_slots(subscripts[k].value)[item]};
    }
    for (next = spread; next < spread + total; next++)
        if (is_object(next))
            next->value = object_as_subscript(next->value);
    *count = (int)total;
    return spread;
}

DArray *mm_subscript_value(const DaSubscript *subscript) {
    if (subscript->value)
        return subscript->value;
    if (subscript->count == 1)
        return da_scalar((double)subscript->first);
    if (subscript->count == DA_ALL)
        return da_text(":");
    DArray *row = da_new_matrix(DA_DOUBLE, 1, subscript->count);
    double *elements = row->data;
    for (int64_t k = 0; k < subscript->count; k++)
        elements[k] = (double)(subscript->first + k * subscript->step);
    return row;
}

static bool is_small_integer(double number) {
    return fabs(number) <= (double)DA_MAX_NUMEL && number == (double)(int64_t)number;
}

DaSubscript mm_range_subscript(double first, double step, double limit) {
    if (first == 0 && signbit(first)) /* a handle may be given the range, and see the sign */
        return (DaSubscript){.value =
                                 da_range(da_scalar(first), da_scalar(step), da_scalar(limit))};
    if (is_small_integer(first) && is_small_integer(step) && is_small_integer(limit)) {
        int64_t span = (int64_t)limit - (int64_t)first;
        int64_t stride = (int64_t)step;
        bool is_empty = stride == 0 || (stride > 0 ? span < 0 : span > 0);
        int64_t count = is_empty ? 0 : (stride == 1 ? span : span / stride) + 1;
        return (DaSubscript){NULL, (int64_t)first, stride, count};
    }
    DaRange range = da_range_plan(first, step, limit);
    if (is_small_integer(first) && is_small_integer(step) && is_small_integer(range.last))
        return (DaSubscript){NULL, (int64_t)first, (int64_t)step, range.count};
    return (DaSubscript){.value = da_range(da_scalar(first), da_scalar(step), da_scalar(limit))};
}

static bool is_colon(const DaSubscript *subscript) {
    const DArray *value = subscript->value;
    if (!value)
        return subscript->count == DA_ALL;
    return value->cls == DA_CHAR && value->numel == 1 && *(const DaChar *)value->data == ':';
}

static _Noreturn void fail_subscript(void) {
    da_fail("MATLAB:badsubscript", "Array indices must be positive integers or logical values.");
}

MMSelection mm_selection(const DArray *array, int position, int count,
                         const DaSubscript *subscripts) {
    if (is_colon(&subscripts[position])) {
        int64_t extent = da_end(array, position, count);
        /* In a value that has no shape yet, a colon takes the extent of the one new element. */
        if (count > 1 && array->rows == 0 && array->cols == 0)
            extent = 1;
        return (MMSelection){extent, extent};
    }
    const DArray *value = da_full(mm_subscript_value(&subscripts[position]));
    if (!da_is_plain(value) || value->is_complex)
        fail_subscript();
    MMSelection selection = {0, 0};
    for (int64_t k = 0; k < value->numel; k++) {
        double number = da_real_at(value, k);
        if (value->cls == DA_LOGICAL && number == 0)
            continue;
        if (number < 1 || !is_small_integer(number))
            fail_subscript();
        int64_t index = value->cls == DA_LOGICAL ? k + 1 : (int64_t)number;
        selection.count++;
        if (index > selection.highest)
            selection.highest = index;
    }
    return selection;
}
