/* The Schur forms of a matrix and of a pencil, and sylvester, which rests on them. */
#include <math.h>

#include "runtime/matlab/builtins/linalg/dense.h"

/* The matrix is vectors * form * vectors'. */
typedef struct Schur {
    DArray *vectors, *form;
} Schur;

static Schur decompose(const MMCall *call, DArray *matrix) {
    int n = (int)matrix->rows, selected;
    DArray *vectors = mm_zero_matrix(matrix->is_complex, n, n);
    void *values = da_scratch(n, sizeof(DaComplex));
    mm_lapack_check(
        call, matrix->is_complex
                  ? LAPACKE_zgees(LAPACK_COL_MAJOR, 'V', 'N', NULL, n, MM_MATRIX(matrix), &selected,
                                  values, MM_MATRIX(vectors))
                  : LAPACKE_dgees(LAPACK_COL_MAJOR, 'V', 'N', NULL, n, MM_MATRIX(matrix), &selected,
                                  values, (double *)values + n, MM_MATRIX(vectors)));
    return (Schur){vectors, matrix};
}

/* [x, y] = [x, y] * [c, -conj(s); s, conj(c)], for two vectors with the given stride. */
static void rotate(DaComplex *x, DaComplex *y, int64_t count, int64_t stride, DaComplex c,
                   DaComplex s) {
    for (int64_t i = 0; i < count * stride; i += stride) {
        DaComplex first = x[i] * c + y[i] * s;
        y[i] = y[i] * conj(c) - x[i] * conj(s);
        x[i] = first;
    }
}

/* Splits each 2x2 block by rotating onto one of its eigenvectors. Unlike a complex decomposition,
 * this keeps real eigenvalues exactly real, so that sqrtm and logm take the principal branch. */
static Schur split_blocks(Schur real) {
    Schur split = {da_to_complex(real.vectors), da_to_complex(real.form)};
    DaComplex *u = split.vectors->data, *t = split.form->data;
    int64_t n = split.form->rows;
    for (int64_t k = n - 2; k >= 0; k--) {
        DaComplex *block = t + k + k * n, below = block[1];
        if (below == 0)
            continue;
        DaComplex half_gap = (block[0] - block[n + 1]) / 2;
        double scale = cabs(half_gap) + cabs(below) + cabs(block[n]);
        DaComplex square =
            half_gap / scale * (half_gap / scale) + below / scale * (block[n] / scale);
        DaComplex top = half_gap + scale * csqrt(square);
        double length = hypot(cabs(top), cabs(below));
        DaComplex c = top / length, s = below / length;
        rotate(block, block + 1, n - k, n, conj(c), conj(s));
        rotate(t + k * n, t + (k + 1) * n, k + 2, 1, c, s);
        rotate(u + k * n, u + (k + 1) * n, n, 1, c, s);
        block[1] = 0;
    }
    return split;
}

static void give(const MMCall *call, Schur schur) {
    mm_set_factor(call, 0, schur.vectors);
    mm_set_factor(call, 1, schur.form);
}

void mm_schur(const MMCall *call) {
    unsigned options = mm_linalg_options(call, 1, MM_OPTION_REAL | MM_OPTION_COMPLEX);
    Schur schur = decompose(call, mm_arg_finite_square(call, 0));
    if (options & MM_OPTION_COMPLEX)
        schur = split_blocks(schur);
    if (call->nargout < 2)
        mm_set_factor(call, 0, schur.form);
    else
        give(call, schur);
}

static Schur read_schur(const MMCall *call) {
    DArray *matrices[2];
    mm_arg_squares(call, 2, matrices);
    return (Schur){matrices[0], matrices[1]};
}

void mm_rsf2csf(const MMCall *call) {
    give(call, split_blocks(read_schur(call)));
}

/* The cluster of each eigenvalue, from numbers or from the name of a region. */
static double *read_clusters(const MMCall *call, const DArray *form) {
    int64_t n = form->rows;
    double *clusters = da_scratch(n, sizeof *clusters);
    if (!da_is_text(call->args[2])) {
        const DArray *given = mm_arg_plain(call, 2);
        if (given->numel != n)
            mm_fail(call, "MATLAB:dimagree", "The selection must have %lld elements.",
                    (long long)n);
        for (int64_t i = 0; i < n; i++)
            clusters[i] = da_real_at(given, i);
        return clusters;
    }
    bool by_half_plane = mm_arg_is(call, 2, "lhp") || mm_arg_is(call, 2, "rhp");
    bool wants_less = mm_arg_is(call, 2, "lhp") || mm_arg_is(call, 2, "udi");
    if (!by_half_plane && !wants_less && !mm_arg_is(call, 2, "udo"))
        mm_fail(call, "MATLAB:unknownOption", "The region must be 'lhp', 'rhp', 'udi' or 'udo'.");
    for (int64_t i = 0; i < n; i++) {
        int64_t at = i + i * n;
        double real = da_real_at(form, at), imag = da_imag_at(form, at);
        if (i > 0 && da_real_at(form, at - n) != 0)
            imag = sqrt(fabs(da_real_at(form, at - n) * da_real_at(form, at - 1)));
        else if (i + 1 < n && da_real_at(form, at + 1) != 0)
            imag = sqrt(fabs(da_real_at(form, at + 1) * da_real_at(form, at + n)));
        double excess = by_half_plane ? real : hypot(real, imag) - 1;
        clusters[i] = wants_less ? excess < 0 : excess > 0;
    }
    return clusters;
}

static void move_to_top(const MMCall *call, Schur schur, const int *is_selected) {
    int n = (int)schur.form->rows, count, integer_work;
    double unused;
    void *values = da_scratch(n, sizeof(DaComplex)), *work = da_scratch(n, sizeof(DaComplex));
    mm_lapack_check(call, schur.form->is_complex
                              ? LAPACKE_ztrsen_work(LAPACK_COL_MAJOR, 'N', 'V', is_selected, n,
                                                    MM_MATRIX(schur.form), MM_MATRIX(schur.vectors),
                                                    values, &count, &unused, &unused, work, n)
                              : LAPACKE_dtrsen_work(LAPACK_COL_MAJOR, 'N', 'V', is_selected, n,
                                                    MM_MATRIX(schur.form), MM_MATRIX(schur.vectors),
                                                    values, (double *)values + n, &count, &unused,
                                                    &unused, work, n, &integer_work, 1));
}

/* A selection sort by falling cluster: each pass lifts the highest that is not yet in place. */
void mm_ordschur(const MMCall *call) {
    Schur schur = read_schur(call);
    int64_t n = schur.form->rows;
    double *clusters = read_clusters(call, schur.form);
    int *is_selected = da_scratch(n, sizeof *is_selected);
    for (int64_t i = 0; i + 1 < n; i++)
        if (da_real_at(schur.form, i + 1 + i * n) != 0) /* a 2x2 block moves as one */
            clusters[i] = clusters[i + 1] = fmax(clusters[i], clusters[i + 1]);
    for (int64_t waiting = n; waiting > 0;) {
        int64_t placed = n - waiting;
        double highest = -INFINITY;
        for (int64_t i = 0; i < waiting; i++)
            highest = fmax(highest, clusters[i]);
        for (int64_t i = 0; i < n; i++)
            is_selected[i] = i < placed || !(clusters[i - placed] < highest);
        move_to_top(call, schur, is_selected);
        waiting = 0;
        for (int64_t i = placed; i < n; i++)
            if (!is_selected[i])
                clusters[waiting++] = clusters[i - placed];
    }
    give(call, schur);
}

/* Overwrites the pencil with its Schur form. Gives the imaginary parts, if it is real. */
static const double *decompose_pencil(const MMCall *call, DArray *a, DArray *b, DArray *q,
                                      DArray *z) {
    int n = (int)a->rows, selected;
    void *alphas = da_scratch(n, sizeof(DaComplex)), *betas = da_scratch(n, sizeof(DaComplex));
    double *imag = (double *)alphas + n;
    mm_lapack_check(call, a->is_complex
                              ? LAPACKE_zgges(LAPACK_COL_MAJOR, 'V', 'V', 'N', NULL, n,
                                              MM_MATRIX(a), MM_MATRIX(b), &selected, alphas, betas,
                                              MM_MATRIX(q), MM_MATRIX(z))
                              : LAPACKE_dgges(LAPACK_COL_MAJOR, 'V', 'V', 'N', NULL, n,
                                              MM_MATRIX(a), MM_MATRIX(b), &selected, alphas, imag,
                                              betas, MM_MATRIX(q), MM_MATRIX(z)));
    return imag;
}

void mm_qz(const MMCall *call) {
    DArray *pencil[2];
    mm_arg_squares(call, 2, pencil);
    bool wants_real =
        mm_linalg_options(call, 2, MM_OPTION_REAL | MM_OPTION_COMPLEX) & MM_OPTION_REAL;
    DArray *a = wants_real ? pencil[0] : da_to_complex(pencil[0]);
    DArray *b = wants_real ? pencil[1] : da_to_complex(pencil[1]);
    int n = (int)a->rows, count;
    DArray *q = mm_zero_matrix(a->is_complex, n, n), *z = da_copy(q);
    const double *imag = n > 0 ? decompose_pencil(call, a, b, q, z) : NULL;
    mm_set_factor(call, 0, a);
    mm_set_factor(call, 1, b);
    mm_set_factor(call, 2, da_transpose(q, true));
    mm_set_factor(call, 3, z);
    if (call->nargout < 5)
        return;
    DArray *left = da_copy(q), *right = da_copy(z);
    mm_lapack_check(call, MM_LAPACK(a, dtgevc, ztgevc, 'B', 'B', NULL, n, MM_MATRIX(a),
                                    MM_MATRIX(b), MM_MATRIX(left), MM_MATRIX(right), n, &count));
    mm_set_factor(call, 4, a->is_complex ? right : mm_unpack_vectors(right, imag));
    mm_set_factor(call, 5, a->is_complex ? left : mm_unpack_vectors(left, imag));
}

/* Bartels and Stewart's method. */
void mm_sylvester(const MMCall *call) {
    DArray *a = mm_arg_finite_square(call, 0), *b = mm_arg_finite_square(call, 1);
    DArray *c = mm_arg_matrix(call, 2);
    if (c->rows != a->rows || c->cols != b->rows)
        mm_fail(call, "MATLAB:sylvester:inputMustBeCompatibleSize", "C must be %lldx%lld, not %s.",
                (long long)a->rows, (long long)b->rows, da_shape_text(c));
    bool is_complex = a->is_complex || b->is_complex || c->is_complex;
    Schur left = decompose(call, is_complex ? da_to_complex(a) : a);
    Schur right = decompose(call, is_complex ? da_to_complex(b) : b);
    DArray *x = da_multiply(left.vectors, DA_CONJUGATED, c, DA_AS_IS);
    x = da_working_copy(da_multiply(x, DA_AS_IS, right.vectors, DA_AS_IS), is_complex);
    double scale = 1;
    if (MM_LAPACK(x, dtrsyl, ztrsyl, 'N', 'N', 1, (int)x->rows, (int)x->cols, MM_MATRIX(left.form),
                  MM_MATRIX(right.form), MM_MATRIX(x), &scale) > 0)
        da_warning_hook("MATLAB:sylvester:singular",
                        "A and -B share an eigenvalue, so there is no unique solution.");
    x = da_multiply(da_multiply(left.vectors, DA_AS_IS, x, DA_AS_IS), DA_AS_IS, right.vectors,
                    DA_CONJUGATED);
    mm_set_factor(call, 0, da_binary(DA_RDIVIDE, x, da_scalar(scale), DA_SPARE_NONE));
}
