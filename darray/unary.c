/* da_unary: the class rules of unary.def, and a loop per function for double and for single.
 * Other classes are converted around the double loop, a block at a time. */
#include "darray/unary.h"
#include "darray/complex_runs.h"
#include "darray/error.h"
#include "darray/exact.h"
#include "darray/kernel.h"
#include "darray/sparse/hooks.h"
#include "darray/vector_math.h"

typedef enum Kind { FLOAT, KEEP, ROUND, TEST } Kind;
typedef void Loop(void *out, const void *in, int64_t count);

#define DEFINE_LOOP(loop, In, Out, function)                                                       \
    DA_VECTORISED static void loop(void *out, const void *in, int64_t count) {                     \
        DA_INDEPENDENT for (int64_t i = 0; i < count; i++)((Out *)out)[i] =                        \
            (Out)function((double)((const In *)in)[i]);                                            \
    }

#define RESULT_FLOAT(In) In
#define RESULT_KEEP(In) In
#define RESULT_ROUND(In) In
#define RESULT_TEST(In) uint8_t

#define DA_UNARY(id, name, kind, function, low, high)                                              \
    DEFINE_LOOP(name##_double, double, RESULT_##kind(double), function)                            \
    DEFINE_LOOP(name##_single, float, RESULT_##kind(float), function)
#include "darray/unary.def"
#undef DA_UNARY

static const struct {
    const char *name;
    Kind kind;
    double low, high;
    Loop *on_doubles, *on_singles;
} operations[] = {
#define DA_UNARY(id, name, kind, function, low, high)                                              \
    {#name, kind, low, high, name##_double, name##_single},
#include "darray/unary.def"
#undef DA_UNARY
};

static bool stays_real(DaUnaryOp op, double x) {
    return !(x < operations[op].low || x > operations[op].high);
}

static double apply_to_scalar(DaUnaryOp op, double x) {
    switch (op) {
#define DA_UNARY(id, name, kind, function, low, high)                                              \
    case DA_##id:                                                                                  \
        return function(x);
#include "darray/unary.def"
#undef DA_UNARY
    default: return NAN;
    }
}

static bool leaves_real_line(DaUnaryOp op, const DArray *operand) {
    double low = operations[op].low, high = operations[op].high;
    return (low > -INFINITY || high < INFINITY) && da_any_outside(operand, low, high);
}

static DaClass result_class(DaUnaryOp op, const DArray *operand) {
    if (operations[op].kind == TEST)
        return DA_LOGICAL;
    if (operations[op].kind == FLOAT)
        return da_float_class(operations[op].name, operand, operand);
    return da_is_numeric(operand) ? operand->cls : DA_DOUBLE;
}

static bool changes_nothing(DaUnaryOp op, const DArray *operand) {
    if (!da_is_numeric(operand) || operand->is_complex)
        return false;
    return op == DA_UPLUS || op == DA_REAL || op == DA_CONJ ||
           (operations[op].kind == ROUND && op != DA_SIGN && !da_is_float(operand));
}

DA_VECTORISED static void invert_logicals(uint8_t *out, const uint8_t *in, int64_t count) {
    DA_INDEPENDENT for (int64_t i = 0; i < count; i++) out[i] = in[i] ^ 1;
}

static void fill_in_blocks(DaUnaryOp op, DArray *result, const DArray *operand) {
    double buffer[DA_BLOCK];
    for (int64_t first = 0; first < result->numel; first += DA_BLOCK) {
        int64_t count = da_block_size(result->numel - first);
        const double *in = da_load_parts(operand, first, count, buffer);
        if (da_class_is_integer(result->cls)) {
            operations[op].on_doubles(buffer, in, count);
            da_store_parts(result, first, count, buffer);
        } else {
            operations[op].on_doubles(da_part_address(result, first), in, count);
        }
    }
}

static void fill_by_vectors(DaUnaryOp op, DArray *result, const DArray *operand) {
    double buffer[DA_BLOCK];
    for (int64_t first = 0; first < result->numel; first += DA_BLOCK) {
        int64_t count = da_block_size(result->numel - first);
        double *out = result->cls == DA_DOUBLE ? da_part_address(result, first) : buffer;
        da_vector_math(op, count, out, da_load_parts(operand, first, count, buffer), result->numel);
        if (out == buffer)
            da_store_parts(result, first, count, buffer);
    }
}

static void fill_real(DaUnaryOp op, DArray *result, const DArray *operand) {
    if (da_has_vector_form(op) && da_uses_vector_math(result->numel)) {
        fill_by_vectors(op, result, operand);
    } else if (operand->cls == DA_DOUBLE) {
        operations[op].on_doubles(result->data, operand->data, result->numel);
    } else if (operand->cls == DA_SINGLE) {
        operations[op].on_singles(result->data, operand->data, result->numel);
    } else if (operand->cls == DA_LOGICAL && op == DA_NOT) {
        invert_logicals(result->data, operand->data, result->numel);
    } else if (da_class_is_64_bit_integer(operand->cls) && (op == DA_UMINUS || op == DA_ABS)) {
        for (int64_t i = 0; i < result->numel; i++) {
            DaWide x = da_wide_at(operand, i);
            da_set_wide_at(result, i, op == DA_UMINUS || x < 0 ? -x : x);
        }
    } else {
        fill_in_blocks(op, result, operand);
    }
}

static void fill_complex(DaUnaryOp op, DArray *result, const DArray *operand) {
    DaComplex buffer[DA_BLOCK];
    double sizes[DA_BLOCK];
    bool is_long = da_uses_vector_math(result->numel);
    bool is_analytic = operations[op].kind == FLOAT && op != DA_ANGLE;
    for (int64_t first = 0; first < result->numel; first += DA_BLOCK) {
        int64_t count = da_block_size(result->numel - first);
        const DaComplex *in = da_load_complex(operand, first, count, false, buffer);
        if (op == DA_ABS && is_long) {
            da_magnitude_run(sizes, in, count);
            da_store_parts(result, first, count, sizes);
            continue;
        }
        if (op == DA_EXP && is_long) {
            da_exp_run(buffer, in, count);
        } else if (is_analytic) {
            for (int64_t i = 0; i < count; i++)
                buffer[i] = cimag(in[i]) == 0 && stays_real(op, creal(in[i]))
                                ? apply_to_scalar(op, creal(in[i]))
                                : da_analytic(op, in[i]);
        } else {
            da_unary_by_parts(op, buffer, in, count);
        }
        da_store_complex(result, first, count, buffer);
    }
}

static DArray *part_of_64_bit_integers(DaUnaryOp op, const DArray *operand) {
    if (op != DA_REAL && op != DA_IMAG)
        da_fail("Isthmus:unsupported", "%s: Complex 64-bit integer arithmetic is not supported.",
                operations[op].name);
    DArray *result = da_new(operand->cls, false, operand->ndims, operand->dims);
    for (int64_t i = 0; i < result->numel; i++)
        ((uint64_t *)result->data)[i] = ((const uint64_t *)operand->data)[2 * i + (op == DA_IMAG)];
    return result;
}

static bool always_gives_real(DaUnaryOp op) {
    return operations[op].kind == TEST || op == DA_ABS || op == DA_REAL || op == DA_IMAG ||
           op == DA_ANGLE;
}

static DArray *apply_to_array(DaUnaryOp op, DArray *operand, DaSpare spare) {
    if (da_is_sparse(operand))
        return da_sparse_hooks->unary(op, operand);
    da_require_plain(operations[op].name, operand);
    if (changes_nothing(op, operand))
        return da_hold(operand);
    DaClass cls = result_class(op, operand);
    if (operand->is_complex && da_class_is_64_bit_integer(cls))
        return part_of_64_bit_integers(op, operand);
    bool in_complex = operand->is_complex || leaves_real_line(op, operand);
    bool is_complex = in_complex && !always_gives_real(op);
    bool in_place = spare != DA_SPARE_NONE && da_is_writable(operand) && operand->cls == cls &&
                    operand->is_complex == is_complex;
    DArray *result =
        in_place ? da_reuse(operand) : da_new(cls, is_complex, operand->ndims, operand->dims);
    if (!in_complex) {
        fill_real(op, result, operand);
        return result;
    }
    fill_complex(op, result, operand);
    return da_narrow(result);
}

DArray *da_unary(DaUnaryOp op, DArray *operand, DaSpare spare) {
    if (da_is_real_double_scalar(operand) && stays_real(op, *(const double *)operand->data)) {
        double result = apply_to_scalar(op, *(const double *)operand->data);
        return operations[op].kind == TEST ? da_bool(result != 0) : da_scalar(result);
    }
    return apply_to_array(op, operand, spare);
}
