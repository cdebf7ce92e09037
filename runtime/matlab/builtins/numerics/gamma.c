/* The gamma, beta and polygamma functions. */
#include "runtime/matlab/builtins/numerics/formula.h"

static double gamma_with_poles(double x) {
    return x < 0 && x == floor(x) && isfinite(x) ? INFINITY : tgamma(x);
}

void mm_gamma(const MMCall *call) {
    bool wants_logarithm = call->function->variant;
    if (wants_logarithm)
        mm_require_within(call, 0, 0, INFINITY);
    call->out[0] = mm_apply_unary(call, wants_logarithm ? lgamma : gamma_with_poles);
}

/* The three logarithms nearly cancel, hence the wider type. */
static double beta(const double *operands, int wants_logarithm) {
    long double a = operands[0], b = operands[1];
    long double logarithm = a + b == 0 ? INFINITY : lgammal(a) + lgammal(b) - lgammal(a + b);
    return (double)(wants_logarithm ? logarithm : expl(logarithm));
}

void mm_beta(const MMCall *call) {
    mm_require_within(call, 0, 0, INFINITY);
    mm_require_within(call, 1, 0, INFINITY);
    call->out[0] = mm_apply_formula(call, 2, beta, call->function->variant);
}

/* The sum of (x + k)^-(order + 1) over k >= 0, by Euler and Maclaurin's formula. For order 0 its
 * divergent part is left out, which gives -psi(x). */
static long double reciprocal_power_sum(long double order, long double x) {
    static const long double bernoulli[] = {1.0L / 6,  -1.0L / 30,     1.0L / 42, -1.0L / 30,
                                            5.0L / 66, -691.0L / 2730, 7.0L / 6};
    long double sum = 0;
    while (x < 16 + 2 * order) {
        sum += order == 0 ? 1 / x : powl(x, -order - 1);
        x++;
    }
    long double power = powl(x, -order), factor = power * (order + 1) / (2 * x * x);
    sum += (order == 0 ? -logl(x) : power / order) + power / (2 * x);
    for (int k = 1; k <= 7; k++) {
        sum += bernoulli[k - 1] * factor;
        factor *= (order + 2 * k) * (order + 2 * k + 1) / ((2 * k + 1) * (2 * k + 2) * x * x);
    }
    return sum;
}

static double digamma(double x) {
    const long double pi = 3.14159265358979323846L;
    if (x > 0)
        return (double)-reciprocal_power_sum(0, x);
    if (x == floor(x))
        return -INFINITY;
    return (double)(-reciprocal_power_sum(0, 1.0L - x) - pi / tanl(pi * (x - round(x))));
}

static double polygamma(const double *operands, int unused) {
    (void)unused;
    double order = operands[0], x = operands[1];
    if (order == 0)
        return digamma(x);
    long double size = tgammal(order + 1) * reciprocal_power_sum(order, x);
    return (double)(fmod(order, 2) == 0 ? -size : size);
}

void mm_psi(const MMCall *call) {
    if (call->nargin == 1) {
        call->out[0] = mm_apply_unary(call, digamma);
        return;
    }
    mm_require_within(call, 0, 0, 1000);
    if (da_any_outside(da_cast(mm_arg_whole_array(call, 0), DA_DOUBLE), 0, 0))
        mm_require_within(call, 1, 0, INFINITY);
    call->out[0] = mm_apply_formula(call, 2, polygamma, 0);
}
