/* What reading and assignment both need to know of subscripts. Internal to the core. */
#pragma once

#include "darray/index.h"
#include "runtime/matlab/core/class.h"

/* The subscript counted from 0, if it is a plain scalar from 1 to `extent`; else -1. */
static inline int64_t mm_quick_position(const DaSubscript *subscript, int64_t extent) {
    const DArray *value = subscript->value;
    if (!value) {
        bool is_inside = subscript->first >= 1 && subscript->first <= extent;
        return subscript->count == 1 && is_inside ? subscript->first - 1 : -1;
    }
    if (value->cls != DA_DOUBLE || value->numel != 1 || value->is_complex)
        return -1;
    double number = *(const double *)value->data;
    if (!(number >= 1 && number <= (double)extent))
        return -1;
    int64_t position = (int64_t)number;
    return (double)position == number ? position - 1 : -1;
}

/* da_element_offset for its commonest cases; -1 says nothing about the others. */
static inline int64_t mm_quick_offset(const DArray *array, int count,
                                      const DaSubscript *subscripts) {
    if (count == 1)
        return mm_quick_position(&subscripts[0], array->numel);
    if (count != 2)
        return -1;
    int64_t row = mm_quick_position(&subscripts[0], array->rows);
    int64_t column = mm_quick_position(&subscripts[1], array->cols);
    return row < 0 || column < 0 ? -1 : row + column * array->rows;
}

/* Replaces each list by its items, and updates the count. The result may be scratch memory. */
const DaSubscript *mm_spread_subscripts(int *count, const DaSubscript *subscripts);
/* The subscript as the argument of a call. */
DArray *mm_subscript_value(const DaSubscript *subscript);

/* The subscript, if it is one key of a map or the like; else NULL. */
static inline DArray *mm_only_key(const DArray *base, int count, const DaSubscript *subscripts) {
    if (base->cls != DA_OBJECT || !mm_class_of(base)->paren || count != 1)
        return NULL;
    DArray *key = mm_subscript_value(subscripts);
    return key->cls == DA_LIST ? NULL : key;
}

/* What one subscript selects along its dimension. */
typedef struct MMSelection {
    int64_t count;
    int64_t highest; /* counted from 1 */
} MMSelection;

/* Of subscript `position` on `array`. One that is not valid for an assignment is an error. */
MMSelection mm_selection(const DArray *array, int position, int count,
                         const DaSubscript *subscripts);
