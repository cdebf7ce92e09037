/* Applying a formula on numbers to every element of arrays that expand to one shape.
 * Formulas work in double; the result is single if any argument is. */
#pragma once

#include <complex.h>

#include "runtime/matlab/builtins/math/operands.h"

enum { MM_MAX_OPERANDS = 3 };
typedef double MMFormula(const double *operands, int option);

/* Of the one real argument. */
DArray *mm_apply_unary(const MMCall *call, double (*function)(double));
/* Of the first `count` arguments, which must be real. NaN gives NaN without a call. */
DArray *mm_apply_formula(const MMCall *call, int count, MMFormula *formula, int option);
/* An error unless every element of the argument is NaN or lies from `low` to `high`. */
void mm_require_within(const MMCall *call, int index, double low, double high);

/* Makes each array double, and of the shape that all expand to, which is returned. */
DaShape mm_expand_together(const MMCall *call, int count, DArray **arrays);
/* Single if any of the first `count` arguments is, else double. */
DaClass mm_result_class(const MMCall *call, int count);
