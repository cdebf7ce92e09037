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
} Operand;

DA_VECTORISED static void add(DaComplex *out, const DaComplex *x, const DaComplex *y,
                              bool subtracts, int64_t count) {
    double *sums = (double *)out;
    const double *left = (const double *)x, *right = (const double *)y;
    if (subtracts)
        DA_INDEPENDENT for (int64_t i = 0; i < 2 * count; i++) sums[i] = left[i] - right[i];
    else
        DA_INDEPENDENT for (int64_t i = 0; i < 2 * count; i++) sums[i] = left[i] + right[i];
}

DA_VECTORISED static void scale(DaComplex *out, const DaComplex *z, const double *factors,
                                int64_t count) {
    DA_INDEPENDENT for (int64_t i = 0; i < count; i++) {
        ((double *)out)[2 * i] = ((const double *)z)[2 * i] * factors[i];
        ((double *)out)[2 * i + 1] = ((const double *)z)[2 * i + 1] * factors[i];
    }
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
    return (Operand){da_load_complex(value, first, step ? count : 1, round, buffer), step};
}

/* A scalar is repeated, so that one vectorised loop serves. */
static const DaComplex *spread(Operand operand, int64_t count, DaComplex *buffer) {
    if (operand.step)
        return operand.elements;
    DaComplex element = operand.elements[0];
    for (int64_t i = 0; i < count; i++)
        buffer[i] = element;
    return buffer;
}

static const double *load_reals(const DaBinaryJob *job, const DArray *value, int64_t first,
                                int64_t step, int64_t count, double *buffer) {
    const double *reals = da_load_parts(value, first, step ? count : 1, buffer);
    if (step && !job->in_single)
        return reals;
    for (int64_t i = 0; i < count; i++)
        buffer[i] = job->in_single ? (float)reals[i * step] : reals[0];
    return buffer;
}

static void scale_by_reals(const DaBinaryJob *job, const DaRun *run, DaComplex *out) {
    DaComplex buffer[DA_BLOCK];
    double factors[DA_BLOCK];
    const DArray *values[] = {job->left, job->right};
    const int64_t firsts[] = {run->left, run->right}, steps[] = {run->left_step, run->right_step};
    int real = job->left->is_complex, other = !real;
    Operand z = load(job, values[other], firsts[other], steps[other], run->count, buffer);
    scale(out, spread(z, run->count, buffer),
          load_reals(job, values[real], firsts[real], steps[real], run->count, factors),
          run->count);
}

static void combine(const DaBinaryJob *job, const DaRun *run, DaComplex *out) {
    DaComplex left[DA_BLOCK], right[DA_BLOCK];
    int64_t count = run->count;
    Operand x = load(job, job->left, run->left, run->left_step, count, left);
    Operand y = load(job, job->right, run->right, run->right_step, count, right);
    if (job->op == DA_TIMES)
        da_multiply_run(out, spread(x, count, left), spread(y, count, right), count);
    else if (job->op == DA_PLUS || job->op == DA_MINUS)
        add(out, spread(x, count, left), spread(y, count, right), job->op == DA_MINUS, count);
    else
        compute(job->op, out, x, y, count);
}

void da_binary_complex(const DaBinaryJob *job, const DaRun *run) {
    DaComplex buffer[DA_BLOCK];
    DArray *result = job->result;
    DaComplex *out = result->cls == DA_DOUBLE && result->is_complex
                         ? (DaComplex *)result->data + run->out
                         : buffer;
    if (job->op == DA_TIMES && job->left->is_complex != job->right->is_complex)
        scale_by_reals(job, run, out);
    else
        combine(job, run, out);
    da_store_complex(result, run->out, run->count, out);
}
