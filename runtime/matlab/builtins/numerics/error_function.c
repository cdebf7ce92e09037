/* The error function, its scaled complement and its inverses, to a few units in the last place.
 * The C library has erf and erfc; the inverses refine a rough guess by Halley's method. */
#include "runtime/matlab/builtins/numerics/formula.h"

static const double TWO_OVER_ROOT_PI = 1.1283791670955125739;

static double scaled_erfc(double x) {
    if (x < -27)
        return INFINITY;
    if (x < 25) { /* exp would magnify the rounding error of the square, so that is put back */
        double square = x * x;
        return exp(square) * (1 + fma(x, x, -square)) * erfc(x);
    }
    double fraction = x;
    for (int k = 10; k > 0; k--)
        fraction = x + 0.5 * k / fraction;
    return 0.5 * TWO_OVER_ROOT_PI / fraction;
}

/* For |y| <= 1/2. */
static double central_inverse(double y) {
    double x = y / TWO_OVER_ROOT_PI * (1 + 0.29 * y * y);
    for (int pass = 0; pass < 2; pass++) {
        double step = (y - erf(x)) * exp(x * x) / TWO_OVER_ROOT_PI;
        x += step / (1 - step * x);
    }
    return y == 0 ? y : x;
}

/* Solves log(erfc(x)) = log(y) for y < 1/2, from Abramowitz and Stegun's 26.2.22. */
static double tail_inverse(double y) {
    if (y <= 0)
        return y == 0 ? INFINITY : NAN;
    double t = sqrt(2 * (log(2) - log(y)));
    double x = (t - (2.30753 + 0.27061 * t) / (1 + t * (0.99229 + 0.04481 * t))) / sqrt(2);
    for (int pass = 0; pass < 2; pass++) {
        double scaled = scaled_erfc(x), rate = TWO_OVER_ROOT_PI / scaled;
        double step = (y > 1e-300 ? log(erfc(x) / y) : log(scaled) - x * x - log(y)) / rate;
        x += step / (1 + step * (rate / 2 - x));
    }
    return x;
}

static double inverse_erf(double y) {
    return fabs(y) <= 0.5 ? central_inverse(y) : copysign(tail_inverse(1 - fabs(y)), y);
}

static double inverse_erfc(double y) {
    return y < 0.5 ? tail_inverse(y) : inverse_erf(1 - y);
}

void mm_erf(const MMCall *call) {
    call->out[0] = mm_apply_unary(call, erf);
}

void mm_erfc(const MMCall *call) {
    call->out[0] = mm_apply_unary(call, erfc);
}

void mm_erfcx(const MMCall *call) {
    call->out[0] = mm_apply_unary(call, scaled_erfc);
}

void mm_erfinv(const MMCall *call) {
    call->out[0] = mm_apply_unary(call, inverse_erf);
}

void mm_erfcinv(const MMCall *call) {
    call->out[0] = mm_apply_unary(call, inverse_erfc);
}
