/* diag, trace, tril, triu and spdiags. Diagonal d has the elements whose column less row is d. */
#include <math.h>

#include "darray/reduce.h"
#include "darray/sparse/edit.h"
#include "runtime/matlab/builtins/sparse/twins.h"

static int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

/* Any diagonal beyond the largest matrix is like the next. */
static int64_t checked_diagonal(const MMCall *call, double number) {
    if (number != floor(number))
        mm_fail(call, "MATLAB:diag:kthDiagInputNotInteger", "a diagonal must be a whole number");
    return (int64_t)fmax(fmin(number, 0x1p50), -0x1p50);
}

static int64_t diagonal_argument(const MMCall *call) {
    return call->nargin > 1 ? checked_diagonal(call, mm_arg_real(call, 1)) : 0;
}

/* The columns in which a diagonal lies. */
typedef struct Span {
    int64_t first, end;
} Span;

static Span span_of(int64_t rows, int64_t cols, int64_t diagonal) {
    int64_t first = diagonal > 0 ? diagonal : 0, end = smaller(cols, rows + diagonal);
    return (Span){first, end > first ? end : first};
}

static DArray *diagonal_of(const DArray *matrix, int64_t diagonal) {
    const DArray *values = da_sparse_parts(matrix).values;
    Span span = span_of(matrix->rows, matrix->cols, diagonal);
    int64_t length = span.end - span.first;
    DaSparseBuilder builder = da_sparse_begin(values, length, 1, smaller(length, values->numel));
    for (int64_t col = span.first; col < span.end; col++) {
        int64_t entry = da_sparse_find(matrix, col - diagonal, col);
        if (entry != DA_NO_ENTRY)
            da_sparse_add(&builder, col - span.first, values, entry);
    }
    return da_sparse_end(&builder);
}

static DArray *with_diagonal(DArray *vector, int64_t diagonal) {
    DaSparse parts = da_sparse_parts(da_reshape(vector, 2, (int64_t[]){vector->numel, 1}));
    int64_t size = parts.rows + (diagonal < 0 ? -diagonal : diagonal);
    DaSparseBuilder builder = da_sparse_begin(parts.values, size, size, parts.count);
    for (int64_t entry = 0; entry < parts.count; entry++) {
        int64_t col = parts.row_of[entry] + (diagonal > 0 ? diagonal : 0);
        da_sparse_go_to(&builder, col);
        da_sparse_add(&builder, col - diagonal, parts.values, entry);
    }
    return da_sparse_end(&builder);
}

void mm_sparse_diag(const MMCall *call) {
    DArray *matrix = call->args[0];
    if (matrix->numel == 0 || call->nargin > 2)
        mm_on_full_to_sparse(call);
    else if (da_is_vector(matrix))
        call->out[0] = with_diagonal(matrix, diagonal_argument(call));
    else
        call->out[0] = diagonal_of(matrix, diagonal_argument(call));
}

void mm_sparse_trace(const MMCall *call) {
    const DArray *matrix = call->args[0];
    if (matrix->rows != matrix->cols)
        mm_fail(call, "MATLAB:trace:square", "the matrix must be square, not %s",
                da_shape_text(matrix));
    call->out[0] = da_narrow(da_sum_in_double(da_sparse_values(diagonal_of(matrix, 0)), 0));
}

static void keep_triangle(const MMCall *call, bool is_upper) {
    DaSparse parts = da_sparse_parts(call->args[0]);
    int64_t diagonal = diagonal_argument(call);
    DaSparseBuilder builder = da_sparse_begin(parts.values, parts.rows, parts.cols, parts.count);
    for (int64_t col = 0; col < parts.cols; da_sparse_go_to(&builder, ++col)) {
        for (int64_t entry = parts.starts[col]; entry < parts.starts[col + 1]; entry++) {
            int64_t row = parts.row_of[entry];
            if (is_upper ? col - row >= diagonal : col - row <= diagonal)
                da_sparse_add(&builder, row, parts.values, entry);
        }
    }
    call->out[0] = da_sparse_end(&builder);
}

void mm_sparse_tril(const MMCall *call) {
    keep_triangle(call, false);
}

void mm_sparse_triu(const MMCall *call) {
    keep_triangle(call, true);
}

typedef struct Diagonals {
    int64_t count;
    int64_t *numbers;
} Diagonals;

static Diagonals read_diagonals(const MMCall *call) {
    const DArray *given = mm_arg_plain(call, 1);
    if (given->is_complex)
        mm_fail(call, "MATLAB:spdiags:InvalidDiagonals", "the diagonals must be real");
    Diagonals diagonals = {given->numel, da_scratch(given->numel, sizeof(int64_t))};
    for (int64_t k = 0; k < given->numel; k++)
        diagonals.numbers[k] = checked_diagonal(call, da_real_at(given, k));
    return diagonals;
}

static Diagonals occupied_diagonals(const DArray *matrix) {
    DaSparse parts = da_sparse_parts(matrix);
    int64_t *numbers = da_zeroed_counts(parts.rows + parts.cols); /* at first, which are in use */
    for (int64_t col = 0; col < parts.cols; col++)
        for (int64_t entry = parts.starts[col]; entry < parts.starts[col + 1]; entry++)
            numbers[parts.rows + col - parts.row_of[entry]] = true;
    int64_t count = 0;
    for (int64_t k = 0; k < parts.rows + parts.cols; k++)
        if (numbers[k])
            numbers[count++] = k - parts.rows;
    return (Diagonals){count, numbers};
}

/* spdiags lays a diagonal out by its columns, but by its rows in a matrix that is wide. */
static int64_t band_row(int64_t rows, int64_t cols, int64_t col, int64_t diagonal) {
    return rows >= cols ? col : col - diagonal;
}

static void extract_bands(const MMCall *call) {
    const DArray *matrix = da_sparse_as(call->args[0], DA_DOUBLE, false);
    Diagonals diagonals = call->nargin > 1 ? read_diagonals(call) : occupied_diagonals(matrix);
    const DArray *values = da_sparse_parts(matrix).values;
    int64_t rows = matrix->rows, cols = matrix->cols;
    DArray *bands = da_new_like(values, 2, (int64_t[]){smaller(rows, cols), diagonals.count});
    DArray *numbers = da_new_matrix(DA_DOUBLE, diagonals.count, 1);
    for (int64_t k = 0; k < diagonals.count; k++) {
        int64_t diagonal = diagonals.numbers[k];
        da_set_real_at(numbers, k, (double)diagonal);
        Span span = span_of(rows, cols, diagonal);
        for (int64_t col = span.first; col < span.end; col++) {
            int64_t entry = da_sparse_find(matrix, col - diagonal, col);
            if (entry != DA_NO_ENTRY)
                da_copy_entry(bands, band_row(rows, cols, col, diagonal) + k * bands->rows, values,
                              entry);
        }
    }
    call->out[0] = da_narrow(bands);
    if (call->nargout > 1)
        call->out[1] = numbers;
}

/* A single row or column of `bands` serves for all. */
static DArray *from_bands(const MMCall *call, Diagonals diagonals, int64_t rows, int64_t cols) {
    DArray *bands = da_cast(mm_arg_plain(call, 0), DA_DOUBLE);
    int64_t total = 0;
    for (int64_t k = 0; k < diagonals.count; k++) {
        Span span = span_of(rows, cols, diagonals.numbers[k]);
        bool is_short = span.end > span.first && bands->rows != 1 &&
                        band_row(rows, cols, span.end - 1, diagonals.numbers[k]) >= bands->rows;
        if (is_short || (bands->cols != 1 && k >= bands->cols))
            mm_fail(call, "MATLAB:spdiags:InvalidSizeB",
                    "the first argument must have %lld rows and a column for each diagonal, not %s",
                    (long long)smaller(rows, cols), da_shape_text(bands));
        total += span.end - span.first;
    }
    int64_t *row_of = da_scratch(total, sizeof *row_of),
            *col_of = da_scratch(total, sizeof *col_of);
    DArray *values = da_new(DA_DOUBLE, bands->is_complex, 2, (int64_t[]){total, 1});
    for (int64_t k = diagonals.count - 1, next = 0; k >= 0; k--) { /* so that rows usually rise */
        int64_t diagonal = diagonals.numbers[k], top = bands->cols == 1 ? 0 : k * bands->rows;
        Span span = span_of(rows, cols, diagonal);
        for (int64_t col = span.first; col < span.end; col++, next++) {
            row_of[next] = col - diagonal;
            col_of[next] = col;
            da_copy_entry(values, next, bands,
                          top + (bands->rows == 1 ? 0 : band_row(rows, cols, col, diagonal)));
        }
    }
    return da_sparse_from_triplets(rows, cols, total, row_of, col_of, values);
}

static DArray *without_diagonals(const DArray *matrix, Diagonals diagonals) {
    DArray *copy = da_copy(matrix);
    for (int64_t k = 0; k < diagonals.count; k++) {
        Span span = span_of(copy->rows, copy->cols, diagonals.numbers[k]);
        for (int64_t col = span.first; col < span.end; col++) {
            int64_t entry = da_sparse_find(copy, col - diagonals.numbers[k], col);
            if (entry != DA_NO_ENTRY)
                da_sparse_clear(copy, entry);
        }
    }
    return da_sparse_finish(copy);
}

void mm_builtin_spdiags(const MMCall *call) {
    if (call->nargin <= 2) {
        extract_bands(call);
        return;
    }
    Diagonals diagonals = read_diagonals(call);
    if (call->nargin == 4) {
        DaShape shape = mm_arg_shape(call, 2, 4);
        call->out[0] = from_bands(call, diagonals, shape.dims[0], shape.dims[1]);
        return;
    }
    const DArray *matrix = da_sparse_as(call->args[2], DA_DOUBLE, false);
    DArray *bands = from_bands(call, diagonals, matrix->rows, matrix->cols);
    call->out[0] = da_binary(DA_PLUS, without_diagonals(matrix, diagonals), bands, DA_SPARE_NONE);
}
