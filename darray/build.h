/* Arrays built from others: ranges, concatenation and rearrangement, for every class. */
#pragma once

#include "darray/value.h"

/* first:step:limit on doubles. Element k is da_range_at(range, k). */
typedef struct DaRange {
    double first, step, last;
    int64_t count; /* at most 2^52, which an endless range has */
} DaRange;

DaRange da_range_plan(double first, double step, double limit) __attribute__((const));

static inline double da_range_at(const DaRange *range, int64_t k) {
    if (k == 0)
        return range->first;
    return k == range->count - 1 ? range->last : range->first + (double)k * range->step;
}

/* The class of first:step:limit, or an error if the operands make no range. */
DaClass da_range_class(const DArray *first, const DArray *step, const DArray *limit);
/* `step` is NULL for first:limit. */
DArray *da_range(DArray *first, DArray *step, DArray *limit);

/* Joins along `dim` (from 0) by the rules of brackets: [a; b] is 0 and [a, b] is 1. */
DArray *da_concat(int dim, int64_t count, DArray *const *values);
/* The same, but appending to a long array over and over takes amortised constant time for each
 * element. The result may share the buffer of the first operand, so it must not be written. */
DArray *da_append(int dim, int64_t count, DArray *const *values);
DArray *da_transpose(DArray *value, bool conjugate);
/* `order` is a permutation of 0 .. count-1, and count is at least ndims. */
DArray *da_permute(DArray *value, int count, const int *order);
