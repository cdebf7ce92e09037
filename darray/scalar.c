/* The rare paths of scalar.h, kept out of the loops that inline it. */
#include "darray/scalar.h"

#include <float.h>

#include "darray/error.h"

const double da_limits[DA_CHAR + 1][2] = {
    [DA_INT8] = {INT8_MIN, INT8_MAX},    [DA_UINT8] = {0, UINT8_MAX},
    [DA_INT16] = {INT16_MIN, INT16_MAX}, [DA_UINT16] = {0, UINT16_MAX},
    [DA_INT32] = {INT32_MIN, INT32_MAX}, [DA_UINT32] = {0, UINT32_MAX},
};

void da_fail_nan_to_logical(void) {
    da_fail("MATLAB:nologicalnan", "NaN's cannot be converted to logicals.");
}

/* A fractional divisor such as 0.1 is inexact, so a quotient within rounding of a whole number
 * counts as one: mod(0.3, 0.1) is 0. */
static bool is_nearly_multiple(double x, double y, double epsilon) {
    double quotient = fabs(x / y);
    return y != trunc(y) && !(fabs(quotient - round(quotient)) > epsilon * quotient);
}

double da_rem_general(double x, double y) {
    if (y == 0 || isnan(y) || !isfinite(x))
        return NAN;
    if (da_is_small_whole(x) && da_is_small_whole(y))
        return (double)((int64_t)x % (int64_t)y);
    return is_nearly_multiple(x, y, DBL_EPSILON) ? 0
                                                 : fmod(x, y) + 0.0; /* adding 0 turns -0 into 0 */
}

double da_mod_general(double x, double y) {
    if (y == 0)
        return x + 0.0;
    double rest = da_rem_general(x, y);
    return rest != 0 && (x < 0) != (y < 0) ? rest + y : rest;
}

static bool divides_as_singles(double x, double y) {
    return isfinite(x) && isfinite(y) && is_nearly_multiple(x, y, FLT_EPSILON);
}

double da_mod_single(double x, double y) {
    return divides_as_singles(x, y) ? 0 : da_mod(x, y);
}

double da_rem_single(double x, double y) {
    return divides_as_singles(x, y) ? 0 : da_rem(x, y);
}

static uint64_t bits_of(double x) {
    if (!(x >= -0x1p63 && x < 0x1p64) || x != trunc(x))
        da_fail("MATLAB:bitops:outOfRange",
                "Operands of bit operations must be whole numbers that fit 64 bits, not %g.", x);
    return x < 0 ? (uint64_t)(int64_t)x : (uint64_t)x;
}

double da_bits_general(char operation, double x, double y) {
    uint64_t left = bits_of(x), right = bits_of(y);
    return (double)(operation == '&'   ? left & right
                    : operation == '|' ? left | right
                                       : left ^ right);
}
