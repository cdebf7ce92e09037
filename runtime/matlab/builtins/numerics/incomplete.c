/* The incomplete gamma and beta functions, their inverses, and the exponential integral.
 *
 * Each sums a series or a continued fraction for the smaller tail, so both tails keep their
 * relative accuracy. The factor in front is a difference of large logarithms, hence long double. */
#include <string.h>

#include "darray/complex_math.h"
#include "runtime/matlab/builtins/numerics/formula.h"

enum { UPPER = 1, SCALED = 2 };
enum { MAX_TERMS = 100000000 }; /* a parameter a needs about 10 sqrt(a) */
static const long double TOLERANCE = 2e-17L;

/* b0 + a1 / (b1 + a2 / (b2 + ...)), evaluated forwards by Lentz's method. */
typedef struct Fraction {
    long double value, upper, lower;
} Fraction;

static Fraction begin_fraction(long double first) {
    return (Fraction){first, first, 0};
}

static long double nonzero(long double x) {
    return x == 0 ? 1e-300L : x;
}

/* Returns false once the value has settled. */
static bool extend(Fraction *fraction, long double a, long double b) {
    fraction->lower = 1 / nonzero(b + a * fraction->lower);
    fraction->upper = nonzero(b + a / fraction->upper);
    long double change = fraction->upper * fraction->lower;
    fraction->value *= change;
    return fabsl(change - 1) > TOLERANCE;
}

static void check_progress(int terms) {
    if (terms == MAX_TERMS)
        da_fail("Isthmus:noConvergence",
                "A parameter of an incomplete gamma or beta function is too large.");
}

/* Both tails are scaled: divided by x^a exp(-x) / gamma(a + 1). */
static long double lower_gamma(long double x, long double a) {
    long double sum = 1, term = 1;
    for (int k = 1; term > TOLERANCE * sum; k++) {
        check_progress(k);
        term *= x / (a + k);
        sum += term;
    }
    return sum;
}

static long double upper_gamma(long double x, long double a) {
    Fraction fraction = begin_fraction(x + 1 - a);
    for (int k = 1; extend(&fraction, k * (a - k), x + 1 - a + 2.0L * k); k++)
        check_progress(k);
    return a / fraction.value;
}

static double incomplete_gamma(const double *operands, int option) {
    long double x = operands[0], a = operands[1];
    bool wants_upper = option & UPPER;
    if (a == 0 || isinf(x) || isinf(a)) {
        double lower = a == 0 || !isinf(a) ? 1 : isinf(x) ? NAN : 0;
        if (option & SCALED)
            return wants_upper ? (lower == 1 ? 0 : INFINITY) : lower == 1 ? exp(operands[0]) : 1;
        return wants_upper ? 1 - lower : lower;
    }
    bool is_upper = x > a + 1;
    long double tail = is_upper ? upper_gamma(x, a) : lower_gamma(x, a);
    long double scale = expl(a * logl(x) - x - lgammal(a + 1));
    if (option & SCALED)
        return (double)(is_upper == wants_upper ? tail : 1 / scale - tail);
    return (double)(is_upper == wants_upper ? tail * scale : 1 - tail * scale);
}

/* The lower tail, for x below the mean. */
static long double lower_beta(long double x, long double a, long double b) {
    Fraction fraction = begin_fraction(1);
    for (int k = 0; true; k++) {
        check_progress(k);
        long double base = a + 2.0L * k;
        bool is_moving = extend(&fraction, -(a + k) * (a + b + k) * x / (base * (base + 1)), 1);
        if (!extend(&fraction, (k + 1) * (b - k - 1) * x / ((base + 1) * (base + 2)), 1) &&
            !is_moving)
            break;
    }
    return expl(a * logl(x) + b * log1pl(-x) + lgammal(a + b) - lgammal(a + 1) - lgammal(b)) /
           fraction.value;
}

static double incomplete_beta(const double *operands, int option) {
    long double x = operands[0], a = operands[1], b = operands[2];
    bool wants_upper = option & UPPER;
    if (x == 0 || x == 1)
        return wants_upper ? 1 - operands[0] : operands[0];
    bool is_at_zero = a == 0 || isinf(b), is_at_one = b == 0 || isinf(a);
    if (is_at_zero || is_at_one)
        return is_at_zero && is_at_one ? NAN : (double)(is_at_zero != wants_upper);
    bool is_upper = x > (a + 1) / (a + b + 2);
    long double tail = is_upper ? lower_beta(1 - x, b, a) : lower_beta(x, a, b);
    return (double)(is_upper == wants_upper ? tail : 1 - tail);
}

/* Bisects the bit patterns of the doubles from 0 to `limit`, which takes at most 63 passes. */
static double invert(MMFormula *tail, const double *operands, int count, int option, double limit) {
    double target = operands[0], trial[MM_MAX_OPERANDS];
    if (target > 0.5) {
        target = 1 - target;
        option ^= UPPER;
    }
    if (target == 0)
        return option & UPPER ? limit : 0;
    memcpy(trial, operands, (size_t)count * sizeof *trial);
    uint64_t low = 0, high;
    memcpy(&high, &limit, sizeof high);
    while (low < high) {
        uint64_t middle = low + (high - low) / 2;
        memcpy(trial, &middle, sizeof middle);
        double reached = tail(trial, option);
        if (option & UPPER ? reached > target : reached < target)
            low = middle + 1;
        else
            high = middle;
    }
    memcpy(trial, &low, sizeof low);
    return trial[0];
}

static double inverse_gamma(const double *operands, int option) {
    return invert(incomplete_gamma, operands, 2, option, INFINITY);
}

static double inverse_beta(const double *operands, int option) {
    return invert(incomplete_beta, operands, 3, option, 1);
}

static int arg_tail(const MMCall *call, int index, bool may_scale) {
    if (index >= call->nargin || mm_arg_is(call, index, "lower"))
        return 0;
    if (mm_arg_is(call, index, "upper"))
        return UPPER;
    if (may_scale && mm_arg_is(call, index, "scaledlower"))
        return SCALED;
    if (may_scale && mm_arg_is(call, index, "scaledupper"))
        return SCALED | UPPER;
    mm_fail(call, "MATLAB:gammainc:InvalidTailArg", "the tail must be 'lower' or 'upper'");
}

void mm_gammainc(const MMCall *call) {
    bool is_inverse = call->function->variant;
    mm_require_within(call, 0, 0, is_inverse ? 1 : INFINITY);
    mm_require_within(call, 1, 0, INFINITY);
    call->out[0] = mm_apply_formula(call, 2, is_inverse ? inverse_gamma : incomplete_gamma,
                                    arg_tail(call, 2, !is_inverse));
}

void mm_betainc(const MMCall *call) {
    for (int k = 0; k < 3; k++)
        mm_require_within(call, k, 0, k == 0 ? 1 : INFINITY);
    call->out[0] =
        mm_apply_formula(call, 3, call->function->variant ? inverse_beta : incomplete_beta,
                         arg_tail(call, 3, false));
}

/* The series loses a factor exp(|z| + re z) to cancellation. Where that is large, the continued
 * fraction is quick. */
static double complex exponential_integral(long double complex z) {
    const long double euler = 0.57721566490153286061L;
    long double size = cabsl(z);
    if (size == 0 || size == INFINITY)
        return size == 0 ? INFINITY : creall(z) < 0 ? -INFINITY : 0;
    if (size + creall(z) < 4 && size < 1000) {
        long double complex sum = 0, term = -1;
        for (int k = 1; k < 3 * size + 30; k++) {
            term *= -z / k;
            sum += term / k;
        }
        return (double complex)(sum - euler - clogl(z));
    }
    long double complex fraction = 0;
    for (int k = 100; k > 0; k--)
        fraction = (long double)(k * k) / (z + (2 * k + 1) - fraction);
    return (double complex)(cexpl(-z) / (z + 1 - fraction));
}

void mm_expint(const MMCall *call) {
    const DArray *z = mm_arg_float(call, 0);
    DArray *result = da_new(DA_DOUBLE, true, z->ndims, z->dims);
    double complex *out = result->data;
    for (int64_t i = 0; i < z->numel; i++) {
        double real = da_real_at(z, i), imag = da_imag_at(z, i);
        out[i] = isnan(real) ? NAN : exponential_integral(da_from_parts(real, imag));
    }
    call->out[0] = da_cast(da_narrow(result), z->cls);
}
