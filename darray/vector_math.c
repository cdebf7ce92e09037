/* glibc's libmvec has a form of each function for AVX2 and for AVX-512, within 4 ulps of the true
 * value. Elsewhere, and with ISTHMUS_VECTOR_MATH=0, the scalar functions do the work. */
#include "darray/vector_math.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "darray/scalar.h"

/* clang-format off */
#define EACH_FUNCTION(X)                                                                           \
    X(DA_EXP, exp) X(DA_EXPM1, expm1) X(DA_LOG, log) X(DA_LOG1P, log1p)                            \
    X(DA_SIN, sin) X(DA_COS, cos) X(DA_TAN, tan) X(DA_ASIN, asin) X(DA_ACOS, acos)                 \
    X(DA_ATAN, atan) X(DA_SINH, sinh) X(DA_COSH, cosh) X(DA_TANH, tanh)
/* clang-format on */

static void apply_scalar(DaUnaryOp op, int64_t count, double *out, const double *in) {
#define ENTRY(op, name) [op] = (name),
    static double (*const functions[DA_UNARY_COUNT])(double) = {EACH_FUNCTION(ENTRY)};
#undef ENTRY
    for (int64_t i = 0; i < count; i++)
        out[i] = functions[op](in[i]);
}

typedef struct Forms {
    void (*apply)(DaUnaryOp op, int64_t count, double *out, const double *in);
    void (*raise)(int64_t count, double *out, const double *in, double exponent);
} Forms;

#if defined(__x86_64__) && defined(__GLIBC__) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 235

typedef double Four __attribute__((vector_size(32)));
typedef double Eight __attribute__((vector_size(64)));

#define DECLARE(op, name)                                                                          \
    __attribute__((target("avx2"))) Four da_four_##name(Four x) __asm__("_ZGVdN4v_" #name);        \
    __attribute__((target("avx512f"))) Eight da_eight_##name(Eight x) __asm__("_ZGVeN8v_" #name);
EACH_FUNCTION(DECLARE)
#define FOUR(op, name) [op] = da_four_##name,
#define EIGHT(op, name) [op] = da_eight_##name,

__attribute__((target("avx2"))) Four da_four_pow(Four x, Four y) __asm__("_ZGVdN4vv_pow");
__attribute__((target("avx512f"))) Eight da_eight_pow(Eight x, Eight y) __asm__("_ZGVeN8vv_pow");

/* The last few elements go through the same function, padded with a harmless argument. */
#define MAP(Vector, result)                                                                        \
    const int64_t width = sizeof(Vector) / sizeof(double);                                         \
    Vector lanes;                                                                                  \
    for (; count >= width; count -= width, in += width, out += width) {                            \
        memcpy(&lanes, in, sizeof lanes);                                                          \
        lanes = (result);                                                                          \
        memcpy(out, &lanes, sizeof lanes);                                                         \
    }                                                                                              \
    if (count > 0) {                                                                               \
        lanes = (Vector){0} + 0.5;                                                                 \
        memcpy(&lanes, in, (size_t)count * sizeof(double));                                        \
        lanes = (result);                                                                          \
        memcpy(out, &lanes, (size_t)count * sizeof(double));                                       \
    }

#define DEFINE_FORMS(name, instructions, Vector, ENTRY, power)                                     \
    __attribute__((target(instructions))) static void apply_##name(                                \
        DaUnaryOp op, int64_t count, double *out, const double *in) {                              \
        static Vector (*const functions[DA_UNARY_COUNT])(Vector) = {EACH_FUNCTION(ENTRY)};         \
        MAP(Vector, functions[op](lanes))                                                          \
    }                                                                                              \
    __attribute__((target(instructions))) static void raise_##name(                                \
        int64_t count, double *out, const double *in, double exponent) {                           \
        MAP(Vector, power(lanes, (Vector){0} + exponent))                                          \
    }
DEFINE_FORMS(avx2, "avx2", Four, FOUR, da_four_pow)
DEFINE_FORMS(avx512, "avx512f", Eight, EIGHT, da_eight_pow)

static Forms widest_forms(void) {
    return __builtin_cpu_supports("avx512dq") ? (Forms){apply_avx512, raise_avx512}
           : __builtin_cpu_supports("avx2")   ? (Forms){apply_avx2, raise_avx2}
                                              : (Forms){0};
}

#else

static Forms widest_forms(void) {
    return (Forms){0};
}

#endif

static Forms forms;

bool da_uses_vector_math(int64_t total) {
    static bool is_chosen;
    if (!is_chosen) {
        const char *setting = getenv("ISTHMUS_VECTOR_MATH");
        forms = setting && strcmp(setting, "0") == 0 ? (Forms){0} : widest_forms();
        is_chosen = true;
    }
    return total >= DA_VECTOR_MATH_LEAST && forms.apply;
}

void da_vector_math(DaUnaryOp op, int64_t count, double *out, const double *in, int64_t total) {
    (da_uses_vector_math(total) ? forms.apply : apply_scalar)(op, count, out, in);
}

/* Powers of a distance. A square root is much quicker than pow, and within its few ulps. */
static void raise_by_root(int64_t count, double *out, const double *in, double exponent) {
    for (int64_t i = 0; i < count; i++) {
        double x = in[i] + 0.0, root = sqrt(x); /* -0 has the powers of 0 */
        out[i] = exponent == 0.5    ? root
                 : exponent == 1.5  ? x * root
                 : exponent == -0.5 ? 1 / root
                                    : 1 / x / root;
    }
}

void da_vector_power(int64_t count, double *out, const double *in, double exponent, int64_t total) {
    if (da_uses_vector_math(total) && (fabs(exponent) == 0.5 || fabs(exponent) == 1.5))
        raise_by_root(count, out, in, exponent);
    else if (da_uses_vector_math(total) && isfinite(exponent) && exponent != trunc(exponent))
        forms.raise(count, out, in, exponent);
    else
        for (int64_t i = 0; i < count; i++)
            out[i] = da_power(in[i], exponent);
}
