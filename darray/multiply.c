/* The matrix product. Operands of the result's class go to BLAS as they lie, with their
 * transposition as a flag. A' * A is computed as one triangle, so it is exactly Hermitian. */
#include <cblas.h>
#include <string.h>

#include "darray/blas.h"
#include "darray/build.h"
#include "darray/error.h"
#include "darray/kernel.h"
#include "darray/linalg.h"
#include "darray/small.h"
#include "darray/sparse/hooks.h"

typedef enum Precision { DOUBLE, SINGLE, DOUBLE_COMPLEX, SINGLE_COMPLEX } Precision;

typedef struct Factor {
    const void *data;
    int stored_rows, stored_cols;
    enum CBLAS_TRANSPOSE transpose;
} Factor;

/* out (m by n) = a (m by k) * b (k by n) */
typedef struct Product {
    Precision precision;
    int m, n, k;
    Factor a, b;
    void *out;
} Product;

static const double double_one[2] = {1, 0}, double_zero[2] = {0, 0};
static const float single_one[2] = {1, 0}, single_zero[2] = {0, 0};

/* Compiled code spells out the same sums. */
static void multiply_tiny(const Product *p) {
    const double *a = p->a.data, *b = p->b.data;
    double *out = p->out;
    bool a_as_is = p->a.transpose == CblasNoTrans, b_as_is = p->b.transpose == CblasNoTrans;
    int a_down = a_as_is ? 1 : p->k, a_across = a_as_is ? p->m : 1;
    int b_down = b_as_is ? 1 : p->n, b_across = b_as_is ? p->k : 1;
    for (int j = 0; j < p->n; j++)
        for (int i = 0; i < p->m; i++) {
            double sum = 0;
            for (int l = 0; l < p->k; l++)
                sum += a[i * a_down + l * a_across] * b[l * b_down + j * b_across];
            *out++ = sum;
        }
}

/* The second vector is not conjugated. */
static void multiply_vectors(const Product *p) {
    const void *x = p->a.data, *y = p->b.data;
    bool conjugate = p->a.transpose == CblasConjTrans;
    switch (p->precision) {
    case DOUBLE: *(double *)p->out = cblas_ddot(p->k, x, 1, y, 1); break;
    case SINGLE: *(float *)p->out = cblas_sdot(p->k, x, 1, y, 1); break;
    case DOUBLE_COMPLEX:
        (conjugate ? cblas_zdotc_sub : cblas_zdotu_sub)(p->k, x, 1, y, 1, p->out);
        break;
    case SINGLE_COMPLEX:
        (conjugate ? cblas_cdotc_sub : cblas_cdotu_sub)(p->k, x, 1, y, 1, p->out);
        break;
    }
}

/* Adds to a zeroed result, since some BLAS scale what is there even by a factor of 0. */
static void multiply_by_vector(Precision precision, Factor a, const void *x, void *y) {
    int rows = a.stored_rows, cols = a.stored_cols;
    switch (precision) {
    case DOUBLE:
        cblas_dgemv(CblasColMajor, a.transpose, rows, cols, 1, a.data, rows, x, 1, 1, y, 1);
        break;
    case SINGLE:
        cblas_sgemv(CblasColMajor, a.transpose, rows, cols, 1, a.data, rows, x, 1, 1, y, 1);
        break;
    case DOUBLE_COMPLEX:
        cblas_zgemv(CblasColMajor, a.transpose, rows, cols, double_one, a.data, rows, x, 1,
                    double_one, y, 1);
        break;
    case SINGLE_COMPLEX:
        cblas_cgemv(CblasColMajor, a.transpose, rows, cols, single_one, a.data, rows, x, 1,
                    single_one, y, 1);
        break;
    }
}

static void multiply_matrices(const Product *p) {
    Factor a = p->a, b = p->b;
    int m = p->m, n = p->n, k = p->k;
    switch (p->precision) {
    case DOUBLE:
        cblas_dgemm(CblasColMajor, a.transpose, b.transpose, m, n, k, 1, a.data, a.stored_rows,
                    b.data, b.stored_rows, 0, p->out, m);
        break;
    case SINGLE:
        cblas_sgemm(CblasColMajor, a.transpose, b.transpose, m, n, k, 1, a.data, a.stored_rows,
                    b.data, b.stored_rows, 0, p->out, m);
        break;
    case DOUBLE_COMPLEX:
        cblas_zgemm(CblasColMajor, a.transpose, b.transpose, m, n, k, double_one, a.data,
                    a.stored_rows, b.data, b.stored_rows, double_zero, p->out, m);
        break;
    case SINGLE_COMPLEX:
        cblas_cgemm(CblasColMajor, a.transpose, b.transpose, m, n, k, single_one, a.data,
                    a.stored_rows, b.data, b.stored_rows, single_zero, p->out, m);
        break;
    }
}

/* Copies the upper triangle into the lower, conjugated, in tiles that fit the cache. */
#define DEFINE_MIRROR(name, Part)                                                                  \
    static void name(Part *matrix, int64_t n, int width) {                                         \
        enum { TILE = 32 };                                                                        \
        for (int64_t first = 0; first < n; first += TILE)                                          \
            for (int64_t i = first + 1; i < n; i++)                                                \
                for (int64_t j = first; j < i && j < first + TILE; j++) {                          \
                    matrix[(i + j * n) * width] = matrix[(j + i * n) * width];                     \
                    if (width == 2)                                                                \
                        matrix[(i + j * n) * 2 + 1] = -matrix[(j + i * n) * 2 + 1];                \
                }                                                                                  \
    }
DEFINE_MIRROR(mirror_doubles, double)
DEFINE_MIRROR(mirror_singles, float)

static bool is_gram_matrix(const Product *p) {
    enum CBLAS_TRANSPOSE adjoint = p->precision >= DOUBLE_COMPLEX ? CblasConjTrans : CblasTrans;
    return p->a.data == p->b.data && p->m == p->n &&
           ((p->a.transpose == adjoint && p->b.transpose == CblasNoTrans) ||
            (p->a.transpose == CblasNoTrans && p->b.transpose == adjoint));
}

static void multiply_gram(const Product *p) {
    Factor a = p->a;
    int n = p->n, k = p->k, width = p->precision >= DOUBLE_COMPLEX ? 2 : 1;
    switch (p->precision) {
    case DOUBLE:
        cblas_dsyrk(CblasColMajor, CblasUpper, a.transpose, n, k, 1, a.data, a.stored_rows, 0,
                    p->out, n);
        break;
    case SINGLE:
        cblas_ssyrk(CblasColMajor, CblasUpper, a.transpose, n, k, 1, a.data, a.stored_rows, 0,
                    p->out, n);
        break;
    case DOUBLE_COMPLEX:
        cblas_zherk(CblasColMajor, CblasUpper, a.transpose, n, k, 1, a.data, a.stored_rows, 0,
                    p->out, n);
        break;
    case SINGLE_COMPLEX:
        cblas_cherk(CblasColMajor, CblasUpper, a.transpose, n, k, 1, a.data, a.stored_rows, 0,
                    p->out, n);
        break;
    }
    if (p->precision == DOUBLE || p->precision == DOUBLE_COMPLEX)
        mirror_doubles(p->out, n, width);
    else
        mirror_singles(p->out, n, width);
}

static void compute(const Product *p, size_t result_bytes) {
    if (p->precision == DOUBLE && (int64_t)p->m * p->n <= DA_TINY_PRODUCT &&
        (int64_t)p->m * p->n * p->k <= DA_TINY_PRODUCT) {
        multiply_tiny(p);
        return;
    }
    da_blas_start();
    bool conjugates_b = p->b.transpose == CblasConjTrans;
    if (p->m == 1 && p->n == 1 && !conjugates_b) {
        multiply_vectors(p);
    } else if (p->n == 1 && !conjugates_b) {
        multiply_by_vector(p->precision, p->a, p->b.data, memset(p->out, 0, result_bytes));
    } else if (p->m == 1 && !conjugates_b && p->a.transpose != CblasConjTrans) {
        Factor flipped = p->b;
        flipped.transpose = p->b.transpose == CblasNoTrans ? CblasTrans : CblasNoTrans;
        multiply_by_vector(p->precision, flipped, p->a.data, memset(p->out, 0, result_bytes));
    } else if (is_gram_matrix(p)) {
        multiply_gram(p);
    } else {
        multiply_matrices(p);
    }
}

static Factor factor_of(DArray *value, DaTransposition transposition, DaClass cls,
                        bool is_complex) {
    enum CBLAS_TRANSPOSE transpose = transposition == DA_AS_IS ? CblasNoTrans : CblasTrans;
    if (transposition == DA_CONJUGATED && value->is_complex)
        transpose = CblasConjTrans;
    if (value->cls != cls)
        value = da_cast(value, cls);
    if (is_complex)
        value = da_to_complex(value);
    return (Factor){value->data, da_blas_size(value->rows), da_blas_size(value->cols), transpose};
}

static DArray *transposed(DArray *value, DaTransposition transposition) {
    return transposition == DA_AS_IS ? value : da_transpose(value, transposition == DA_CONJUGATED);
}

static DaClass product_class(const DArray *a, const DArray *b) {
    if (a->ndims > 2 || b->ndims > 2)
        da_fail(
            "MATLAB:mtimes:inputsMustBe2D",
            "mtimes: Arguments must be 2-D, or at least one argument must be scalar (%s and %s).",
            da_shape_text(a), da_shape_text(b));
    if (da_class_is_integer(a->cls) || da_class_is_integer(b->cls))
        da_fail("MATLAB:mtimes:integerNotSupported",
                "mtimes: With an integer class, at least one argument must be scalar.");
    return a->cls == DA_SINGLE || b->cls == DA_SINGLE ? DA_SINGLE : DA_DOUBLE;
}

DArray *da_multiply(DArray *a, DaTransposition ta, DArray *b, DaTransposition tb) {
    if (da_is_sparse(a) || da_is_sparse(b))
        return da_sparse_hooks->multiply(a, ta, b, tb);
    da_require_plain("mtimes", a);
    da_require_plain("mtimes", b);
    if (a->numel == 1 || b->numel == 1)
        return da_binary(DA_TIMES, transposed(a, ta), transposed(b, tb), DA_SPARE_NONE);
    DaClass cls = product_class(a, b);
    int64_t m = a->dims[ta != DA_AS_IS], k = a->dims[ta == DA_AS_IS];
    int64_t b_rows = b->dims[tb != DA_AS_IS], n = b->dims[tb == DA_AS_IS];
    if (k != b_rows)
        da_fail("MATLAB:innerdim",
                "Incorrect dimensions for matrix multiplication (%lldx%lld by %lldx%lld).",
                (long long)m, (long long)k, (long long)b_rows, (long long)n);
    if (m == 0 || n == 0 || k == 0)
        return da_zeros(cls, false, 2, (int64_t[]){m, n});

    bool is_complex = a->is_complex || b->is_complex;
    /* A complex matrix times a real one is a real product with twice the rows. */
    bool as_real = a->is_complex && !b->is_complex && ta == DA_AS_IS;
    bool in_complex = is_complex && !as_real;
    DArray *result = da_new(cls, is_complex, 2, (int64_t[]){m, n});
    Product product = {.precision = (in_complex ? DOUBLE_COMPLEX : DOUBLE) + (cls == DA_SINGLE),
                       .m = da_blas_size(as_real ? 2 * m : m),
                       .n = da_blas_size(n),
                       .k = da_blas_size(k),
                       .a = factor_of(a, ta, cls, in_complex),
                       .b = factor_of(b, tb, cls, in_complex),
                       .out = result->data};
    if (as_real)
        product.a.stored_rows = product.m;
    compute(&product, (size_t)result->numel * da_element_size(result));
    return is_complex ? da_narrow(result) : result;
}
