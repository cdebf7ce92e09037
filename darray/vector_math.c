/* glibc's libmvec has a form of each function for AVX2 and for AVX-512, within 4 ulps of the true
 * value. Elsewhere, and with ISTHMUS_VECTOR_MATH=0, the scalar functions do the work. */
#include "darray/vector_math.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define EACH_FUNCTION(X)                                                                           \
    X(DA_EXP, exp)                                                                                 \
    X(DA_EXPM1, expm1) X(DA_LOG, log) X(DA_LOG1P, log1p) X(DA_SIN, sin) X(DA_COS, cos)             \
        X(DA_TAN, tan) X(DA_ASIN, asin) X(DA_ACOS, acos) X(DA_ATAN, atan) X(DA_SINH, sinh)         \
            X(DA_COSH, cosh) X(DA_TANH, tanh)

static void apply_scalar(DaUnaryOp op, int64_t count, double *out, const double *in) {
#define ENTRY(op, name) [op] = (name),
    static double (*const functions[DA_UNARY_COUNT])(double) = {EACH_FUNCTION(ENTRY)};
#undef ENTRY
    for (int64_t i = 0; i < count; i++)
        out[i] = functions[op](in[i]);
}

typedef void Applier(DaUnaryOp op, int64_t count, double *out, const double *in);

#if defined(__x86_64__) && defined(__GLIBC__) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 235

typedef double Four __attribute__((vector_size(32)));
typedef double Eight __attribute__((vector_size(64)));

#define DECLARE(op, name)                                                                          \
    __attribute__((target("avx2"))) Four da_four_##name(Four x) __asm__("_ZGVdN4v_" #name);        \
    __attribute__((target("avx512f"))) Eight da_eight_##name(Eight x) __asm__("_ZGVeN8v_" #name);
EACH_FUNCTION(DECLARE)
#define FOUR(op, name) [op] = da_four_##name,
#define EIGHT(op, name) [op] = da_eight_##name,

/* The last few elements go through the same function, padded with a harmless argument. */
#define DEFINE_APPLIER(applier, instructions, Vector, ENTRY)                                       \
    __attribute__((target(instructions))) static void applier(DaUnaryOp op, int64_t count,         \
                                                              double *out, const double *in) {     \
        static Vector (*const functions[DA_UNARY_COUNT])(Vector) = {EACH_FUNCTION(ENTRY)};         \
        const int64_t width = sizeof(Vector) / sizeof(double);                                     \
        Vector lanes;                                                                              \
        for (; count >= width; count -= width, in += width, out += width) {                        \
            memcpy(&lanes, in, sizeof lanes);                                                      \
            lanes = functions[op](lanes);                                                          \
            memcpy(out, &lanes, sizeof lanes);                                                     \
        }                                                                                          \
        if (count == 0)                                                                            \
            return;                                                                                \
        lanes = (Vector){0} + 0.5;                                                                 \
        memcpy(&lanes, in, (size_t)count * sizeof(double));                                        \
        lanes = functions[op](lanes);                                                              \
        memcpy(out, &lanes, (size_t)count * sizeof(double));                                       \
    }
DEFINE_APPLIER(apply_avx2, "avx2", Four, FOUR)
DEFINE_APPLIER(apply_avx512, "avx512f", Eight, EIGHT)

static Applier *widest_applier(void) {
    return __builtin_cpu_supports("avx512dq") ? apply_avx512
           : __builtin_cpu_supports("avx2")   ? apply_avx2
                                              : apply_scalar;
}

#else

static Applier *widest_applier(void) {
    return apply_scalar;
}

#endif

void da_vector_math(DaUnaryOp op, int64_t count, double *out, const double *in, int64_t total) {
    static Applier *chosen;
    if (!chosen) {
        const char *setting = getenv("ISTHMUS_VECTOR_MATH");
        chosen = setting && strcmp(setting, "0") == 0 ? apply_scalar : widest_applier();
    }
    (total < DA_VECTOR_MATH_LEAST ? apply_scalar : chosen)(op, count, out, in);
}
