/* The ^ operator: repeated squaring for a whole exponent, and otherwise the power of each
 * eigenvalue. A matrix with no full set of eigenvectors is refused, as that would be wrong. */
#include <float.h>
#include <math.h>

#include "darray/error.h"
#include "darray/factor.h"
#include "darray/kernel.h"
#include "darray/linalg.h"
#include "darray/sparse/hooks.h"

static DArray *multiply(DArray *a, DArray *b) {
    return da_multiply(a, DA_AS_IS, b, DA_AS_IS);
}

static DArray *identity(DaClass cls, int64_t n) {
    DArray *result = da_zeros(cls, false, 2, (int64_t[]){n, n});
    for (int64_t i = 0; i < n; i++)
        da_set_real_at(result, i + i * n, 1);
    return result;
}

/* Works down from the top bit of the exponent, so that only one partial result is alive. */
static DArray *whole_power(DArray *base, double exponent) {
    if (exponent == 0)
        return identity(base->cls, base->rows);
    DArray *factor = exponent < 0 ? da_inverse(base) : base;
    size_t mark = da_mark();
    DArray *result = da_hold(factor);
    for (int bit = ilogb(exponent) - 1; bit >= 0; bit--) {
        result = multiply(result, result);
        if (fmod(ldexp(fabs(exponent), -bit), 2) >= 1)
            result = multiply(result, factor);
        result = da_drain_keeping(mark, result);
    }
    return result;
}

static bool has_negative_real(const DArray *values) {
    for (int64_t i = 0; i < values->numel; i++)
        if (da_real_at(values, i) < 0 && da_imag_at(values, i) == 0)
            return true;
    return false;
}

static DArray *power_by_eigenvalues(DArray *matrix, DArray *scalar, bool matrix_is_base) {
    if (!da_is_all_finite(matrix))
        return da_binary(DA_TIMES, identity(DA_DOUBLE, matrix->rows), da_scalar(NAN),
                         DA_SPARE_NONE);
    DArray *vectors, *values = da_eigenvalues(matrix, &vectors);
    DaFactors factors = da_factor_lu(vectors);
    if (da_reciprocal_condition(&factors, vectors) < 10 * sqrt(DBL_EPSILON))
        da_fail("Isthmus:unsupported",
                "mpower: A matrix that is not diagonalisable can only be raised to a whole power.");
    DArray *base = matrix_is_base ? values : scalar, *exponent = matrix_is_base ? scalar : values;
    DArray *powers = da_binary(DA_POWER, base, exponent, DA_SPARE_NONE);
    DArray *result =
        multiply(da_binary(DA_TIMES, vectors, powers, DA_SPARE_NONE), da_invert_factored(&factors));
    bool is_real = !matrix->is_complex && !scalar->is_complex && !has_negative_real(base);
    return is_real ? da_unary(DA_REAL, result, DA_SPARE_NONE) : result;
}

DArray *da_matrix_power(DArray *base, DArray *exponent) {
    if (da_is_sparse(base) || da_is_sparse(exponent))
        return da_sparse_hooks->power(base, exponent);
    da_require_plain("mpower", base);
    da_require_plain("mpower", exponent);
    if (base->numel == 1 && exponent->numel == 1)
        return da_binary(DA_POWER, base, exponent, DA_SPARE_NONE);
    bool matrix_is_base = exponent->numel == 1;
    DArray *matrix = matrix_is_base ? base : exponent, *scalar = matrix_is_base ? exponent : base;
    if (scalar->numel != 1 || matrix->ndims > 2 || matrix->rows != matrix->cols)
        da_fail("MATLAB:mpower:notScalarAndSquareMatrix",
                "mpower: One argument must be a square matrix and the other a scalar (%s and %s). "
                "Use .^ for an element-wise power.",
                da_shape_text(base), da_shape_text(exponent));
    DaClass cls = da_float_class("mpower", base, exponent);
    if (matrix->numel == 0)
        return da_new_matrix(cls, 0, 0);
    double real = da_real_at(scalar, 0);
    if (matrix_is_base && !scalar->is_complex && isfinite(real) && real == trunc(real))
        return whole_power(da_cast(matrix, cls), real);
    DArray *result = power_by_eigenvalues(da_cast(matrix, DA_DOUBLE), da_cast(scalar, DA_DOUBLE),
                                          matrix_is_base);
    return da_narrow(da_cast(result, cls));
}
