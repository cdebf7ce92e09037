/* Arrays of class string. Each slot holds a char row, which is 0x0 if it is empty, or else [] for a
 * missing string; see da_is_missing. So a new array, and what growth adds, is all missing. */
#pragma once

#include "darray/value.h"

/* The constant `missing`: a missing string scalar, which among floats alone stands for NaN. */
DArray *da_missing(void);
bool da_is_missing_constant(const DArray *value);

/* string(value): the rows of chars, the cells of a cell array, or each number as num2str has it,
 * with NaN missing. May return its argument. */
DArray *da_to_strings(DArray *value);
/* A cell array of the same shape, with '' for a missing string. */
DArray *da_strings_to_cell(const DArray *strings);
/* A logical array that is true for the missing strings. */
DArray *da_missing_mask(const DArray *strings);
