/* Built-ins of real double scalars that need no box; see infer/direct.c in the translator. Each
 * gives the built-in's own bits, or returns false to leave an unusual operand or an error to it. */
#pragma once

#include "runtime/matlab/compiled/strips.h"

#define MM_DIRECT(name)                                                                            \
    MM_INLINE bool mm_direct_##name(__attribute__((unused)) MMStrip vector,                        \
                                    __attribute__((unused)) int count, const double *in,           \
                                    double *out)

/* The C compiler would round these better than the library does, for a constant. */
double mm_library_erf(double x) __asm__("erf") __attribute__((const));
double mm_library_erfc(double x) __asm__("erfc") __attribute__((const));
double mm_library_tgamma(double x) __asm__("tgamma") __attribute__((const));
double mm_library_lgamma(double x) __asm__("lgamma");

MM_DIRECT(erf) {
    *out = mm_library_erf(*in);
    return true;
}

MM_DIRECT(erfc) {
    *out = mm_library_erfc(*in);
    return true;
}

MM_DIRECT(gamma) {
    *out = mm_library_tgamma(*in);
    return *in > 0;
}

MM_DIRECT(gammaln) {
    *out = mm_library_lgamma(*in);
    return *in > 0;
}

MM_DIRECT(factorial) {
    enum { LAST_EXACT = 22 };
    *out = 1;
    if (!mm_is_modest(*in) || *in < 0 || *in > LAST_EXACT)
        return false;
    for (int factor = 2; factor <= (int)*in; factor++)
        *out *= factor;
    return true;
}

MM_DIRECT(deg2rad) {
    *out = *in * (M_PI / 180);
    return true;
}

MM_DIRECT(polyval) {
    const double *coefficients = vector.data;
    if (vector.size.rows == 0 || !mm_is_thin(vector.size))
        return false;
    *out = coefficients[0];
    for (int64_t k = 1; k < mm_count_of(vector.size); k++)
        *out = *out * *in + coefficients[k];
    return true;
}

/* Whether a vector holds `count` sizes, whose product is surely exact. */
MM_INLINE bool mm_are_plain_sizes(MMStrip vector, int count) {
    const double *sizes = vector.data;
    bool are_plain = mm_count_of(vector.size) == count;
    double product = 1;
    for (int k = 0; k < count && are_plain; k++) {
        are_plain = mm_is_modest(sizes[k]) && sizes[k] >= 1;
        product *= sizes[k];
    }
    return mm_likely(are_plain && product < 0x1p52);
}

/* `count` is that of the subscripts. */
MM_DIRECT(sub2ind) {
    const double *sizes = vector.data;
    if (!mm_are_plain_sizes(vector, count))
        return false;
    *out = 0;
    for (int k = count - 1; k >= 0; k--) {
        if (!mm_likely(in[k] >= 1 && in[k] <= sizes[k] && in[k] == floor(in[k])))
            return false;
        *out = *out * sizes[k] + (in[k] - 1);
    }
    *out += 1;
    return true;
}

MM_DIRECT(ind2sub) {
    const double *sizes = vector.data;
    if (!mm_are_plain_sizes(vector, count) || !mm_is_modest(*in) || *in < 1)
        return false;
    int64_t rest = (int64_t)*in - 1;
    for (int k = 0; k < count - 1; k++) {
        out[k] = (double)(rest % (int64_t)sizes[k] + 1);
        rest /= (int64_t)sizes[k];
    }
    out[count - 1] = (double)(rest + 1);
    return true;
}
