/* Matrix products. With a full operand the result is full, and neither operand is transposed in
 * memory. Two sparse matrices are multiplied a column at a time, in a full accumulator.
 * As in MATLAB, a zero that is not stored adds nothing, even where it meets NaN or Inf. */
#include "darray/build.h"
#include "darray/error.h"
#include "darray/kernel.h"
#include "darray/sort.h"
#include "darray/sparse/operations.h"

enum { MOST_KEPT_TWICE = 1 << 24 }; /* entries; a product gains too little for more memory */

/* Kernels are written once, and compiled for a `width` of 1 (real) and 2 (complex). */
#define KERNEL __attribute__((always_inline)) static inline

KERNEL void add_product(double *restrict sum, const double *a, const double *b, int width) {
    if (width == 1) {
        sum[0] += a[0] * b[0];
    } else {
        sum[0] += a[0] * b[0] - a[1] * b[1];
        sum[1] += a[0] * b[1] + a[1] * b[0];
    }
}

/* A full matrix as vectors that the sparse one multiplies. Steps count doubles. */
typedef struct Vectors {
    double *data;
    int64_t element_step, vector_step;
} Vectors;

/* out = S * in, or S.' * in, for each of `count` vectors. `out` begins as zeros. */
typedef struct Product {
    DaSparse sparse;
    bool is_transposed;
    int64_t count;
    Vectors in, out;
} Product;

KERNEL void multiply_vector(const Product *product, int64_t vector, int width, int64_t in_step,
                            int64_t out_step) {
    const int64_t *starts = product->sparse.starts, *row_of = product->sparse.row_of;
    const double *values = product->sparse.values->data;
    const double *in = product->in.data + vector * product->in.vector_step;
    double *out = product->out.data + vector * product->out.vector_step;
    for (int64_t col = 0; col < product->sparse.cols; col++) {
        if (product->is_transposed) {
            double sum[2] = {0, 0};
            for (int64_t entry = starts[col]; entry < starts[col + 1]; entry++)
                add_product(sum, values + entry * width, in + row_of[entry] * in_step, width);
            memcpy(out + col * out_step, sum, width * sizeof *sum);
        } else {
            const double factor[2] = {in[col * in_step], in[col * in_step + width - 1]};
            for (int64_t entry = starts[col]; entry < starts[col + 1]; entry++)
                add_product(out + row_of[entry] * out_step, values + entry * width, factor, width);
        }
    }
}

/* For vectors that are rows: each entry works on all of them, which lie side by side. */
KERNEL void multiply_together(const Product *product, int width) {
    const DaSparse *sparse = &product->sparse;
    for (int64_t col = 0; col < sparse->cols; col++) {
        for (int64_t entry = sparse->starts[col]; entry < sparse->starts[col + 1]; entry++) {
            int64_t row = sparse->row_of[entry];
            const double *value = (const double *)sparse->values->data + entry * width;
            const double *in =
                product->in.data + (product->is_transposed ? row : col) * product->in.element_step;
            double *out = product->out.data +
                          (product->is_transposed ? col : row) * product->out.element_step;
            for (int64_t k = 0; k < product->count * width; k += width)
                add_product(out + k, value, in + k, width);
        }
    }
}

KERNEL void multiply_vectors(const Product *product, int width) {
    if (product->count > 1 && product->in.vector_step == width &&
        product->out.vector_step == width) {
        multiply_together(product, width);
        return;
    }
    int64_t in_step = product->in.element_step, out_step = product->out.element_step;
    for (int64_t vector = 0; vector < product->count; vector++) {
        if (in_step == width && out_step == width) /* as constants, they cost no multiplication */
            multiply_vector(product, vector, width, width, width);
        else
            multiply_vector(product, vector, width, in_step, out_step);
    }
}

static Vectors vectors_of(const DArray *full, bool are_rows) {
    int64_t width = 1 + full->is_complex;
    return are_rows ? (Vectors){full->data, width * full->rows, width}
                    : (Vectors){full->data, width, width * full->rows};
}

static DArray *as_factor(DArray *value, DaTransposition transposition, bool is_complex) {
    if (transposition == DA_CONJUGATED && value->is_complex)
        value = da_unary(DA_CONJ, value, DA_SPARE_NONE);
    return da_is_sparse(value) ? da_sparse_as(value, DA_DOUBLE, is_complex)
                               : da_as_double(value, is_complex);
}

/* F * S is (S.' * F.').', so its vectors are the rows. */
static DArray *multiply_mixed(DArray *a, DaTransposition ta, DArray *b, DaTransposition tb) {
    bool is_complex = a->is_complex || b->is_complex, by_rows = da_is_sparse(b);
    int64_t dims[] = {a->dims[ta != DA_AS_IS], b->dims[tb == DA_AS_IS]};
    DArray *result = da_zeros(DA_DOUBLE, is_complex, 2, dims);
    a = as_factor(a, ta, is_complex);
    b = as_factor(b, tb, is_complex);
    Product product = {.sparse = da_sparse_parts(by_rows ? b : a),
                       .is_transposed = by_rows ? tb == DA_AS_IS : ta != DA_AS_IS,
                       .count = dims[!by_rows],
                       .in =
                           by_rows ? vectors_of(a, ta == DA_AS_IS) : vectors_of(b, tb != DA_AS_IS),
                       .out = vectors_of(result, by_rows)};
    bool scatters = !product.is_transposed && product.count == 1;
    const DArray *transpose = scatters && product.sparse.count <= MOST_KEPT_TWICE
                                  ? da_sparse_by_rows(by_rows ? b : a, 1)
                                  : NULL;
    if (transpose) { /* which adds the same terms in the same order, but gathers them */
        product.sparse = da_sparse_parts(transpose);
        product.is_transposed = true;
    }
    if (is_complex)
        multiply_vectors(&product, 2);
    else
        multiply_vectors(&product, 1);
    return da_narrow(result);
}

/* One column of a product of sparse matrices. */
typedef struct Accumulator {
    DArray *sums;     /* by row */
    int64_t *seen_in; /* by row: the last column, from 1, that had an entry there */
    DaKeyed *rows;    /* those of this column, and as much room again for sorting them */
    int64_t count;
} Accumulator;

KERNEL void accumulate(Accumulator *column, const DaSparse *a, const DaSparse *b, int64_t col,
                       int width) {
    const double *a_values = a->values->data, *b_values = b->values->data;
    double *sums = column->sums->data;
    int64_t count = 0;
    for (int64_t j = b->starts[col]; j < b->starts[col + 1]; j++) {
        for (int64_t i = a->starts[b->row_of[j]], end = a->starts[b->row_of[j] + 1]; i < end; i++) {
            int64_t row = a->row_of[i];
            if (column->seen_in[row] != col + 1) {
                column->seen_in[row] = col + 1;
                column->rows[count++].key = (uint64_t)row;
                memset(sums + row * width, 0, width * sizeof *sums);
            }
            add_product(sums + row * width, a_values + i * width, b_values + j * width, width);
        }
    }
    column->count = count;
}

static void store_column(DaSparseBuilder *builder, const Accumulator *column) {
    enum { ROWS_PER_ENTRY = 16 }; /* up to which a scan is quicker than a sort */
    da_sparse_make_room(builder, column->count);
    if (builder->parts.rows <= ROWS_PER_ENTRY * column->count) {
        for (int64_t row = 0; row < builder->parts.rows; row++)
            if (column->seen_in[row] == builder->col + 1)
                da_sparse_add(builder, row, column->sums, row);
        return;
    }
    da_sort_keyed(column->rows, column->count, column->rows + column->count);
    for (int64_t k = 0; k < column->count; k++) {
        int64_t row = (int64_t)column->rows[k].key;
        da_sparse_add(builder, row, column->sums, row);
    }
}

static DArray *multiply_sparse(DArray *left, DArray *right) {
    bool is_complex = left->is_complex || right->is_complex;
    DaSparse a = da_sparse_parts(da_sparse_as(left, DA_DOUBLE, is_complex));
    DaSparse b = da_sparse_parts(da_sparse_as(right, DA_DOUBLE, is_complex));
    DaSparseBuilder builder = da_sparse_begin(a.values, a.rows, b.cols, b.count);
    Accumulator column = {da_new(DA_DOUBLE, is_complex, 2, (int64_t[]){a.rows, 1}),
                          da_zeroed_counts(a.rows), da_scratch(2 * a.rows, sizeof(DaKeyed)), 0};
    for (int64_t col = 0; col < b.cols; da_sparse_go_to(&builder, ++col)) {
        if (is_complex)
            accumulate(&column, &a, &b, col, 2);
        else
            accumulate(&column, &a, &b, col, 1);
        store_column(&builder, &column);
    }
    return da_sparse_end(&builder);
}

static DArray *arranged(DArray *value, DaTransposition transposition) {
    return transposition == DA_AS_IS ? value : da_transpose(value, transposition == DA_CONJUGATED);
}

static DArray *multiply(DArray *a, DaTransposition ta, DArray *b, DaTransposition tb) {
    if (a->numel == 1 || b->numel == 1)
        return da_binary(DA_TIMES, arranged(a, ta), arranged(b, tb), DA_SPARE_NONE);
    da_require_matrices("mtimes", a, b);
    long long inner = a->dims[ta == DA_AS_IS], b_rows = b->dims[tb != DA_AS_IS];
    if (inner != b_rows)
        da_fail("MATLAB:innerdim",
                "Incorrect dimensions for matrix multiplication (%lldx%lld by %lldx%lld).",
                (long long)a->dims[ta != DA_AS_IS], inner, b_rows,
                (long long)b->dims[tb == DA_AS_IS]);
    if (da_is_sparse(a) && da_is_sparse(b))
        return multiply_sparse(arranged(a, ta), arranged(b, tb));
    return multiply_mixed(a, ta, b, tb);
}

DArray *da_sparse_multiply(DArray *a, DaTransposition ta, DArray *b, DaTransposition tb) {
    size_t mark = da_mark();
    return da_drain_keeping(mark, multiply(a, ta, b, tb));
}
