/* Operators, literals and statements on values of any class. Results are temporaries. */
#pragma once

#include "darray/elementwise.h"

/* da_binary, and what the operators mean for strings and handles. */
DArray *mm_binary(DaBinaryOp op, DArray *left, DArray *right, DaSpare spare);

/* [a, b, ...] is dimension 1 and [a; b; ...] dimension 0. Lists are spread. */
DArray *mm_concat(int dim, int count, DArray *const *values);
/* One row of {a, b, ...}. Lists are spread; rows are then joined with mm_concat. */
DArray *mm_cell_row(int count, DArray *const *values);

/* For a condition: what the method `logical` makes of an object, or else the value itself. */
DArray *mm_testable(DArray *value);
/* An operand of && or ||, which must be convertible to a logical scalar. */
bool mm_operand_truth(const DArray *value);
bool mm_case_matches(DArray *subject, DArray *label);

/* for x = values: the number of passes, and the column of pass `index`, from 0. */
int64_t mm_column_count(const DArray *values);
DArray *mm_column(DArray *values, int64_t index);

/* The echo of a statement with no semicolon. Each value of a list is shown under the name. */
void mm_echo(const char *name, DArray *value);
