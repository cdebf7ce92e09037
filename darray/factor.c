/* Triangular, Cholesky and LU factors of square matrices. */
#include "darray/factor.h"

#include <cblas.h>
#include <lapacke.h>

#include "darray/blas.h"
#include "darray/complex_math.h"
#include "darray/kernel.h"
#include "darray/scalar.h"

DArray *da_working_copy(DArray *value, bool is_complex) {
    DArray *converted = da_as_double(value, is_complex);
    return converted != value && da_is_writable(converted) ? converted : da_copy(converted);
}

static DaComplex element(const DArray *matrix, int64_t row, int64_t col) {
    int64_t index = row + col * matrix->rows;
    return matrix->is_complex ? ((const DaComplex *)matrix->data)[index]
                              : ((const double *)matrix->data)[index];
}

/* By strips of columns, so that the rows which mirror them are read a cache line at a time. */
bool da_is_hermitian(const DArray *matrix) {
    enum { STRIP = 16 };
    for (int64_t first = 0; first < matrix->cols; first += STRIP) {
        int64_t end = first + STRIP < matrix->cols ? first + STRIP : matrix->cols;
        bool differs = false;
        for (int64_t i = 0; i < end; i++)
            for (int64_t j = first; j < end; j++)
                differs |= element(matrix, i, j) != conj(element(matrix, j, i));
        if (differs)
            return false;
    }
    return true;
}

/* LAPACK's own adds one element after another, and takes a tenth as long as a factorisation. */
static double column_norm(const DArray *matrix, void *work) {
    int n = (int)matrix->rows;
    if (matrix->is_complex)
        return DA_LAPACK(matrix, lange, '1', n, n, matrix->data, n, work);
    double most = 0;
    for (int64_t j = 0; j < n; j++) {
        double sum = cblas_dasum(n, (const double *)matrix->data + j * n, 1);
        most = sum > most || isnan(sum) ? sum : most;
    }
    return most;
}

bool da_is_all_finite(const DArray *matrix) {
    const double *parts = matrix->data;
    for (int64_t i = 0; i < matrix->numel << matrix->is_complex; i++)
        if (!isfinite(parts[i]))
            return false;
    return true;
}

static bool is_triangular(const DArray *matrix, DaStructure side) {
    for (int64_t j = 0; j < matrix->cols; j++) {
        int64_t end = side == DA_UPPER ? matrix->rows : j;
        for (int64_t i = side == DA_UPPER ? j + 1 : 0; i < end; i++)
            if (element(matrix, i, j) != 0)
                return false;
    }
    return true;
}

/* From the right, each column must bring exactly one row that no later column has. */
DArray *da_lower_triangular_order(const DArray *matrix) {
    int64_t n = matrix->rows, moved = 0;
    DArray *order = da_new_matrix(DA_DOUBLE, n, 1);
    uint8_t *is_placed = da_zeros(DA_LOGICAL, false, 2, order->dims)->data;
    for (int64_t j = n - 1; j >= 0; j--) {
        int64_t count = 0, row = 0;
        for (int64_t i = 0; i < n && count < 2; i++)
            if (!is_placed[i] && element(matrix, i, j) != 0) {
                count++;
                row = i;
            }
        if (count != 1)
            return NULL;
        is_placed[row] = true;
        moved += row != j;
        da_set_real_at(order, j, (double)row + 1);
    }
    return moved > 0 ? order : NULL;
}

static bool has_zero_on_diagonal(const DArray *matrix) {
    for (int64_t i = 0; i < matrix->rows; i++)
        if (element(matrix, i, i) == 0)
            return true;
    return false;
}

DaFactors da_factor_lu(DArray *matrix) {
    int n = da_blas_size(matrix->rows);
    DaFactors factors = {DA_LU, da_copy(matrix), da_scratch(n, sizeof(int)), false};
    da_blas_start();
    factors.is_singular =
        DA_LAPACK(matrix, getrf, n, n, factors.matrix->data, n, factors.pivots) > 0;
    return factors;
}

DaFactors da_factor(DArray *matrix) {
    int n = da_blas_size(matrix->rows);
    da_blas_start();
    for (DaStructure side = DA_UPPER; side <= DA_LOWER; side++)
        if (is_triangular(matrix, side))
            return (DaFactors){side, matrix, NULL, has_zero_on_diagonal(matrix)};
    if (creal(element(matrix, 0, 0)) > 0 && da_is_hermitian(matrix)) {
        size_t mark = da_mark();
        DArray *root = da_copy(matrix);
        if (DA_LAPACK(matrix, potrf, 'L', n, root->data, n) == 0)
            return (DaFactors){DA_CHOLESKY, root, NULL, false};
        da_drain(mark);
    }
    return da_factor_lu(matrix);
}

static char triangle(const DaFactors *factors) {
    return factors->structure == DA_UPPER ? 'U' : 'L';
}

double da_reciprocal_condition(const DaFactors *factors, const DArray *matrix) {
    int n = (int)matrix->rows;
    void *work = da_scratch(4 * (int64_t)n, sizeof(double));
    void *more_work = da_scratch(2 * (int64_t)n, sizeof(double));
    double norm = column_norm(matrix, work), estimate = 0;
    if (isnan(norm))
        return NAN;
    if (factors->is_singular || isinf(norm))
        return 0;
    void *data = factors->matrix->data;
    if (factors->structure == DA_LU)
        DA_LAPACK(matrix, gecon, '1', n, data, n, norm, &estimate, work, more_work);
    else if (factors->structure == DA_CHOLESKY)
        DA_LAPACK(matrix, pocon, 'L', n, data, n, norm, &estimate, work, more_work);
    else
        DA_LAPACK(matrix, trcon, '1', triangle(factors), 'N', n, data, n, &estimate, work,
                  more_work);
    return estimate;
}

/* LAPACK refuses a zero on the diagonal, where MATLAB divides by it. */
static void solve_singular_triangle(const DaFactors *factors, DArray *sides) {
    static const double one[2] = {1, 0};
    int n = (int)sides->rows, count = (int)sides->cols;
    enum CBLAS_UPLO side = factors->structure == DA_UPPER ? CblasUpper : CblasLower;
    if (sides->is_complex)
        cblas_ztrsm(CblasColMajor, CblasLeft, side, CblasNoTrans, CblasNonUnit, n, count, one,
                    factors->matrix->data, n, sides->data, n);
    else
        cblas_dtrsm(CblasColMajor, CblasLeft, side, CblasNoTrans, CblasNonUnit, n, count, 1,
                    factors->matrix->data, n, sides->data, n);
}

void da_solve_factored(const DaFactors *factors, DArray *sides) {
    int n = (int)sides->rows, count = da_blas_size(sides->cols);
    void *data = factors->matrix->data;
    if (factors->structure == DA_LU)
        DA_LAPACK(sides, getrs, 'N', n, count, data, n, factors->pivots, sides->data, n);
    else if (factors->structure == DA_CHOLESKY)
        DA_LAPACK(sides, potrs, 'L', n, count, data, n, sides->data, n);
    else if (factors->is_singular)
        solve_singular_triangle(factors, sides);
    else
        DA_LAPACK(sides, trtrs, triangle(factors), 'N', 'N', n, count, data, n, sides->data, n);
}

static void mirror_lower_triangle(DArray *matrix) {
    for (int64_t j = 1; j < matrix->cols; j++)
        for (int64_t i = 0; i < j; i++) {
            if (matrix->is_complex)
                ((DaComplex *)matrix->data)[i + j * matrix->rows] = conj(element(matrix, j, i));
            else
                ((double *)matrix->data)[i + j * matrix->rows] = creal(element(matrix, j, i));
        }
}

DArray *da_invert_factored(DaFactors *factors) {
    enum { PANEL_WIDTH = 64 };
    DArray *inverse = factors->matrix;
    int n = (int)inverse->rows;
    if (factors->structure == DA_LU) {
        int room = da_blas_size((int64_t)n * PANEL_WIDTH);
        DA_LAPACK(inverse, getri, n, inverse->data, n, factors->pivots,
                  da_scratch(room, sizeof(DaComplex)), room);
    } else if (factors->structure == DA_CHOLESKY) {
        DA_LAPACK(inverse, potri, 'L', n, inverse->data, n);
        mirror_lower_triangle(inverse);
    } else {
        inverse = da_copy(inverse);
        DA_LAPACK(inverse, trtri, triangle(factors), 'N', n, inverse->data, n);
    }
    return inverse;
}
