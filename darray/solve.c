/* Matrix division, inverse and determinant: the checks, the choice of a method, and the warnings.
 * A rectangular system gets MATLAB's basic solution, which has at most rank(A) non-zero rows. */
#include <float.h>
#include <math.h>
#include <stdio.h>

#include "darray/build.h"
#include "darray/complex_math.h"
#include "darray/error.h"
#include "darray/factor.h"
#include "darray/kernel.h"
#include "darray/linalg.h"
#include "darray/small.h"
#include "darray/sparse/hooks.h"

static double precision_of(DaClass cls) {
    return cls == DA_SINGLE ? FLT_EPSILON : DBL_EPSILON;
}

void da_warn_of_condition(double reciprocal, DaClass cls) {
    if (reciprocal == 0) {
        da_warning_hook("MATLAB:singularMatrix", "Matrix is singular to working precision.");
    } else if (!(reciprocal >= precision_of(cls))) {
        char message[128];
        snprintf(
            message, sizeof message,
            "Matrix is close to singular or badly scaled. Results may be inaccurate. RCOND = %e.",
            reciprocal);
        da_warning_hook(isnan(reciprocal) ? "MATLAB:illConditionedMatrix"
                                          : "MATLAB:nearlySingularMatrix",
                        message);
    }
}

static bool is_small_square(const DArray *matrix, DaClass cls) {
    return cls == DA_DOUBLE && matrix->cls == DA_DOUBLE && !matrix->is_complex &&
           matrix->rows == matrix->cols && matrix->rows > 1 && matrix->rows <= DA_SMALL_ORDER;
}

static bool solve_small(const DArray *matrix, DArray *sides, DaClass cls) {
    return is_small_square(matrix, cls) && sides->numel <= DA_SMALL_NUMEL &&
           da_small_solve((int)matrix->rows, matrix->data, (int)sides->cols, sides->data);
}

static DArray *invert_small(const DArray *matrix, DaClass cls) {
    if (!is_small_square(matrix, cls))
        return NULL;
    DArray *inverse = da_zeros(cls, false, 2, matrix->dims);
    for (int64_t i = 0; i < inverse->numel; i += inverse->rows + 1)
        da_set_real_at(inverse, i, 1);
    return solve_small(matrix, inverse, cls) ? inverse : NULL;
}

static DArray *solve_square(DArray *matrix, DArray *sides, DaClass cls) {
    if (solve_small(matrix, sides, cls))
        return sides;
    DArray *order = da_lower_triangular_order(matrix);
    if (order) {
        const DaSubscript rows[] = {{.value = order}, {.count = DA_ALL}};
        matrix = da_as_double(da_index(matrix, 2, rows), sides->is_complex);
        sides = da_working_copy(da_index(sides, 2, rows), sides->is_complex);
    }
    DaFactors factors = da_factor(matrix);
    da_warn_of_condition(da_reciprocal_condition(&factors, matrix), cls);
    da_solve_factored(&factors, sides);
    return sides;
}

static DArray *solve_rectangular(DArray *matrix, DArray *sides, DaClass cls) {
    int64_t longer = matrix->rows > matrix->cols ? matrix->rows : matrix->cols;
    /* The cap keeps a very long single matrix from losing every column. */
    double tolerance = fmin((double)longer * precision_of(cls), sqrt(precision_of(cls)));
    int rank;
    DArray *solution = da_least_squares(matrix, sides, tolerance, &rank);
    if (rank < matrix->rows && rank < matrix->cols) {
        char message[128];
        snprintf(message, sizeof message, "Rank deficient, rank = %d, tol = %e.", rank,
                 tolerance * hypot(da_real_at(matrix, 0), da_imag_at(matrix, 0)));
        da_warning_hook("MATLAB:rankDeficientMatrix", message);
    }
    return solution;
}

static DArray *solve(DArray *a, DArray *b, DaClass cls) {
    if (a->numel == 0 || b->numel == 0)
        return da_zeros(cls, false, 2, (int64_t[]){a->cols, b->cols});
    size_t mark = da_mark();
    bool is_complex = a->is_complex || b->is_complex;
    DArray *sides = da_working_copy(b, is_complex);
    DArray *solution = a->rows == a->cols
                           ? solve_square(da_as_double(a, is_complex), sides, cls)
                           : solve_rectangular(da_working_copy(a, is_complex), sides, cls);
    return da_drain_keeping(mark, da_narrow(da_cast(solution, cls)));
}

/* `shared` is the dimension in which the operands must agree. */
static DaClass quotient_class(const char *operation, const DArray *a, const DArray *b, int shared) {
    DaClass cls = da_float_class(operation, a, b);
    if (a->ndims > 2 || b->ndims > 2)
        da_fail("MATLAB:inputsMustBe2D", "%s: Arguments must be 2-D (%s and %s).", operation,
                da_shape_text(a), da_shape_text(b));
    if (a->dims[shared] != b->dims[shared])
        da_fail("MATLAB:dimagree", "%s: Matrix dimensions must agree (%s and %s).", operation,
                da_shape_text(a), da_shape_text(b));
    return cls;
}

DArray *da_left_divide(DArray *a, DArray *b) {
    if (da_is_sparse(a) || da_is_sparse(b))
        return da_sparse_hooks->left_divide(a, b);
    if (a->numel == 1 && da_is_plain(a) && da_is_plain(b))
        return da_binary(DA_LDIVIDE, a, b, DA_SPARE_NONE);
    return solve(a, b, quotient_class("mldivide", a, b, 0));
}

DArray *da_right_divide(DArray *a, DArray *b) {
    if (da_is_sparse(a) || da_is_sparse(b))
        return da_sparse_hooks->right_divide(a, b);
    if (b->numel == 1 && da_is_plain(a) && da_is_plain(b))
        return da_binary(DA_RDIVIDE, a, b, DA_SPARE_NONE);
    DaClass cls = quotient_class("mrdivide", a, b, 1);
    return da_transpose(solve(da_transpose(b, false), da_transpose(a, false), cls), false);
}

static DaClass square_class(const char *operation, const DArray *matrix) {
    DaClass cls = da_is_sparse(matrix) ? DA_DOUBLE : da_float_class(operation, matrix, matrix);
    if (matrix->ndims > 2 || matrix->rows != matrix->cols)
        da_fail("MATLAB:square", "%s: Matrix must be square, not %s.", operation,
                da_shape_text(matrix));
    return cls;
}

DArray *da_inverse(DArray *matrix) {
    DaClass cls = square_class("inv", matrix);
    if (da_is_sparse(matrix))
        return da_left_divide(matrix,
                              da_sparse_hooks->factoring->identity(matrix->rows, matrix->rows));
    DArray *doubles = da_cast(matrix, DA_DOUBLE);
    if (matrix->numel == 0)
        return da_new_matrix(cls, 0, 0);
    DArray *inverse = invert_small(doubles, cls);
    if (inverse)
        return inverse;
    DaFactors factors = da_factor(doubles);
    double reciprocal = da_reciprocal_condition(&factors, doubles);
    if (matrix->numel > 1 || factors.is_singular)
        da_warn_of_condition(reciprocal, cls);
    if (!factors.is_singular && !isnan(reciprocal))
        return da_narrow(da_cast(da_invert_factored(&factors), cls));
    DArray *result = da_new_matrix(cls, matrix->rows, matrix->cols);
    for (int64_t i = 0; i < result->numel; i++)
        da_set_real_at(result, i, isnan(reciprocal) ? NAN : INFINITY);
    return result;
}

DArray *da_determinant(DArray *matrix) {
    DaClass cls = square_class("det", matrix);
    if (matrix->numel == 0)
        return da_scalar_of(cls, 1);
    if (da_is_sparse(matrix))
        return da_sparse_hooks->factoring->determinant(matrix);
    DaSmallFactors small;
    if (is_small_square(matrix, cls) && da_small_factors((int)matrix->rows, matrix->data, &small))
        return da_scalar(small.determinant);
    DaFactors factors = da_factor_lu(da_cast(matrix, DA_DOUBLE));
    long double complex product = 1; /* its range survives pivots that cancel only at the end */
    for (int64_t i = 0; i < matrix->rows; i++) {
        int64_t index = i + i * matrix->rows;
        if (matrix->is_complex)
            product *= ((const DaComplex *)factors.matrix->data)[index];
        else
            product *= ((const double *)factors.matrix->data)[index];
        if (factors.pivots[i] != i + 1)
            product = -product;
    }
    double imag = matrix->is_complex ? (double)cimagl(product) : 0;
    return da_cast(da_complex((double)creall(product) + 0.0, imag), cls);
}

double da_spectral_norm(DArray *matrix) {
    DArray *copy = da_working_copy(matrix, matrix->is_complex);
    if (!da_is_all_finite(copy))
        return da_any_nan(copy) ? NAN : INFINITY;
    return matrix->numel == 0 ? 0 : da_largest_singular_value(copy);
}
