/* ARPACK's iteration, for eigs, which is written in M and turns every problem into this one:
 *
 *     [values, vectors] = matlab.internal.arpack(f, start, is_complex, is_symmetric, count, which,
 *                                                basis_size, tolerance, max_restarts)
 *
 * It gives the eigenpairs of x -> f(x) that converged, in no order. */
#include <arpack.h>
#include <string.h>

#include "darray/blas.h"
#include "darray/kernel.h"
#include "runtime/matlab/builtins/linalg/dense.h"

enum { EXACT_SHIFTS = 0, MAX_RESTARTS = 2, CONVERGED = 4, MODE = 6, PARAMETER_COUNT = 11 };
enum { POINTER_COUNT = 14, APPLY_FIRST = -1, APPLY = 1, OUT_OF_RESTARTS = 1, OUT_OF_SHIFTS = 3 };

typedef struct Arnoldi {
    bool is_complex, is_symmetric;
    int n, count, basis_size, room;
    const char *which;
    double tolerance;
    void *residual, *basis, *work, *small_work, *real_work;
    DArray *exchange; /* the vectors that ARPACK asks about, and the answers */
    int request, status, parameters[PARAMETER_COUNT], pointers[POINTER_COUNT];
} Arnoldi;

static Arnoldi read_problem(const MMCall *call) {
    Arnoldi a = {.is_complex = mm_arg_flag(call, 2),
                 .is_symmetric = mm_arg_flag(call, 3),
                 .count = da_blas_size(mm_arg_integer(call, 4)),
                 .which = mm_arg_text(call, 5),
                 .basis_size = da_blas_size(mm_arg_integer(call, 6)),
                 .tolerance = mm_arg_real(call, 7),
                 .status = 1, /* there is a starting vector */
                 .parameters = {[EXACT_SHIFTS] = 1,
                                [MAX_RESTARTS] = da_blas_size(mm_arg_integer(call, 8)),
                                [MODE] = 1}};
    DArray *start = mm_arg_matrix(call, 1);
    if (a.count < 1 || a.basis_size <= a.count || a.basis_size > start->numel ||
        strlen(a.which) != 2)
        mm_fail(call, "MATLAB:eigs:invalidSubspace", "The sizes of the problem do not agree.");
    a.is_complex |= start->is_complex;
    a.n = da_blas_size(3 * start->numel) / 3;
    a.room = da_blas_size((int64_t)a.basis_size * (3 * (int64_t)a.basis_size + 8));
    a.residual = da_as_double(start, a.is_complex)->data;
    a.basis = mm_zero_matrix(a.is_complex, a.n, a.basis_size)->data;
    a.exchange = mm_zero_matrix(a.is_complex, a.n, 3);
    a.work = mm_zero_matrix(a.is_complex, a.room, 1)->data;
    a.small_work = da_scratch(3 * (int64_t)a.basis_size, sizeof(DaComplex));
    a.real_work = da_scratch(a.basis_size, sizeof(double));
    return a;
}

static void advance(Arnoldi *a) {
    if (a->is_complex)
        znaupd_c(&a->request, "I", a->n, a->which, a->count, a->tolerance, a->residual,
                 a->basis_size, a->basis, a->n, a->parameters, a->pointers, a->exchange->data,
                 a->work, a->room, a->real_work, &a->status);
    else
        (a->is_symmetric ? dsaupd_c : dnaupd_c)(&a->request, "I", a->n, a->which, a->count,
                                                a->tolerance, a->residual, a->basis_size, a->basis,
                                                a->n, a->parameters, a->pointers, a->exchange->data,
                                                a->work, a->room, &a->status);
}

static void apply(const MMCall *call, Arnoldi *a) {
    size_t mark = da_mark();
    DArray *x = da_new(DA_DOUBLE, a->is_complex, 2, (int64_t[]){a->n, 1}), *y;
    da_copy_elements(x, 0, a->exchange, a->pointers[0] - 1, a->n);
    mm_feval(call->args[0], 1, &x, 1, &y);
    if (!da_is_numeric(y) || y->numel != a->n || y->is_complex > a->is_complex)
        da_fail("MATLAB:eigs:InvalidFhandleOutput", "eigs: The function must give %d %snumbers.",
                a->n, a->is_complex ? "" : "real ");
    y = da_as_double(y, a->is_complex);
    if (!da_is_all_finite(y))
        da_fail("MATLAB:eigs:NonFinite", "eigs: The matrix or function gave NaN or Inf.");
    da_copy_elements(a->exchange, a->pointers[1] - 1, y, 0, a->n);
    da_drain(mark);
}

/* ARPACK keeps its state in static memory, so the function must not start another iteration. */
static void iterate(const MMCall *call, Arnoldi *a) {
    static bool is_running;
    if (is_running)
        da_fail("Isthmus:unsupported",
                "eigs: The function given to eigs cannot call eigs or svds.");
    DaTry attempt;
    da_try_begin(&attempt);
    if (setjmp(attempt.jump) != 0) {
        is_running = false;
        da_unwind();
    }
    is_running = true;
    for (advance(a); a->request == APPLY || a->request == APPLY_FIRST; advance(a))
        apply(call, a);
    is_running = false;
    da_try_end(&attempt);
}

/* Real vectors come packed, with their imaginary eigenvalues in `imag`. */
static void extract(Arnoldi *a, DArray *values, double *imag, DArray *vectors) {
    const int *selection = da_zeros(DA_INT32, false, 2, (int64_t[]){a->basis_size, 1})->data;
    if (a->is_complex)
        zneupd_c(true, "A", selection, values->data, vectors->data, a->n, 0, a->small_work, "I",
                 a->n, a->which, a->count, a->tolerance, a->residual, a->basis_size, a->basis, a->n,
                 a->parameters, a->pointers, a->exchange->data, a->work, a->room, a->real_work,
                 &a->status);
    else if (a->is_symmetric)
        dseupd_c(true, "A", selection, values->data, vectors->data, a->n, 0, "I", a->n, a->which,
                 a->count, a->tolerance, a->residual, a->basis_size, a->basis, a->n, a->parameters,
                 a->pointers, a->exchange->data, a->work, a->room, &a->status);
    else
        dneupd_c(true, "A", selection, values->data, imag, vectors->data, a->n, 0, 0, a->small_work,
                 "I", a->n, a->which, a->count, a->tolerance, a->residual, a->basis_size, a->basis,
                 a->n, a->parameters, a->pointers, a->exchange->data, a->work, a->room, &a->status);
}

void mm_arpack(const MMCall *call) {
    Arnoldi a = read_problem(call);
    iterate(call, &a);
    DArray *values = mm_zero_matrix(a.is_complex, a.basis_size, 1);
    DArray *vectors = mm_zero_matrix(a.is_complex, a.n, a.basis_size);
    double *imag = mm_zero_matrix(false, a.basis_size, 1)->data;
    if (a.status == OUT_OF_RESTARTS || a.status == OUT_OF_SHIFTS)
        a.status = 0;
    if (a.status == 0 && a.parameters[CONVERGED] > 0)
        extract(&a, values, imag, vectors);
    if (a.status != 0)
        da_fail("MATLAB:eigs:ARPACKroutineError", "eigs: ARPACK failed (status %d).", a.status);
    int found = a.parameters[CONVERGED];
    vectors = mm_corner(vectors, a.n, found);
    if (!a.is_complex && !a.is_symmetric) {
        values = mm_join_parts(values->data, imag, found);
        vectors = mm_unpack_vectors(vectors, imag);
    }
    mm_set_factor(call, 0, mm_corner(values, found, 1));
    mm_set_factor(call, 1, vectors);
}
