/* Reading, writing and deleting with parentheses, for every class. */
#pragma once

#include "darray/value.h"

enum { DA_ALL = -1 };

/* A subscript as the program wrote it, counted from 1 and not yet checked. Either `value` (numbers,
 * a mask or the char ':'), or with no value a row of `count` integers, or a colon (count DA_ALL).
 */
typedef struct DaSubscript {
    DArray *value;
    int64_t first, step, count;
} DaSubscript;

/* array(subscripts). A complex result with no imaginary part is real. */
DArray *da_index(DArray *array, int count, const DaSubscript *subscripts);
/* The same, but a contiguous block shares the buffer. The array cannot be updated in place while
 * the result lives, so this is for operands that are used at once. */
DArray *da_index_view(DArray *array, int count, const DaSubscript *subscripts);
/* The offset of the element that the subscripts select, or -1 unless they are valid scalars that
 * lie inside the array. Raises no error. */
int64_t da_element_offset(const DArray *array, int count, const DaSubscript *subscripts);
/* How many elements an assignment with these subscripts would write. `array` may be NULL. */
int64_t da_selection_size(const DArray *array, int count, const DaSubscript *subscripts);
/* The value of `end` at `position` (from 0) of `count` subscripts. */
int64_t da_end(const DArray *array, int position, int count);

/* (*slot)(subscripts) = value, in place if it can be. A NULL slot is an unassigned variable. Growth
 * doubles the capacity. After an error the slot's value is unchanged. The array keeps its class,
 * except that an empty plain one gives way to a class that is not plain. */
void da_assign(DArray **slot, int count, const DaSubscript *subscripts, DArray *value);
/* (*slot)(subscripts) = [] */
void da_delete(DArray **slot, int count, const DaSubscript *subscripts);
/* Cuts an unshared real vector down to `count` elements from `first`, counted from 0, and moves
 * none of them. For any other value or bounds it returns false. */
bool da_keep_only(DArray *vector, int64_t first, int64_t count);
