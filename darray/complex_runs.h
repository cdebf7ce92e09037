/* The commonest operations on runs of at most DA_BLOCK complex numbers, in loops that vectorise.
 * `out` may be an operand. */
#pragma once

#include "darray/complex_math.h"

/* The same bits as C's product, and as da_complex_power. */
void da_multiply_run(DaComplex *out, const DaComplex *x, const DaComplex *y, int64_t count);
void da_square_run(DaComplex *out, const DaComplex *z, int64_t count);

/* Within a few ulps of cabs and cexp, so only for arrays that get vector maths. */
void da_magnitude_run(double *out, const DaComplex *z, int64_t count);
void da_exp_run(DaComplex *out, const DaComplex *z, int64_t count);
