/* The real functions of unary.def and binary.def, and conversions from double.
 *
 * The array kernels and compiled scalar code both call these, so they agree to the last bit. Every
 * generated file includes this header: it stays light, and rare paths are in scalar.c. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#include "darray/value.h"

_Noreturn void da_fail_nan_to_logical(void) __attribute__((cold));
double da_mod_general(double x, double y) __attribute__((const));
double da_rem_general(double x, double y) __attribute__((const));
double da_mod_single(double x, double y) __attribute__((const));
double da_rem_single(double x, double y) __attribute__((const));
/* '&', '|' or '^' of any two doubles; an error unless both are whole and fit 64 bits. */
double da_bits_general(char operation, double x, double y);

/* Conversions. To an integer: halves round away from zero, the range saturates, NaN is 0. */

/* Truncating this rounds x. Adding a full half would carry the double just below 0.5 up to 1. */
static inline double da_plus_half(double x) {
    return x + copysign(0x1.fffffffffffffp-2, x);
}

/* The least and the greatest of each class up to 32 bits. Given constants, GCC would branch on
 * them, and then not vectorise. */
extern const double da_limits[DA_CHAR + 1][2];

/* What would truncate to -0 becomes 0, since GCC 12 takes (double)(int)x for trunc(x). */
static inline double da_clamp(double x, double low, double high) {
    double zero = da_limits[DA_UINT8][0];
    x = fabs(x) >= 1 ? x : zero;
    x = x > low ? x : low;
    return x < high ? x : high;
}

static inline double da_saturate(double x, DaClass cls) {
    return da_clamp(da_plus_half(x), da_limits[cls][0], da_limits[cls][1]);
}

static inline int8_t da_to_int8(double x) {
    return (int8_t)da_saturate(x, DA_INT8);
}
static inline uint8_t da_to_uint8(double x) {
    return (uint8_t)da_saturate(x, DA_UINT8);
}
static inline int16_t da_to_int16(double x) {
    return (int16_t)da_saturate(x, DA_INT16);
}
static inline uint16_t da_to_uint16(double x) {
    return (uint16_t)da_saturate(x, DA_UINT16);
}
static inline int32_t da_to_int32(double x) {
    return (int32_t)da_saturate(x, DA_INT32);
}
static inline uint32_t da_to_uint32(double x) {
    return (uint32_t)da_saturate(x, DA_UINT32);
}
static inline int64_t da_to_int64(double x) {
    return x >= 0x1p63 ? INT64_MAX : (int64_t)da_clamp(da_plus_half(x), -0x1p63, 0x1p63);
}
static inline uint64_t da_to_uint64(double x) {
    return x >= 0x1p64 ? UINT64_MAX : (uint64_t)da_clamp(da_plus_half(x), 0, 0x1p64);
}
/* Unlike the integers, a char drops the fraction. */
static inline DaChar da_to_char(double x) {
    return (DaChar)da_clamp(x, 0, UINT16_MAX);
}
static inline bool da_to_logical(double x) {
    if (isnan(x))
        da_fail_nan_to_logical();
    return x != 0;
}

/* One argument */

static inline double da_negate(double x) {
    return -x;
}
static inline double da_identity(double x) {
    return x;
}
static inline double da_zero(double x) {
    (void)x;
    return 0;
}
static inline double da_sign(double x) {
    return x > 0 ? 1 : x < 0 ? -1 : fabs(x);
}
/* The C library's round(), but inline and vectorisable. */
static inline double da_round(double x) {
    return trunc(da_plus_half(x));
}
static inline double da_angle(double x) {
    return atan2(0, x);
}
static inline bool da_not(double x) {
    return !da_to_logical(x);
}
static inline bool da_isnan(double x) {
    return isnan(x);
}
static inline bool da_isinf(double x) {
    return fabs(x) == INFINITY;
}
static inline bool da_isfinite(double x) {
    return fabs(x) < INFINITY;
}

/* Two arguments */

static inline double da_plus(double x, double y) {
    return x + y;
}
static inline double da_minus(double x, double y) {
    return x - y;
}
static inline double da_times(double x, double y) {
    return x * y;
}
static inline double da_rdivide(double x, double y) {
    return x / y;
}
static inline double da_ldivide(double x, double y) {
    return y / x;
}
/* The choice is one instruction, and only NaN takes a branch. */
static inline double da_min(double x, double y) {
    double least = y < x ? y : x;
    return __builtin_expect(isnan(least), false) ? y : least;
}
static inline double da_max(double x, double y) {
    double most = y > x ? y : x;
    return __builtin_expect(isnan(most), false) ? y : most;
}

/* True if x / y cannot round across a whole number, and that number times y is exact. */
static inline bool da_divides_plainly(double x, double y) {
    return fabs(x) < 0x1p52 && fabs(y) < 0x1p52 && y != 0 && y == (double)(int64_t)y;
}

static inline double da_mod(double x, double y) {
    if (__builtin_expect(da_divides_plainly(x, y), true)) {
        double rest = x - floor(x / y) * y;
        if (__builtin_expect(y > 0 ? rest >= 0 : rest <= 0, true)) /* unless x / y underflowed */
            return rest;
    }
    return da_mod_general(x, y);
}

static inline double da_rem(double x, double y) {
    if (__builtin_expect(da_divides_plainly(x, y), true))
        return x - trunc(x / y) * y;
    return da_rem_general(x, y);
}

static inline bool da_power_is_real(double base, double exponent) {
    return exponent == trunc(exponent) || !(base < 0) || isnan(exponent);
}

static inline double da_power(double base, double exponent) {
    if (exponent == 2)
        return base * base;
    if (exponent == 3)
        return base * base * base;
    if (exponent == -1)
        return 1 / base;
    if (exponent == 1)
        return base;
    return exponent == 0 ? 1 : pow(base, exponent);
}

static inline bool da_is_small_whole(double x) {
    return fabs(x) < 0x1p63 && x == (double)(int64_t)x;
}

/* Negative operands, which the signed classes supply, are in two's complement. */
static inline double da_bitand(double x, double y) {
    if (da_is_small_whole(x) && da_is_small_whole(y))
        return (double)((int64_t)x & (int64_t)y);
    return da_bits_general('&', x, y);
}
static inline double da_bitor(double x, double y) {
    if (da_is_small_whole(x) && da_is_small_whole(y))
        return (double)((int64_t)x | (int64_t)y);
    return da_bits_general('|', x, y);
}
static inline double da_bitxor(double x, double y) {
    if (da_is_small_whole(x) && da_is_small_whole(y))
        return (double)((int64_t)x ^ (int64_t)y);
    return da_bits_general('^', x, y);
}

static inline bool da_eq(double x, double y) {
    return x == y;
}
static inline bool da_ne(double x, double y) {
    return x != y;
}
static inline bool da_lt(double x, double y) {
    return x < y;
}
static inline bool da_le(double x, double y) {
    return x <= y;
}
static inline bool da_gt(double x, double y) {
    return x > y;
}
static inline bool da_ge(double x, double y) {
    return x >= y;
}

/* Both operands are always checked for NaN. */
static inline bool da_and(double x, double y) {
    bool left = da_to_logical(x), right = da_to_logical(y);
    return left && right;
}
static inline bool da_or(double x, double y) {
    bool left = da_to_logical(x), right = da_to_logical(y);
    return left || right;
}
static inline bool da_xor(double x, double y) {
    bool left = da_to_logical(x), right = da_to_logical(y);
    return left != right;
}
