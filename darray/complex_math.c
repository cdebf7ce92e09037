/* Loading and storing complex elements, and the complex power. */
#include "darray/complex_math.h"

#include "darray/kernel.h"
#include "darray/scalar.h"

const DaComplex *da_load_complex(const DArray *value, int64_t first, int64_t count,
                                 bool round_to_single, DaComplex *buffer) {
    if (value->is_complex && value->cls == DA_DOUBLE && !round_to_single)
        return (const DaComplex *)value->data + first;
    double converted[2 * DA_BLOCK];
    int width = value->is_complex ? 2 : 1;
    const double *parts = da_load_parts(value, first * width, count * width, converted);
    for (int64_t i = 0; i < count; i++) {
        double real = parts[i * width], imag = value->is_complex ? parts[2 * i + 1] : 0;
        /* Volatile, because GCC 12 drops a vectorised pair of conversions to float and back. */
        if (round_to_single) {
            volatile float rounded_real = (float)real, rounded_imag = (float)imag;
            real = rounded_real;
            imag = rounded_imag;
        }
        buffer[i] = da_from_parts(real, imag);
    }
    return buffer;
}

void da_store_complex(DArray *value, int64_t first, int64_t count, const DaComplex *elements) {
    if (value->cls == DA_DOUBLE && elements == (const DaComplex *)value->data + first)
        return;
    if (value->is_complex) {
        da_store_parts(value, 2 * first, 2 * count, (const double *)elements);
        return;
    }
    double reals[DA_BLOCK];
    for (int64_t i = 0; i < count; i++)
        reals[i] = creal(elements[i]);
    da_store_parts(value, first, count, reals);
}

static DaComplex whole_power(DaComplex base, int exponent) {
    if (exponent == 0)
        return 1;
    unsigned bits = exponent < 0 ? -(unsigned)exponent : (unsigned)exponent;
    for (; bits % 2 == 0; bits /= 2)
        base *= base;
    DaComplex result = base;
    while (bits /= 2) {
        base *= base;
        if (bits % 2)
            result *= base;
    }
    return exponent < 0 ? 1 / result : result;
}

DaComplex da_complex_power(DaComplex base, DaComplex exponent) {
    double real_exponent = creal(exponent);
    if (cimag(base) == 0)
        base = creal(base); /* -0 would choose the other side of the cut */
    if (cimag(exponent) != 0)
        return base == 0 && real_exponent > 0 ? 0 : cexp(exponent * clog(base));
    if (cimag(base) == 0 && da_power_is_real(creal(base), real_exponent))
        return da_power(creal(base), real_exponent);
    if (fabs(real_exponent) <= 1024 && real_exponent == trunc(real_exponent))
        return whole_power(base, (int)real_exponent);
    if (real_exponent == 0.5)
        return csqrt(base);
    double size = pow(cabs(base), real_exponent), angle = carg(base) * real_exponent;
    return da_from_parts(size * cos(angle), size * sin(angle));
}
