/* Elementary functions of many doubles at once, by the C library's vector forms. */
#pragma once

#include "darray/elementwise.h"

/* Shorter arrays get the scalar functions, and so the same bits as their elements would alone. */
enum { DA_VECTOR_MATH_LEAST = 64 };

bool da_uses_vector_math(int64_t total);

/* Those whose results people expect to be exact, such as log10, are left out. */
static inline bool da_has_vector_form(DaUnaryOp op) {
    return op == DA_EXP || op == DA_EXPM1 || op == DA_LOG || op == DA_LOG1P ||
           (op >= DA_SIN && op <= DA_TANH);
}

/* out[i] = op(in[i]) for a part of an array of `total` elements. `out` may be `in`. An element's
 * result does not depend on its place. */
void da_vector_math(DaUnaryOp op, int64_t count, double *out, const double *in, int64_t total);
/* The same for da_power. Whole exponents keep the scalar function, so that 2 .^ k is exact. */
void da_vector_power(int64_t count, double *out, const double *in, double exponent, int64_t total);
