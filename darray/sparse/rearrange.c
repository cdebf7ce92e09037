/* Transposing, reshaping, repeating and joining, each in one pass over the entries. */
#include "darray/error.h"
#include "darray/selection.h"
#include "darray/sparse/edit.h"
#include "darray/sparse/operations.h"

void da_fail_sparse_pages(void) {
    da_fail("MATLAB:sparse:ndInput", "A sparse matrix can have only two dimensions.");
}

void da_require_two_dims(int ndims, const int64_t *dims) {
    for (int k = 2; k < ndims; k++)
        if (dims[k] != 1)
            da_fail_sparse_pages();
}

DArray *da_sparse_transpose(DArray *matrix, bool conjugate) {
    size_t mark = da_mark();
    DaSparse parts = da_sparse_parts(matrix);
    int64_t *col_of = da_scratch(parts.count, sizeof *col_of);
    for (int64_t col = 0; col < parts.cols; col++)
        for (int64_t entry = parts.starts[col]; entry < parts.starts[col + 1]; entry++)
            col_of[entry] = col;
    DArray *values = parts.values;
    if (conjugate && values->is_complex)
        values = da_unary(DA_CONJ, values, DA_SPARE_NONE);
    /* NOLINTNEXTLINE(readability-suspicious-call-argument): rows become columns */
    DArray *result =
        da_sparse_deal(parts.cols, parts.rows, parts.count, col_of, parts.row_of, values);
    return da_drain_keeping(mark, result);
}

DArray *da_sparse_offsets(const DArray *matrix) {
    DaSparse parts = da_sparse_parts(matrix);
    DArray *column = da_new_matrix(DA_INT64, parts.count, 1);
    int64_t *offsets = column->data;
    for (int64_t col = 0; col < parts.cols; col++)
        for (int64_t entry = parts.starts[col]; entry < parts.starts[col + 1]; entry++)
            offsets[entry] = parts.row_of[entry] + col * parts.rows;
    return column;
}

DArray *da_sparse_reshape(DArray *matrix, int ndims, const int64_t *dims) {
    da_require_two_dims(ndims, dims);
    int64_t rows = dims[0], cols = dims[1], numel = 0;
    if (rows < 0 || cols < 0 || __builtin_mul_overflow(rows, cols, &numel) ||
        numel != matrix->numel)
        da_fail("MATLAB:getReshapeDims:notSameNumel", "Number of elements must not change.");
    if (rows == matrix->rows && cols == matrix->cols)
        return da_hold(matrix);
    size_t mark = da_mark();
    const int64_t *offsets = da_sparse_offsets(matrix)->data;
    DaSparse parts = da_sparse_parts(matrix);
    DaSparseBuilder builder = da_sparse_begin(parts.values, rows, cols, parts.count);
    for (int64_t entry = 0; entry < parts.count; entry++) {
        da_sparse_go_to(&builder, offsets[entry] / rows);
        da_sparse_add(&builder, offsets[entry] % rows, parts.values, entry);
    }
    return da_drain_keeping(mark, da_sparse_end(&builder));
}

DArray *da_sparse_repeat(DArray *matrix, int64_t down, int64_t across) {
    if (down == 1 && across == 1)
        return matrix;
    DaSparse parts = da_sparse_parts(matrix);
    int64_t count = da_size_times(da_size_times(parts.count, down), across);
    int64_t cols = da_size_times(parts.cols, across);
    DaSparseBuilder builder =
        da_sparse_begin(parts.values, da_size_times(parts.rows, down), cols, count);
    for (int64_t col = 0; col < cols; da_sparse_go_to(&builder, ++col)) {
        int64_t source = col % parts.cols;
        for (int64_t copy = 0; copy < down && da_column_length(&parts, source) > 0; copy++)
            da_sparse_add_column(&builder, &parts, source, copy * parts.rows);
    }
    return da_sparse_end(&builder);
}

DArray *da_sparse_expand(DArray *matrix, int64_t rows, int64_t cols) {
    return da_sparse_repeat(matrix, matrix->rows == 1 ? rows : 1, matrix->cols == 1 ? cols : 1);
}

DaSparse *da_sparse_alike(int64_t count, DArray *const *values) {
    bool is_logical = true, is_complex = false;
    for (int64_t k = 0; k < count; k++) {
        is_logical &= da_is_mask(values[k]);
        is_complex |= values[k]->is_complex;
    }
    DaSparse *pieces = da_scratch(count, sizeof *pieces);
    for (int64_t k = 0; k < count; k++)
        pieces[k] = da_sparse_parts(
            da_sparse_as(values[k], is_logical ? DA_LOGICAL : DA_DOUBLE, is_complex));
    return pieces;
}

static void stack(DaSparseBuilder *builder, int64_t count, const DaSparse *pieces) {
    for (int64_t col = 0; col < builder->parts.cols; da_sparse_go_to(builder, ++col)) {
        for (int64_t k = 0, top = 0; k < count; k++) {
            if (pieces[k].cols != builder->parts.cols)
                continue; /* an empty one that does not fit */
            da_sparse_add_column(builder, &pieces[k], col, top);
            top += pieces[k].rows;
        }
    }
}

static void line_up(DaSparseBuilder *builder, int64_t count, const DaSparse *pieces) {
    for (int64_t k = 0; k < count; k++) {
        for (int64_t col = 0; pieces[k].rows > 0 && col < pieces[k].cols; col++) {
            da_sparse_add_column(builder, &pieces[k], col, 0);
            da_sparse_go_to(builder, builder->col + 1);
        }
    }
}

DArray *da_sparse_concat(int dim, int64_t count, DArray *const *values) {
    DaShape shape;
    da_joined_shape(&shape, dim, count, values);
    da_require_two_dims(shape.ndims, shape.dims);
    const DaSparse *pieces = da_sparse_alike(count, values);
    int64_t total = 0;
    for (int64_t k = 0; k < count; k++)
        total += pieces[k].count;
    DaSparseBuilder builder =
        da_sparse_begin(pieces[0].values, shape.dims[0], shape.dims[1], total);
    if (total > 0)
        (dim == 0 ? stack : line_up)(&builder, count, pieces);
    return da_sparse_end(&builder);
}
