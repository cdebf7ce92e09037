/* a \ b for a sparse matrix, by the cheapest method that its structure allows: a division, a
 * substitution, LAPACK for a dense band, CHOLMOD, UMFPACK, or SPQR if it is not square.
 *
 * Only a pivot of 0 makes a diagonal or triangular matrix warn, as those are solved in inner loops.
 * The others estimate their condition from the spread of their pivots, as MATLAB does. */
#include <lapacke.h>
#include <limits.h>
#include <math.h>

#include "darray/blas.h"
#include "darray/build.h"
#include "darray/complex_math.h"
#include "darray/factor.h"
#include "darray/kernel.h"
#include "darray/sparse/entries.h"
#include "darray/sparse/suite.h"

typedef struct Structure {
    int64_t below, above;   /* the bandwidths */
    int64_t diagonal_count; /* of entries */
} Structure;

typedef struct Solver Solver;
struct Solver {
    void (*solve)(const Solver *solver, DArray *sides); /* overwrites full sides */
    DaSparse matrix;
    Structure structure;
    DArray *band;
    int *swaps; /* of the band's rows; NULL for Cholesky */
    DaSuite *suite;
};

static Structure structure_of(DaSparse a) {
    Structure found = {0};
    for (int64_t j = 0; j < a.cols; j++) {
        int64_t first = a.starts[j], end = a.starts[j + 1];
        if (first == end)
            continue;
        int64_t above = j - a.row_of[first], below = a.row_of[end - 1] - j;
        found.above = above > found.above ? above : found.above;
        found.below = below > found.below ? below : found.below;
        if (above + below + 1 == end - first) { /* no gap, so no search */
            found.diagonal_count += above >= 0 && below >= 0;
            continue;
        }
        int64_t at = da_first_from_row(a.row_of, first, end, j);
        found.diagonal_count += at < end && a.row_of[at] == j;
    }
    return found;
}

/* As da_lower_triangular_order, for a matrix that is not triangular already. */
static DArray *lower_triangular_order(DaSparse a) {
    if (a.starts[a.cols] - a.starts[a.cols - 1] != 1)
        return NULL;
    DArray *order = da_new_matrix(DA_DOUBLE, a.cols, 1);
    int64_t *uses = da_zeroed_counts(a.rows);
    for (int64_t j = a.cols - 1; j >= 0; j--) {
        int64_t count = 0;
        for (int64_t k = a.starts[j]; k < a.starts[j + 1]; k++)
            if (uses[a.row_of[k]]++ == 0) {
                count++;
                ((double *)order->data)[j] = (double)a.row_of[k] + 1;
            }
        if (count != 1)
            return NULL;
    }
    return order;
}

static DArray *rows_in_order(DArray *matrix, DArray *order) {
    return da_index(matrix, 2, (DaSubscript[]){{.value = order}, {.count = DA_ALL}});
}

/* For a diagonal with no zero. The time follows the entries of `b`, even if it has many columns. */
static DArray *divide_rows(DaSparse a, DArray *b) {
    DArray *pivots = da_new_like(a.values, 2, (int64_t[]){a.cols, 1});
    da_copy_elements(pivots, 0, a.values, 0, a.cols);
    if (!da_is_sparse(b))
        return da_binary(DA_RDIVIDE, b, pivots, DA_SPARE_NONE);
    DaSparse parts = da_sparse_parts(b);
    DArray *dividends = da_new_like(parts.values, 2, (int64_t[]){parts.count, 1});
    DArray *divisors = da_new_like(pivots, 2, dividends->dims);
    da_copy_elements(dividends, 0, parts.values, 0, parts.count);
    for (int64_t k = 0; k < parts.count; k++)
        da_copy_entry(divisors, k, pivots, parts.row_of[k]);
    return da_sparse_with_values(b, da_binary(DA_RDIVIDE, dividends, divisors, DA_SPARE_NONE));
}

/* Finds x[j], and takes its share out of the other rows. A missing pivot is 0. */
static inline void substitute_column(DaSparse a, int64_t j, bool is_upper, void *solution) {
    int64_t first = a.starts[j], end = a.starts[j + 1], pivot = is_upper ? end - 1 : first;
    bool has_pivot = first < end && a.row_of[pivot] == j;
    first += has_pivot && !is_upper;
    end -= has_pivot && is_upper;
    if (a.values->is_complex) {
        const DaComplex *values = a.values->data;
        DaComplex *x = solution, known = x[j] /= has_pivot ? values[pivot] : 0;
        for (int64_t k = first; k < end && known != 0; k++)
            x[a.row_of[k]] -= values[k] * known;
    } else {
        const double *values = a.values->data;
        double *x = solution, known = x[j] /= has_pivot ? values[pivot] : 0;
        for (int64_t k = first; k < end && known != 0; k++)
            x[a.row_of[k]] -= values[k] * known;
    }
}

static void substitute(const Solver *solver, DArray *sides) {
    int64_t n = sides->rows;
    bool is_upper = solver->structure.below == 0;
    for (int64_t col = 0; col < sides->cols; col++) {
        double *x = (double *)sides->data + (col * n << sides->is_complex);
        for (int64_t step = 0; step < n; step++)
            substitute_column(solver->matrix, is_upper ? n - 1 - step : step, is_upper, x);
    }
}

static double pivot_spread(const DArray *band, int64_t first, int64_t stride, int64_t count) {
    double least = INFINITY, most = 0;
    for (int64_t at = first; at < first + count * stride; at += stride) {
        double size = band->is_complex ? cabs(((const DaComplex *)band->data)[at])
                                       : fabs(((const double *)band->data)[at]);
        if (isnan(size))
            return NAN;
        least = size < least ? size : least;
        most = size > most ? size : most;
    }
    return least == 0 ? 0 : least / most;
}

/* The three diagonals as columns, from the lowest. */
static DArray *diagonals_of(DaSparse a) {
    int64_t n = a.rows;
    if (a.values->is_complex) {
        DArray *diagonals = da_new_like(a.values, 2, (int64_t[]){n, 3});
        for (int64_t j = 0; j < n; j++)
            for (int64_t k = a.starts[j]; k < a.starts[j + 1]; k++) {
                int64_t i = a.row_of[k];
                da_copy_entry(diagonals, (j - i + 1) * n + (i < j ? i : j), a.values, k);
            }
        return diagonals;
    }
    DArray *diagonals = da_new_matrix(DA_DOUBLE, n, 3);
    const double *values = a.values->data;
    double *lower = diagonals->data, *middle = lower + n, *upper = middle + n;
    for (int64_t j = 0, k = 0; j < n; j++) {
        int64_t end = a.starts[j + 1];
        if (j > 0)
            upper[j - 1] = k < end && a.row_of[k] < j ? values[k++] : 0;
        middle[j] = k < end && a.row_of[k] == j ? values[k++] : 0;
        lower[j] = k < end ? values[k++] : 0;
    }
    return diagonals;
}

/* Factors and solves in one pass. NULL if a pivot is 0, at which LAPACK gives up. */
static DArray *solve_tridiagonal(DaSparse a, DArray *b) {
    int64_t n = a.rows;
    bool is_complex = a.values->is_complex;
    DArray *diagonals = diagonals_of(a);
    DArray *x = da_working_copy(b, is_complex);
    if (DA_LAPACK(x, gtsv, (int)n, da_blas_size(x->cols), diagonals->data,
                  da_part_address(diagonals, n << is_complex),
                  da_part_address(diagonals, 2 * n << is_complex), x->data, (int)n) != 0)
        return NULL;
    da_warn_of_condition(pivot_spread(diagonals, n, 1, n), DA_DOUBLE);
    return x;
}

/* LAPACK's band storage, whose row `middle` is the diagonal. What lies above row 0 is left out. */
static DArray *band_of(DaSparse a, int64_t middle, int64_t below) {
    int64_t height = middle + below + 1;
    DArray *band = da_new_like(a.values, 2, (int64_t[]){height, a.cols});
    for (int64_t j = 0; j < a.cols; j++)
        for (int64_t k = a.starts[j]; k < a.starts[j + 1]; k++)
            if (middle + a.row_of[k] >= j)
                da_copy_entry(band, middle + a.row_of[k] - j + j * height, a.values, k);
    return band;
}

static void solve_band(const Solver *solver, DArray *sides) {
    const DArray *band = solver->band;
    int n = (int)sides->rows, count = da_blas_size(sides->cols);
    int below = (int)solver->structure.below, above = (int)solver->structure.above;
    if (solver->swaps)
        DA_LAPACK(band, gbtrs, 'N', n, below, above, count, band->data, (int)band->rows,
                  solver->swaps, sides->data, n);
    else
        DA_LAPACK(band, pbtrs, 'L', n, below, count, band->data, (int)band->rows, sides->data, n);
}

static double factor_band(Solver *solver, bool tries_cholesky) {
    int n = (int)solver->matrix.rows;
    int below = (int)solver->structure.below, above = (int)solver->structure.above;
    solver->solve = solve_band;
    da_blas_start();
    if (tries_cholesky) {
        DArray *band = solver->band = band_of(solver->matrix, 0, below);
        if (DA_LAPACK(band, pbtrf, 'L', n, below, band->data, below + 1) == 0)
            return pow(pivot_spread(band, 0, band->rows, n), 2);
    }
    DArray *band = solver->band = band_of(solver->matrix, below + above, below);
    solver->swaps = da_scratch(n, sizeof(int));
    DA_LAPACK(band, gbtrf, n, n, below, above, band->data, (int)band->rows, solver->swaps);
    return pivot_spread(band, below + above, band->rows, n);
}

/* More than half of the band holds entries, and LAPACK's integers can count it. */
static bool has_dense_band(DaSparse a, Structure structure) {
    double n = (double)a.rows, below = (double)structure.below, above = (double)structure.above;
    double places = n * (below + above + 1) - (below * (below + 1) + above * (above + 1)) / 2;
    return 2 * (double)a.count > places && n * (2 * below + above + 1) < INT_MAX;
}

static DaComplex entry_of(DaSparse a, int64_t k) {
    return a.values->is_complex ? ((const DaComplex *)a.values->data)[k]
                                : ((const double *)a.values->data)[k];
}

/* Hermitian, with a positive diagonal. The entries of a column meet their mirrors in order. */
static bool may_be_definite(DaSparse a, Structure structure) {
    if (structure.below != structure.above || structure.diagonal_count < a.rows)
        return false;
    int64_t *matched = da_zeroed_counts(a.cols);
    for (int64_t j = 0; j < a.cols; j++)
        for (int64_t k = a.starts[j]; k < a.starts[j + 1]; k++) {
            int64_t i = a.row_of[k], mirror = a.starts[i] + matched[i]++;
            if (mirror >= a.starts[i + 1] || a.row_of[mirror] != j ||
                entry_of(a, mirror) != conj(entry_of(a, k)) ||
                (i == j && creal(entry_of(a, k)) < 0))
                return false;
        }
    return true;
}

static void solve_by_suite(const Solver *solver, DArray *sides) {
    da_suite_solve(solver->suite, sides);
}

/* Chooses a method and factors the matrix. Gives an estimate of the reciprocal condition. */
static double prepare(Solver *solver, const DArray *matrix) {
    Structure structure = solver->structure;
    if (structure.below == 0 || structure.above == 0) {
        solver->solve = substitute;
        return structure.diagonal_count == matrix->rows;
    }
    bool tries_cholesky = may_be_definite(solver->matrix, structure);
    if (has_dense_band(solver->matrix, structure))
        return factor_band(solver, tries_cholesky);
    solver->solve = solve_by_suite;
    solver->suite = da_suite_open(matrix);
    double reciprocal = tries_cholesky ? da_suite_factor_cholesky(solver->suite) : -1;
    return reciprocal < 0 ? da_suite_factor_lu(solver->suite) : reciprocal;
}

/* A few columns at a time, so that the sides are never full all at once. */
static DArray *solve_sparse_sides(const Solver *solver, DArray *b) {
    enum { WIDTH = 16 };
    int64_t count = (b->cols + WIDTH - 1) / WIDTH;
    DArray **blocks = da_scratch(count, sizeof *blocks);
    for (int64_t k = 0; k < count; k++) {
        size_t mark = da_mark();
        DaSubscript columns = {NULL, k * WIDTH + 1, 1, k + 1 < count ? WIDTH : b->cols - k * WIDTH};
        DArray *block = da_full(da_index(b, 2, (DaSubscript[]){{.count = DA_ALL}, columns}));
        block = da_working_copy(block, solver->matrix.values->is_complex);
        solver->solve(solver, block);
        blocks[k] = da_drain_keeping(mark, da_sparse_of(da_narrow(block)));
    }
    return da_concat(1, count, blocks);
}

static DArray *solve_square(DArray *a, DArray *b, bool is_complex) {
    Solver solver = {.matrix = da_sparse_parts(a)};
    Structure structure = solver.structure = structure_of(solver.matrix);
    if (structure.diagonal_count == a->rows && solver.matrix.count == a->rows)
        return divide_rows(solver.matrix, b);
    DArray *order = structure.above > 0 ? lower_triangular_order(solver.matrix) : NULL;
    if (order)
        return solve_square(da_sparse_as(rows_in_order(a, order), DA_DOUBLE, is_complex),
                            rows_in_order(b, order), is_complex);
    bool is_tridiagonal = structure.below == 1 && structure.above == 1 && a->rows <= INT_MAX;
    DArray *x = is_tridiagonal && !da_is_sparse(b) ? solve_tridiagonal(solver.matrix, b) : NULL;
    if (x)
        return x;
    da_warn_of_condition(prepare(&solver, a), DA_DOUBLE);
    if (da_is_sparse(b))
        return solve_sparse_sides(&solver, b);
    x = da_working_copy(b, is_complex);
    solver.solve(&solver, x);
    return x;
}

static DArray *solve(DArray *a, DArray *b) {
    if (a->numel == 0 || b->numel == 0)
        return da_is_sparse(b)
                   ? da_sparse_finish(da_sparse_new(DA_DOUBLE, false, a->cols, b->cols, 0))
                   : da_zeros(DA_DOUBLE, false, 2, (int64_t[]){a->cols, b->cols});
    bool is_complex = a->is_complex || b->is_complex;
    a = da_sparse_as(a, DA_DOUBLE, is_complex);
    if (a->rows == a->cols)
        return solve_square(a, b, is_complex);
    return da_suite_least_squares(a, da_is_sparse(b) ? da_sparse_as(b, DA_DOUBLE, is_complex)
                                                     : da_as_double(b, is_complex));
}

DArray *da_sparse_solve(DArray *a, DArray *b) {
    size_t mark = da_mark();
    DArray *solution = solve(a, b);
    return da_drain_keeping(mark, da_is_sparse(solution) ? solution : da_narrow(solution));
}
