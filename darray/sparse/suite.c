/* The calls of SuiteSparse behind suite.h and factoring.h. */
#include "darray/sparse/suite.h"

#include <SuiteSparseQR_C.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "darray/blas.h"
#include "darray/build.h"
#include "darray/container.h"
#include "darray/error.h"
#include "darray/sparse/entries.h"

static void close_suite(DArray *owner) {
    DaSuite *suite = (*da_field_slot(owner, 0, 0))->data;
    cholmod_l_free_factor(&suite->cholesky, &suite->common);
    cholmod_l_free_sparse(&suite->factor, &suite->common);
    cholmod_l_free_sparse(&suite->product, &suite->common);
    cholmod_l_free_dense(&suite->solution, &suite->common);
    cholmod_l_free(suite->matrix.cols, sizeof *suite->order, suite->order, &suite->common);
    cholmod_l_finish(&suite->common);
    umfpack_dl_free_symbolic(&suite->symbolic); /* the complex forms of these are the same */
    umfpack_dl_free_numeric(&suite->numeric);
}

/* SuiteSparse frees and allocates megabytes at every step. Without this, glibc gives each block
 * back to the system, and the page faults take a tenth of the time. */
static void keep_freed_memory(void) {
#ifdef __GLIBC__
    (void)mallopt(M_MMAP_THRESHOLD, 32 << 20);
    (void)mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
}

DaSuite *da_suite_open(const DArray *matrix) {
    keep_freed_memory();
    static const DaObjectType owner_type = {"SuiteSparse", close_suite};
    DaSparse parts = da_sparse_parts(matrix);
    DArray *memory = da_zeros(DA_UINT8, false, 2, (int64_t[]){sizeof(DaSuite), 1});
    DArray *owner = da_new_object(&owner_type, 1, (const char *[]){"suite"});
    da_store(da_field_slot(owner, 0, 0), memory);
    DaSuite *suite = memory->data;
    suite->matrix = parts;
    cholmod_l_start(&suite->common);
    suite->common.print = 0;
    suite->common.final_ll = true; /* LDL' would take an indefinite matrix, without pivoting */
    umfpack_dl_defaults(suite->control);
    da_blas_start();
    return suite;
}

static void check(int64_t status, int64_t out_of_memory) {
    if (status == out_of_memory)
        da_fail("MATLAB:nomem", "Out of memory while factoring a sparse matrix.");
    if (status < 0)
        da_fail("Isthmus:suitesparse", "SuiteSparse failed (status %lld).", (long long)status);
}

static void check_cholmod(const DaSuite *suite) {
    check(suite->common.status, CHOLMOD_OUT_OF_MEMORY);
}

static void check_umfpack(int64_t status) {
    check(status, UMFPACK_ERROR_out_of_memory);
}

typedef enum Triangle { LOWER = -1, BOTH, UPPER } Triangle;

static cholmod_sparse sparse_view(DaSparse matrix, Triangle triangle) {
    return (cholmod_sparse){.nrow = matrix.rows,
                            .ncol = matrix.cols,
                            .nzmax = matrix.count,
                            .p = matrix.starts,
                            .i = matrix.row_of,
                            .x = matrix.values->data,
                            .stype = triangle,
                            .itype = CHOLMOD_LONG,
                            .xtype = matrix.values->is_complex ? CHOLMOD_COMPLEX : CHOLMOD_REAL,
                            .dtype = CHOLMOD_DOUBLE,
                            .sorted = true,
                            .packed = true};
}

static cholmod_dense dense_view(const DArray *matrix) {
    return (cholmod_dense){.nrow = matrix->rows,
                           .ncol = matrix->cols,
                           .nzmax = matrix->numel,
                           .d = matrix->rows,
                           .x = matrix->data,
                           .xtype = matrix->is_complex ? CHOLMOD_COMPLEX : CHOLMOD_REAL,
                           .dtype = CHOLMOD_DOUBLE};
}

/* The first `cols` columns of a packed matrix. */
static DArray *import_sparse(const cholmod_sparse *foreign, int64_t cols) {
    int64_t count = ((const int64_t *)foreign->p)[cols];
    DArray *matrix = da_sparse_new(DA_DOUBLE, foreign->xtype == CHOLMOD_COMPLEX,
                                   (int64_t)foreign->nrow, cols, count);
    DaSparse parts = da_sparse_parts(matrix);
    memcpy(parts.starts, foreign->p, (cols + 1) * sizeof(int64_t));
    memcpy(parts.row_of, foreign->i, count * sizeof(int64_t));
    memcpy(parts.values->data, foreign->x, count * da_element_size(parts.values));
    da_sparse_sort_columns(matrix);
    return da_sparse_finish(matrix);
}

/* NULL stands for the natural order. */
static int64_t *import_order(const int64_t *foreign, int64_t count) {
    int64_t *order = da_scratch(count, sizeof *order);
    for (int64_t i = 0; i < count; i++)
        order[i] = foreign ? foreign[i] : i;
    return order;
}

/* CHOLMOD */

static bool run_cholesky(DaSuite *suite, Triangle triangle) {
    cholmod_sparse view = sparse_view(suite->matrix, triangle);
    cholmod_l_free_factor(&suite->cholesky, &suite->common);
    suite->cholesky = cholmod_l_analyze(&view, &suite->common);
    check_cholmod(suite);
    cholmod_l_factorize(&view, suite->cholesky, &suite->common);
    check_cholmod(suite);
    return suite->cholesky->minor == suite->cholesky->n;
}

double da_suite_factor_cholesky(DaSuite *suite) {
    suite->common.quick_return_if_not_posdef = true;
    if (run_cholesky(suite, UPPER))
        return cholmod_l_rcond(suite->cholesky, &suite->common);
    cholmod_l_free_factor(&suite->cholesky, &suite->common);
    return -1;
}

/* How many of the first columns have a positive pivot. Some of CHOLMOD's paths let NaN by. */
static int64_t sound_columns(const cholmod_sparse *lower, int64_t limit) {
    const int64_t *starts = lower->p;
    int64_t count = 0, parts = lower->xtype == CHOLMOD_COMPLEX ? 2 : 1;
    while (count < limit && ((const double *)lower->x)[starts[count] * parts] > 0)
        count++;
    return count;
}

static DaSparseFactors cholesky(DArray *matrix, bool reads_lower, bool reorders) {
    DaSuite *suite = da_suite_open(matrix);
    if (!reorders) {
        suite->common.nmethods = 1;
        suite->common.method[0].ordering = CHOLMOD_NATURAL;
        suite->common.postorder = false;
    }
    Triangle triangle = reads_lower ? LOWER : UPPER;
    if (!run_cholesky(suite, triangle) && !suite->cholesky->is_super) {
        suite->common.supernodal =
            CHOLMOD_SUPERNODAL; /* it finishes the columns before a failure */
        run_cholesky(suite, triangle);
    }
    int64_t done = (int64_t)suite->cholesky->minor;
    int64_t *order = import_order(suite->cholesky->Perm, matrix->rows);
    for (int64_t k = 0; matrix->is_complex && k < done; k++)
        if (da_imag_at(matrix, order[k] * (matrix->rows + 1)) != 0) /* which CHOLMOD ignores */
            done = k;
    suite->factor = cholmod_l_factor_to_sparse(suite->cholesky, &suite->common);
    check_cholmod(suite);
    return (DaSparseFactors){.left =
                                 import_sparse(suite->factor, sound_columns(suite->factor, done)),
                             .row_order = order};
}

/* UMFPACK. Its complex routines take interleaved parts when the imaginary array is NULL. */

double da_suite_factor_lu(DaSuite *suite) {
    DaSparse a = suite->matrix;
    const double *values = a.values->data;
    if (a.values->is_complex) {
        check_umfpack(umfpack_zl_symbolic(a.rows, a.cols, a.starts, a.row_of, values, NULL,
                                          &suite->symbolic, suite->control, suite->info));
        check_umfpack(umfpack_zl_numeric(a.starts, a.row_of, values, NULL, suite->symbolic,
                                         &suite->numeric, suite->control, suite->info));
    } else {
        check_umfpack(umfpack_dl_symbolic(a.rows, a.cols, a.starts, a.row_of, values,
                                          &suite->symbolic, suite->control, suite->info));
        check_umfpack(umfpack_dl_numeric(a.starts, a.row_of, values, suite->symbolic,
                                         &suite->numeric, suite->control, suite->info));
    }
    return suite->info[UMFPACK_RCOND];
}

static void solve_by_lu(DaSuite *suite, DArray *sides) {
    DaSparse a = suite->matrix;
    size_t bytes = a.rows * da_element_size(sides);
    double *side = da_scratch(a.rows, da_element_size(sides));
    for (int64_t j = 0; j < sides->cols; j++) {
        double *x = (double *)sides->data + (j * a.rows << sides->is_complex);
        memcpy(side, x, bytes);
        check_umfpack(sides->is_complex
                          ? umfpack_zl_solve(UMFPACK_A, a.starts, a.row_of, a.values->data, NULL, x,
                                             NULL, side, NULL, suite->numeric, suite->control, NULL)
                          : umfpack_dl_solve(UMFPACK_A, a.starts, a.row_of, a.values->data, x, side,
                                             suite->numeric, suite->control, NULL));
    }
}

void da_suite_solve(DaSuite *suite, DArray *sides) {
    if (suite->numeric) {
        solve_by_lu(suite, sides);
        return;
    }
    cholmod_dense view = dense_view(sides);
    suite->solution = cholmod_l_solve(CHOLMOD_A, suite->cholesky, &view, &suite->common);
    check_cholmod(suite);
    memcpy(sides->data, suite->solution->x, sides->numel * da_element_size(sides));
    cholmod_l_free_dense(&suite->solution, &suite->common);
}

static DaSparseFactors import_lu(DaSuite *suite) {
    int64_t m = suite->matrix.rows, n = suite->matrix.cols, steps = m < n ? m : n;
    int64_t lower_count, upper_count, unused, are_multipliers;
    bool is_complex = suite->matrix.values->is_complex;
    check_umfpack((is_complex ? umfpack_zl_get_lunz : umfpack_dl_get_lunz)(
        &lower_count, &upper_count, &unused, &unused, &unused, suite->numeric));
    DaSparseFactors factors = {da_sparse_new(DA_DOUBLE, is_complex, steps, m, lower_count),
                               da_sparse_new(DA_DOUBLE, is_complex, steps, n, upper_count),
                               da_new_matrix(DA_DOUBLE, m, 1), da_scratch(m, sizeof(int64_t)),
                               da_scratch(n, sizeof(int64_t))};
    DaSparse l = da_sparse_parts(factors.left), u = da_sparse_parts(factors.right);
    check_umfpack(is_complex ? umfpack_zl_get_numeric(
                                   l.starts, l.row_of, l.values->data, NULL, u.starts, u.row_of,
                                   u.values->data, NULL, factors.row_order, factors.col_order, NULL,
                                   NULL, &are_multipliers, factors.scales->data, suite->numeric)
                             : umfpack_dl_get_numeric(l.starts, l.row_of, l.values->data, u.starts,
                                                      u.row_of, u.values->data, factors.row_order,
                                                      factors.col_order, NULL, &are_multipliers,
                                                      factors.scales->data, suite->numeric));
    factors.left = da_transpose(da_sparse_finish(factors.left), false); /* L comes by rows */
    da_sparse_finish(factors.right);
    if (are_multipliers)
        factors.scales = da_binary(DA_RDIVIDE, da_scalar(1), factors.scales, DA_SPARE_NONE);
    return factors;
}

static DaSparseFactors lu(DArray *matrix, DaSparseLuOptions options) {
    if (!options.reorders_columns || matrix->numel == 0)
        return da_sparse_eliminate(matrix, options.threshold < 0 ? 1 : options.threshold,
                                   (DaDropping){0});
    DaSuite *suite = da_suite_open(matrix);
    if (!options.scales_rows)
        suite->control[UMFPACK_SCALE] = UMFPACK_SCALE_NONE;
    if (options.threshold >= 0)
        suite->control[UMFPACK_PIVOT_TOLERANCE] = options.threshold;
    if (options.diagonal_threshold >= 0)
        suite->control[UMFPACK_SYM_PIVOT_TOLERANCE] = options.diagonal_threshold;
    da_suite_factor_lu(suite);
    return import_lu(suite);
}

static DArray *determinant(DArray *matrix) {
    DaSuite *suite = da_suite_open(da_sparse_as(matrix, DA_DOUBLE, false));
    suite->control[UMFPACK_SCALE] = UMFPACK_SCALE_NONE; /* which would round whole numbers */
    da_suite_factor_lu(suite);
    double parts[2] = {0, 0};
    check_umfpack(matrix->is_complex
                      ? umfpack_zl_get_determinant(parts, NULL, NULL, suite->numeric, NULL)
                      : umfpack_dl_get_determinant(parts, NULL, suite->numeric, NULL));
    return da_complex(parts[0] + 0.0, parts[1]);
}

/* SPQR */

enum { GIVES_PRODUCT = 0, GIVES_SOLUTION = 2 };

DArray *da_suite_least_squares(DArray *matrix, DArray *sides) {
    DaSuite *suite = da_suite_open(matrix);
    bool is_sparse = da_is_sparse(sides);
    cholmod_sparse a = sparse_view(suite->matrix, BOTH);
    cholmod_sparse sparse = is_sparse ? sparse_view(da_sparse_parts(sides), BOTH) : a;
    cholmod_dense dense = dense_view(sides);
    int64_t rank = SuiteSparseQR_C(
        SPQR_ORDERING_DEFAULT, SPQR_DEFAULT_TOL, 0, GIVES_SOLUTION, &a, is_sparse ? &sparse : NULL,
        is_sparse ? NULL : &dense, is_sparse ? &suite->product : NULL,
        is_sparse ? NULL : &suite->solution, NULL, NULL, NULL, NULL, NULL, &suite->common);
    check_cholmod(suite);
    if (rank < matrix->rows && rank < matrix->cols) {
        char message[128];
        snprintf(message, sizeof message, "Rank deficient, rank = %lld, tol = %e.", (long long)rank,
                 suite->common.SPQR_tol_used);
        da_warning_hook("MATLAB:rankDeficientMatrix", message);
    }
    if (is_sparse)
        return import_sparse(suite->product, sides->cols);
    DArray *solution =
        da_new(DA_DOUBLE, sides->is_complex, 2, (int64_t[]){matrix->cols, sides->cols});
    memcpy(solution->data, suite->solution->x, solution->numel * da_element_size(solution));
    return solution;
}

static DaSparseFactors qr(DArray *matrix, DArray *sides, int64_t height, bool reorders) {
    bool is_complex = matrix->is_complex || (sides && sides->is_complex);
    DaSuite *suite = da_suite_open(da_sparse_as(matrix, DA_DOUBLE, is_complex));
    cholmod_sparse a = sparse_view(suite->matrix, BOTH), b = a;
    if (sides)
        b = sparse_view(da_sparse_parts(da_sparse_as(sides, DA_DOUBLE, is_complex)), BOTH);
    SuiteSparseQR_C(reorders ? SPQR_ORDERING_DEFAULT : SPQR_ORDERING_FIXED, SPQR_DEFAULT_TOL,
                    height, GIVES_PRODUCT, &a, sides ? &b : NULL, NULL,
                    sides ? &suite->product : NULL, NULL, &suite->factor,
                    reorders ? &suite->order : NULL, NULL, NULL, NULL, &suite->common);
    check_cholmod(suite);
    return (DaSparseFactors){.left = sides ? import_sparse(suite->product, sides->cols) : NULL,
                             .right = import_sparse(suite->factor, matrix->cols),
                             .col_order = import_order(suite->order, matrix->cols)};
}

const DaSparseFactoring da_sparse_factoring = {lu,          cholesky,           qr,
                                               determinant, da_sparse_identity, da_sparse_of};
