/* Horner's rule, and the error estimate of a fitted polynomial. */
#include "darray/lanes.h"
#include "darray/linalg.h"
#include "darray/reduce.h"
#include "runtime/matlab/builtins/numerics/formula.h"

static DArray *combine(DaBinaryOp op, DArray *left, DArray *right) {
    return da_binary(op, left, right, DA_SPARE_NONE);
}

/* A block of points advances together, so the inner loop has no chain of dependencies. */
static void real_horner(const DArray *polynomial, const DArray *points, double *restrict out) {
    const double *c = polynomial->data, *restrict x = points->data;
    for (int64_t first = 0; first < points->numel; first += DA_BLOCK) {
        int64_t end = first + da_block_size(points->numel - first);
        for (int64_t i = first; i < end; i++)
            out[i] = c[0];
        for (int64_t k = 1; k < polynomial->numel; k++)
            for (int64_t i = first; i < end; i++)
                out[i] = out[i] * x[i] + c[k];
    }
}

static void complex_horner(const DArray *polynomial, const DArray *points, double complex *out) {
    const double complex *c = polynomial->data, *z = points->data;
    for (int64_t i = 0; i < points->numel; i++) {
        out[i] = c[0];
        for (int64_t k = 1; k < polynomial->numel; k++)
            out[i] = out[i] * z[i] + c[k];
    }
}

static DArray *horner(DArray *polynomial, DArray *points) {
    if (polynomial->numel == 0)
        return da_zeros(DA_DOUBLE, false, points->ndims, points->dims);
    DArray *result = da_new(DA_DOUBLE, polynomial->is_complex || points->is_complex, points->ndims,
                            points->dims);
    if (result->is_complex)
        complex_horner(da_to_complex(polynomial), da_to_complex(points), result->data);
    else
        real_horner(polynomial, points, result->data);
    return da_narrow(result);
}

static DArray *fit_field(const MMCall *call, const char *name) {
    const DArray *fit = call->nargin > 2 ? call->args[2] : NULL;
    DArray *field =
        fit && fit->cls == DA_STRUCT && fit->numel == 1 ? da_get_field(fit, name) : NULL;
    if (!field || !da_is_numeric(field) || field->numel == 0)
        mm_fail(call, "MATLAB:polyval:RequiresS",
                "an error estimate needs the second output of polyfit");
    return field;
}

/* normr / sqrt(df) * sqrt(1 + |v / R|^2), where v holds the powers of a point. */
static DArray *standard_errors(const MMCall *call, int64_t terms, DArray *points) {
    DArray *exponents = da_range(da_scalar((double)(terms - 1)), da_scalar(-1), da_scalar(0));
    DArray *rows =
        da_right_divide(combine(DA_POWER, da_column(points), exponents), fit_field(call, "R"));
    DArray *squares = combine(DA_POWER, da_unary(DA_ABS, rows, DA_SPARE_NONE), da_scalar(2));
    DArray *spread = da_unary(DA_SQRT, combine(DA_PLUS, da_fold(DA_SUM, squares, 1), da_scalar(1)),
                              DA_SPARE_NONE);
    double freedom = da_real_at(fit_field(call, "df"), 0);
    double noise = freedom > 0 ? da_real_at(fit_field(call, "normr"), 0) / sqrt(freedom) : INFINITY;
    return da_reshape(combine(DA_TIMES, spread, da_scalar(noise)), points->ndims, points->dims);
}

void mm_polyval(const MMCall *call) {
    DArray *polynomial = da_cast(mm_arg_float(call, 0), DA_DOUBLE);
    DArray *points = da_cast(mm_arg_float(call, 1), DA_DOUBLE);
    if (polynomial->numel > 0 && !da_is_vector(polynomial))
        mm_fail(call, "MATLAB:polyval:InvalidP", "the coefficients must be a vector");
    if (call->nargin > 3) {
        DArray *scaling = da_column(da_cast(mm_arg_float(call, 3), DA_DOUBLE));
        if (scaling->numel != 2)
            mm_fail(call, "MATLAB:polyval:InvalidMu", "mu must hold a centre and a scale");
        points = combine(DA_RDIVIDE, combine(DA_MINUS, points, da_slice(scaling, 0, 0, 1, 1)),
                         da_slice(scaling, 0, 1, 1, 1));
    }
    DaClass cls = mm_result_class(call, 2);
    call->out[0] = da_cast(horner(polynomial, points), cls);
    if (call->nargout > 1)
        call->out[1] = da_cast(standard_errors(call, polynomial->numel, points), cls);
}
