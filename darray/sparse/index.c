/* Reading and deleting with parentheses. Subscripts mean what they do for a full array, and the
 * result is always sparse. The time depends on the columns and entries that are read. */
#include "darray/error.h"
#include "darray/sparse/lookup.h"
#include "darray/sparse/operations.h"

enum { LONG_ROW = 32 };

typedef struct Reader {
    DaSparseBuilder builder;
    const DArray *values;
} Reader;

static void read_entry(void *context, int64_t position, int64_t entry) {
    Reader *reader = context;
    da_sparse_make_room(&reader->builder, 1);
    da_sparse_add(&reader->builder, position, reader->values, entry);
}

static DArray *read_columns(const DArray *matrix, const DaSelection *cols) {
    DaSparse parts = da_sparse_parts(matrix);
    int64_t count = 0;
    for (int64_t k = 0; k < cols->count; k++)
        count += da_column_length(&parts, da_selected(cols, k));
    DaSparseBuilder builder = da_sparse_begin(parts.values, parts.rows, cols->count, count);
    for (int64_t k = 0; k < cols->count; da_sparse_go_to(&builder, ++k))
        da_sparse_add_column(&builder, &parts, da_selected(cols, k), 0);
    return da_sparse_end(&builder);
}

static DArray *read_block(const DArray *matrix, const DaSelection *rows, const DaSelection *cols) {
    if (rows->is_colon && !da_sparse_has_edits(matrix))
        return read_columns(matrix, cols);
    DaRowMap map = da_map_rows(rows);
    const DArray *values = da_sparse_values(matrix);
    Reader reader = {da_sparse_begin(values, rows->count, cols->count, 0), values};
    for (int64_t k = 0; k < cols->count; da_sparse_go_to(&reader.builder, ++k))
        da_visit_column(matrix, da_selected(cols, k), &map, read_entry, &reader);
    da_sparse_sort_columns(reader.builder.matrix);
    return da_sparse_end(&reader.builder);
}

/* Looks up each offset, and fills a matrix of the given size with them. */
static DArray *read_offsets(const DArray *matrix, const DaSelection *offsets, int64_t rows,
                            int64_t cols) {
    const DArray *values = da_sparse_values(matrix);
    Reader reader = {da_sparse_begin(values, rows, cols, 0), values};
    for (int64_t col = 0, k = 0; col < cols; da_sparse_go_to(&reader.builder, ++col)) {
        for (int64_t row = 0; row < rows; row++) {
            int64_t offset = da_selected(offsets, k++);
            int64_t entry = da_sparse_find(matrix, offset % matrix->rows, offset / matrix->rows);
            if (entry != DA_NO_ENTRY)
                read_entry(&reader, row, entry);
        }
    }
    return da_sparse_end(&reader.builder);
}

static DArray *read_linear(DArray *matrix, const DaSelection *offsets, const DaShape *shape) {
    da_require_two_dims(shape->ndims, shape->dims);
    bool is_short = offsets->count <= matrix->cols + da_sparse_values(matrix)->numel;
    if (!offsets->is_colon && (offsets->list || is_short))
        return read_offsets(matrix, offsets, shape->dims[0], shape->dims[1]);
    DArray *column = da_sparse_reshape(matrix, 2, (int64_t[]){matrix->numel, 1});
    DaSelection only = da_select_all(1);
    return da_sparse_reshape(read_block(column, offsets, &only), 2, shape->dims);
}

static DArray *read_selection(DArray *matrix, int count, const DaSubscript *subscripts) {
    int64_t extents[DA_MAX_DIMS];
    DaSelection selections[DA_MAX_DIMS];
    da_select(matrix, count, subscripts, extents, selections);
    for (int k = 0; k < count; k++)
        if (selections[k].reach > extents[k])
            da_fail_bounds(k, count, extents[k]);
    da_require_one_page(count, selections);
    bool is_long_row = count > 1 && selections[0].count == 1 && selections[1].count >= LONG_ROW;
    const DArray *transpose = is_long_row ? da_sparse_by_rows(matrix, DA_ROW_COST) : NULL;
    if (transpose)
        return da_sparse_transpose(read_block(transpose, &selections[1], &selections[0]), false);
    if (count > 1)
        return read_block(matrix, &selections[0], &selections[1]);
    DaShape shape;
    da_linear_shape(&shape, matrix, subscripts[0].value, &selections[0]);
    return read_linear(matrix, &selections[0], &shape);
}

DArray *da_sparse_index(DArray *matrix, int count, const DaSubscript *subscripts) {
    int64_t offset = da_element_offset(matrix, count, subscripts);
    if (offset >= 0)
        return da_sparse_scalar(
            da_sparse_values(matrix),
            da_sparse_find(matrix, offset % matrix->rows, offset / matrix->rows));
    size_t mark = da_mark();
    return da_drain_keeping(mark, read_selection(matrix, count, subscripts));
}

static DaSelection complement(const DaSelection *selection, int64_t extent) {
    if (selection->reach > extent)
        da_fail("MATLAB:subsdeldimmismatch", "Matrix index is out of range for deletion.");
    if (selection->is_colon)
        return (DaSelection){.step = 1};
    int64_t *list = da_zeroed_counts(extent); /* at first, whether each is deleted */
    for (int64_t k = 0; k < selection->count; k++)
        list[da_selected(selection, k)] = true;
    int64_t count = 0;
    for (int64_t position = 0; position < extent; position++)
        if (!list[position])
            list[count++] = position;
    return (DaSelection){
        .count = count, .step = 1, .list = list, .reach = count > 0 ? list[count - 1] + 1 : 0};
}

void da_sparse_delete(DArray **slot, int count, const DaSubscript *subscripts) {
    DArray *matrix = *slot;
    int64_t extents[DA_MAX_DIMS];
    DaSelection selections[DA_MAX_DIMS];
    da_select(matrix, count, subscripts, extents, selections);
    int dim = da_deleted_dim(count, selections, extents);
    if (dim < 0)
        return;
    if (dim > 1)
        da_fail_sparse_pages();
    DaSelection kept = complement(&selections[dim], extents[dim]);
    if (count == 1) {
        DaShape shape = {.ndims = 2};
        if (!selections[0].is_colon)
            da_vector_shape(&shape, da_vector_dim(2, matrix->dims) != 0, kept.count);
        da_store(slot, read_linear(matrix, &kept, &shape));
        return;
    }
    DaSelection all = da_select_all(extents[1 - dim]);
    da_store(slot, dim == 0 ? read_block(matrix, &kept, &all) : read_block(matrix, &all, &kept));
}
