/* Rounding to decimal digits, and division with a choice of rounding. */
#include "runtime/matlab/builtins/math/operands.h"

typedef enum Tie { FROM_ZERO, TO_ZERO, TO_EVEN, TO_ODD, TO_PLUS, TO_MINUS, TIE_COUNT } Tie;
enum { MAX_DIGITS = 1000 };

static double to_whole(double x, Tie tie) {
    double away = da_round(x), toward = trunc(x);
    if (tie == FROM_ZERO || fabs(x - toward) != 0.5)
        return away;
    if (tie == TO_EVEN || tie == TO_ODD)
        return (fmod(away, 2) == 0) == (tie == TO_EVEN) ? away : toward;
    return tie == TO_ZERO ? toward : tie == TO_PLUS ? ceil(x) : floor(x);
}

/* The scale is always a whole power of ten, which is exact where 0.01 is not. */
static double to_digits(double x, int digits, Tie tie) {
    if (digits > 300)
        return fabs(x) < 1e-280 ? (double)(roundl(x * powl(10, digits)) / powl(10, digits)) : x;
    double scale = pow(10, fabs((double)digits));
    if (digits < 0)
        return isinf(scale) && isfinite(x) ? 0 : isinf(x) ? x : to_whole(x / scale, tie) * scale;
    return fabs(x * scale) < 0x1p52 ? to_whole(x * scale, tie) / scale : x;
}

/* A rule is (MAX_DIGITS + digits) * TIE_COUNT + tie. */
static double to_decimals(double x, int rule) {
    return to_digits(x, rule / TIE_COUNT - MAX_DIGITS, (Tie)(rule % TIE_COUNT));
}

static double to_significant(double x, int rule) {
    if (x == 0 || !isfinite(x))
        return x;
    return to_decimals(x, rule - TIE_COUNT * (1 + (int)floor(log10(fabs(x)))));
}

static Tie arg_tie(const MMCall *call, int index) {
    static const char *const names[] = {"fromzero", "tozero", "even", "odd", "plusinf", "minusinf"};
    for (int tie = 0; tie < TIE_COUNT; tie++)
        if (mm_arg_is(call, index, names[tie]))
            return (Tie)tie;
    mm_fail(call, "MATLAB:round:unknownTieBreaker",
            "TieBreaker must be 'fromzero', 'tozero', 'even', 'odd', 'plusinf' or 'minusinf'.");
}

void mm_round(const MMCall *call) {
    bool has_tie = call->nargin > 2 && mm_arg_is(call, call->nargin - 2, "TieBreaker");
    Tie tie = has_tie ? arg_tie(call, call->nargin - 1) : FROM_ZERO;
    int count = call->nargin - 2 * has_tie;
    if (count == 1 && (tie == FROM_ZERO || !da_is_float(call->args[0]))) {
        call->out[0] = da_unary(DA_ROUND, call->args[0], DA_SPARE_NONE);
        return;
    }
    double digits = count > 1 ? (double)mm_arg_integer(call, 1) : 0;
    bool is_significant = count == 3 && mm_arg_is(call, 2, "significant");
    if (count > 3 || (count == 3 && !is_significant && !mm_arg_is(call, 2, "decimals")))
        mm_fail(
            call, "MATLAB:round:unknownRoundingType",
            "Argument 3 must be 'decimals' or 'significant', and only 'TieBreaker' may follow.");
    if (is_significant && digits < 1)
        mm_fail(call, "MATLAB:round:invalidSignificantDigits",
                "The number of significant digits must be positive.");
    int rule = (MAX_DIGITS + (int)da_clamp(digits, -MAX_DIGITS, MAX_DIGITS)) * TIE_COUNT + (int)tie;
    call->out[0] =
        mm_map_parts(mm_arg_float(call, 0), is_significant ? to_significant : to_decimals, rule);
}

static DaUnaryOp arg_rounding(const MMCall *call) {
    if (call->nargin < 3 || mm_arg_is(call, 2, "fix"))
        return DA_FIX;
    if (mm_arg_is(call, 2, "floor"))
        return DA_FLOOR;
    if (mm_arg_is(call, 2, "ceil"))
        return DA_CEIL;
    if (!mm_arg_is(call, 2, "round"))
        mm_fail(call, "MATLAB:idivide:InvalidRoundingOption",
                "The rounding must be 'fix', 'floor', 'ceil' or 'round'.");
    return DA_ROUND;
}

static DaWide divide_exactly(DaWide x, DaWide y, DaUnaryOp rounding) {
    if (y == 0)
        return ((x > 0) - (x < 0)) * ((DaWide)1 << 64);
    DaWide quotient = x / y;
    if (quotient * y == x)
        return quotient;
    bool is_negative = (x < 0) != (y < 0);
    return quotient + (rounding == DA_CEIL && !is_negative) - (rounding == DA_FLOOR && is_negative);
}

void mm_idivide(const MMCall *call) {
    DArray *a = mm_arg_real_array(call, 0), *b = mm_arg_real_array(call, 1);
    DaClass cls = da_arithmetic_class("idivide", a, b);
    DaUnaryOp rounding = arg_rounding(call);
    if (!da_class_is_integer(cls))
        mm_fail(call, "MATLAB:idivide:oneArgMustBeInteger",
                "At least one argument must be of an integer class.");
    if (rounding == DA_ROUND) {
        call->out[0] = da_binary(DA_RDIVIDE, a, b, DA_SPARE_NONE);
    } else if (!da_class_is_64_bit_integer(cls)) {
        DArray *quotient =
            da_binary(DA_RDIVIDE, da_cast(a, DA_DOUBLE), da_cast(b, DA_DOUBLE), DA_SPARE_NONE);
        call->out[0] = da_cast(da_unary(rounding, quotient, DA_SPARE_LEFT), cls);
    } else {
        a = mm_arg_whole_array(call, 0);
        b = mm_arg_whole_array(call, 1);
        DArray *result = call->out[0] = mm_new_expanded(call, cls, a, b);
        for (MMPairs at = mm_pairs(result, a, b); at.out < result->numel; mm_next_pair(&at))
            da_set_wide_at(
                result, at.out,
                divide_exactly(da_wide_at(a, at.left), da_wide_at(b, at.right), rounding));
    }
}
