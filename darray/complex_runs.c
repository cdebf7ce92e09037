/* Each loop uses the plain formula, and says whether any element was outside that formula's range.
 * Those few are then done again by the C library. The parts are computed into separate arrays,
 * since GCC fuses the products of interleaved ones even when it is told not to. */
#include "darray/complex_runs.h"

#include <math.h>

#include "darray/kernel.h"
#include "darray/vector_math.h"

typedef struct Parts {
    double real[DA_BLOCK], imag[DA_BLOCK];
} Parts;

DA_VECTORISED static void interleave(DaComplex *out, const Parts *parts, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        ((double *)out)[2 * i] = parts->real[i];
        ((double *)out)[2 * i + 1] = parts->imag[i];
    }
}

static inline void set_parts(Parts *parts, int64_t i, DaComplex z) {
    parts->real[i] = creal(z);
    parts->imag[i] = cimag(z);
}

/* C makes an infinity of a product whose parts both came out NaN, unless all that it had was NaN.
 */
static inline bool may_be_infinite(double real, double imag, const double *x, const double *y) {
    return isnan(real) & isnan(imag) & !(isnan(x[0]) & isnan(x[1])) & !(isnan(y[0]) & isnan(y[1]));
}

DA_VECTORISED static bool multiply_plainly(Parts *restrict parts, const double *x, const double *y,
                                           int64_t count) {
    int64_t has_others = 0;
    for (int64_t i = 0; i < count; i++, x += 2, y += 2) {
        double real = x[0] * y[0] - x[1] * y[1], imag = x[0] * y[1] + x[1] * y[0];
        parts->real[i] = real;
        parts->imag[i] = imag;
        has_others |= may_be_infinite(real, imag, x, y);
    }
    return has_others;
}

static void multiply(Parts *parts, const DaComplex *x, const DaComplex *y, int64_t count) {
    if (!multiply_plainly(parts, (const double *)x, (const double *)y, count))
        return;
    for (int64_t i = 0; i < count; i++)
        if (may_be_infinite(parts->real[i], parts->imag[i], (const double *)&x[i],
                            (const double *)&y[i]))
            set_parts(parts, i, x[i] * y[i]);
}

void da_multiply_run(DaComplex *out, const DaComplex *x, const DaComplex *y, int64_t count) {
    Parts parts;
    multiply(&parts, x, y, count);
    interleave(out, &parts, count);
}

DA_VECTORISED static void square_reals(Parts *restrict parts, const double *z, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        bool is_real = z[2 * i + 1] == 0;
        parts->real[i] = is_real ? z[2 * i] * z[2 * i] : parts->real[i];
        parts->imag[i] = is_real ? 0 : parts->imag[i];
    }
}

void da_square_run(DaComplex *out, const DaComplex *z, int64_t count) {
    Parts parts;
    multiply(&parts, z, z, count);
    square_reals(&parts, (const double *)z, count);
    interleave(out, &parts, count);
}

/* The squares neither overflowed nor lost their bits, or there was nothing to lose. */
static inline bool is_plain_size(double size, const double *z) {
    return ((size > 0x1p-450) & (size < 0x1p450)) | ((z[0] == 0) & (z[1] == 0)) |
           (isnan(z[0]) & isnan(z[1]));
}

DA_VECTORISED static bool measure_plainly(double *restrict out, const double *z, int64_t count) {
    int64_t has_others = 0;
    for (int64_t i = 0; i < count; i++, z += 2) {
        out[i] = sqrt(z[0] * z[0] + z[1] * z[1]);
        has_others |= !is_plain_size(out[i], z);
    }
    return has_others;
}

void da_magnitude_run(double *out, const DaComplex *z, int64_t count) {
    if (!measure_plainly(out, (const double *)z, count))
        return;
    for (int64_t i = 0; i < count; i++)
        if (!is_plain_size(out[i], (const double *)&z[i]))
            out[i] = cabs(z[i]);
}

void da_exp_run(DaComplex *out, const DaComplex *z, int64_t count) {
    Parts parts = {0};
    double sizes[DA_BLOCK] = {0};
    for (int64_t i = 0; i < count; i++) {
        sizes[i] = creal(z[i]);
        parts.imag[i] = cimag(z[i]);
    }
    da_vector_math(DA_EXP, count, sizes, sizes, DA_VECTOR_MATH_LEAST);
    da_vector_math(DA_COS, count, parts.real, parts.imag, DA_VECTOR_MATH_LEAST);
    da_vector_math(DA_SIN, count, parts.imag, parts.imag, DA_VECTOR_MATH_LEAST);
    for (int64_t i = 0; i < count; i++)
        out[i] = fabs(creal(z[i])) < 700 && isfinite(cimag(z[i]))
                     ? da_from_parts(sizes[i] * parts.real[i], sizes[i] * parts.imag[i])
                     : cexp(z[i]);
}
