/* Real roots, powers of two, and the functions that refuse to give a complex result. */
#include "runtime/matlab/builtins/math/operands.h"

/* In long double, so that a perfect power gives its root exactly. */
static double real_root(double x, double n) {
    double size =
        n == 2 ? sqrt(fabs(x)) : (double)(n == 3 ? cbrtl(fabsl(x)) : powl(fabsl(x), 1.0L / n));
    return x < 0 ? -size : size;
}

void mm_nthroot(const MMCall *call) {
    DArray *x = mm_arg_real_array(call, 0), *n = mm_arg_real_array(call, 1);
    DArray *result = call->out[0] = mm_new_expanded(call, da_float_class("nthroot", x, n), x, n);
    for (MMPairs at = mm_pairs(result, x, n); at.out < result->numel; mm_next_pair(&at)) {
        double base = da_real_at(x, at.left), degree = da_real_at(n, at.right);
        if (base < 0 && fabs(fmod(degree, 2)) != 1)
            mm_fail(call, "MATLAB:nthroot:NegXNotOddIntegerN",
                    "If X is negative, N must be an odd integer.");
        da_set_real_at(result, at.out, real_root(base, degree));
    }
}

static double cube_root(double x, int unused) {
    (void)unused;
    return (double)cbrtl(x);
}

static DArray *arg_real_float(const MMCall *call) {
    mm_arg_real_array(call, 0);
    return mm_arg_float(call, 0);
}

void mm_cbrt(const MMCall *call) {
    call->out[0] = mm_map_parts(arg_real_float(call), cube_root, 0);
}

void mm_pow2(const MMCall *call) {
    if (call->nargin == 1) {
        call->out[0] = da_binary(DA_POWER, da_scalar(2), mm_arg_float(call, 0), DA_SPARE_NONE);
        return;
    }
    DArray *f = mm_arg_real_array(call, 0), *e = mm_arg_real_array(call, 1);
    DArray *result = call->out[0] = mm_new_expanded(call, da_float_class("pow2", f, e), f, e);
    for (MMPairs at = mm_pairs(result, f, e); at.out < result->numel; mm_next_pair(&at)) {
        double exponent = da_real_at(e, at.right);
        double scaled = ldexp(da_real_at(f, at.left), (int)da_clamp(exponent, -4096, 4096));
        da_set_real_at(result, at.out, isnan(exponent) ? NAN : scaled);
    }
}

static double next_exponent(double x, int unused) {
    (void)unused;
    int exponent;
    double fraction = frexp(x, &exponent);
    return isfinite(x) ? exponent - (fraction == 0.5) : x;
}

void mm_nextpow2(const MMCall *call) {
    DArray *value = mm_arg_plain(call, 0);
    if (!da_class_is_integer(value->cls)) {
        call->out[0] = mm_map_parts(da_unary(DA_ABS, value, DA_SPARE_NONE), next_exponent, 0);
        return;
    }
    mm_arg_real_array(call, 0);
    DArray *result = call->out[0] = da_new(value->cls, false, value->ndims, value->dims);
    for (int64_t i = 0; i < value->numel; i++) {
        uint64_t size = (uint64_t)da_magnitude(da_wide_at(value, i));
        da_set_wide_at(result, i, size <= 1 ? 0 : 64 - __builtin_clzll(size - 1));
    }
}

/* The fraction for output 0, and the exponent for output 1. */
static double binary_part(double x, int output) {
    int exponent = 0;
    double fraction = isfinite(x) ? frexp(x, &exponent) : x;
    return output == 0 ? fraction : exponent;
}

void mm_log2(const MMCall *call) {
    if (call->nargout < 2) {
        call->out[0] = da_unary(DA_LOG2, call->args[0], DA_SPARE_NONE);
        return;
    }
    DArray *value = arg_real_float(call);
    for (int output = 0; output < 2; output++)
        call->out[output] = mm_map_parts(value, binary_part, output);
}

static DArray *must_be_real(const MMCall *call, DArray *result) {
    if (result->is_complex)
        mm_fail(call, "MATLAB:complexResult", "The result would be complex.");
    return result;
}

void mm_real_only(const MMCall *call) {
    call->out[0] = must_be_real(
        call, da_unary(call->function->variant, mm_arg_real_array(call, 0), DA_SPARE_NONE));
}

void mm_realpow(const MMCall *call) {
    DArray *base = mm_arg_real_array(call, 0), *exponent = mm_arg_real_array(call, 1);
    call->out[0] = must_be_real(call, da_binary(DA_POWER, base, exponent, DA_SPARE_NONE));
}
