/* The complex kernels of binary.def. A real operand scales both parts, so that its missing
 * imaginary part never meets an infinity. Ordering comparisons look at real parts alone. */
#include "darray/binary.h"
#include "darray/complex_runs.h"
#include "darray/scalar.h"

static bool is_nan(DaComplex z) {
    return isnan(creal(z)) || isnan(cimag(z));
}

/* By magnitude, then by angle. */
static bool is_below(DaComplex x, DaComplex y) {
    double x_size = cabs(x), y_size = cabs(y);
    return x_size < y_size || (x_size == y_size && carg(x) < carg(y));
}

static DaComplex apply(DaBinaryOp op, DaComplex x, DaComplex y) {
    switch (op) {
    case DA_POWER: return da_complex_power(x, y);
    case DA_MIN: return is_nan(x) || (!is_nan(y) && is_below(y, x)) ? y : x;
    case DA_MAX: return is_nan(x) || (!is_nan(y) && is_below(x, y)) ? y : x;
    case DA_HYPOT: return hypot(cabs(x), cabs(y));
    case DA_EQ: return x == y;
    case DA_NE: return x != y;
    case DA_LT: return creal(x) < creal(y);
    case DA_LE: return creal(x) <= creal(y);
    case DA_GT: return creal(x) > creal(y);
    case DA_GE: return creal(x) >= creal(y);
    case DA_AND: return x != 0 && y != 0;
    case DA_OR: return x != 0 || y != 0;
    case DA_XOR: return (x != 0) != (y != 0);
    default: return NAN; /* da_binary has refused the rest */
    }
}

typedef struct Operand {
    const DaComplex *elements;
    int64_t step;
    bool is_real;
} Operand;

static void multiply(DaComplex *out, Operand x, Operand y, int64_t count) {
    if (y.is_real)
        for (int64_t i = 0; i < count; i++)
            out[i] = x.elements[i * x.step] * creal(y.elements[i * y.step]);
    else if (x.is_real)
        for (int64_t i = 0; i < count; i++)
            out[i] = creal(x.elements[i * x.step]) * y.elements[i * y.step];
    else if (x.step && y.step)
        da_multiply_run(out, x.elements, y.elements, count);
    else
        for (int64_t i = 0; i < count; i++)
            out[i] = x.elements[i * x.step] * y.elements[i * y.step];
}

static void divide(DaComplex *out, Operand x, Operand y, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        DaComplex dividend = x.elements[i * x.step], divisor = y.elements[i * y.step];
        if (cimag(divisor) != 0)
            out[i] = dividend / divisor;
        else if (cimag(dividend) == 0)
            out[i] = creal(dividend) / creal(divisor);
        else
            out[i] = dividend / creal(divisor);
    }
}

static void compute(DaBinaryOp op, DaComplex *out, Operand x, Operand y, int64_t count) {
    if (op == DA_POWER && x.step && !y.step && y.elements[0] == 2) {
        da_square_run(out, x.elements, count);
        return;
    }
    switch (op) {
    case DA_PLUS:
        for (int64_t i = 0; i < count; i++)
            out[i] = x.elements[i * x.step] + y.elements[i * y.step];
        break;
    case DA_MINUS:
        for (int64_t i = 0; i < count; i++)
            out[i] = x.elements[i * x.step] - y.elements[i * y.step];
        break;
    case DA_TIMES: multiply(out, x, y, count); break;
    case DA_RDIVIDE: divide(out, x, y, count); break;
    case DA_LDIVIDE: divide(out, y, x, count); break;
    default:
        for (int64_t i = 0; i < count; i++)
            out[i] = apply(op, x.elements[i * x.step], y.elements[i * y.step]);
    }
}

static Operand load(const DaBinaryJob *job, const DArray *value, int64_t first, int64_t step,
                    int64_t count, DaComplex *buffer) {
    bool round = job->in_single && value->cls == DA_DOUBLE;
    return (Operand){da_load_complex(value, first, step ? count : 1, round, buffer), step,
                     !value->is_complex};
}

void da_binary_complex(const DaBinaryJob *job, const DaRun *run) {
    DaComplex left[DA_BLOCK], right[DA_BLOCK], buffer[DA_BLOCK];
    DArray *result = job->result;
    DaComplex *out = result->cls == DA_DOUBLE && result->is_complex
                         ? (DaComplex *)result->data + run->out
                         : buffer;
    compute(job->op, out, load(job, job->left, run->left, run->left_step, run->count, left),
            load(job, job->right, run->right, run->right_step, run->count, right), run->count);
    da_store_complex(result, run->out, run->count, out);
}
