/* Assignment with parentheses, as edits: its time depends on what is written, and not on the size
 * of the matrix. Every check and every allocation comes before the first write. */
#include "darray/sparse/lookup.h"
#include "darray/sparse/operations.h"
#include "darray/storage.h"

static void clear_entry(void *matrix, int64_t position, int64_t entry) {
    (void)position;
    da_sparse_clear(matrix, entry);
}

/* The value as plain elements like those that the matrix will have. */
static DArray *conform(DArray *value, const DArray *matrix) {
    value = da_cast(value, da_sparse_values(matrix)->cls);
    return matrix->is_complex ? da_to_complex(value) : value;
}

static DArray *open_for(DArray **slot, const DaAssignment *plan, int64_t more,
                        const DArray *values) {
    const int64_t *dims = plan->grows ? plan->grown.dims : (*slot)->dims;
    return da_sparse_open(slot, dims[0], dims[1], more, values->is_complex);
}

static void assign_offsets(DArray **slot, const DaAssignment *plan, DArray *value) {
    const DaSelection *offsets = &plan->selections[0];
    const DArray *values = conform(value, *slot);
    int64_t step = values->numel != 1;
    bool adds_nothing = step == 0 && da_entry_is_zero(values, 0);
    DArray *matrix = open_for(slot, plan, adds_nothing ? 0 : offsets->count, values);
    for (int64_t k = 0; k < offsets->count; k++) {
        int64_t offset = da_selected(offsets, k);
        da_sparse_put(matrix, offset % matrix->rows, offset / matrix->rows, values, k * step);
    }
    da_sparse_close(matrix);
}

/* The value as a sparse matrix of the given size, with elements like those of `matrix`. */
static DArray *block_of(DArray *value, const DArray *matrix, int64_t rows, int64_t cols) {
    DaClass cls = da_sparse_values(matrix)->cls;
    int64_t dims[] = {rows, cols};
    DArray *block = value->numel == 1 ? value : da_reshape(value, 2, dims);
    block = da_sparse_as(block, cls, false);
    if (value->numel == 1)
        block = da_sparse_expand(block, rows, cols);
    return da_sparse_as(block, cls, matrix->is_complex);
}

static void assign_block(DArray **slot, const DaAssignment *plan, DArray *value) {
    const DaSelection *rows = &plan->selections[0], *cols = &plan->selections[1];
    DaSparse block = da_sparse_parts(block_of(value, *slot, rows->count, cols->count));
    DaRowMap map = da_map_rows(rows);
    DArray *matrix = open_for(slot, plan, block.count, block.values);
    for (int64_t k = 0; k < cols->count; k++) {
        int64_t col = da_selected(cols, k);
        da_visit_column(matrix, col, &map, clear_entry, matrix);
        for (int64_t entry = block.starts[k]; entry < block.starts[k + 1]; entry++)
            if (da_is_last_position(&map, block.row_of[entry]))
                da_sparse_put(matrix, da_selected(rows, block.row_of[entry]), col, block.values,
                              entry);
    }
    da_sparse_close(matrix);
}

static void assign_selection(DArray **slot, int count, const DaSubscript *subscripts,
                             DArray *value) {
    DaAssignment plan;
    if (!da_plan_assignment(&plan, *slot, count, subscripts, value))
        return;
    da_require_one_page(count, plan.selections);
    if (count > 1) {
        assign_block(slot, &plan, value);
    } else if (plan.selections[0].is_colon) {
        DArray *block = block_of(value, *slot, (*slot)->rows, (*slot)->cols);
        da_store(slot, da_sparse_with_values(block, da_sparse_values(block)));
    } else {
        assign_offsets(slot, &plan, value);
    }
}

static void assign_element(DArray **slot, int64_t offset, DArray *value) {
    const DArray *values = conform(value, *slot);
    DArray *matrix = da_sparse_open(slot, (*slot)->rows, (*slot)->cols, 1, values->is_complex);
    da_sparse_put(matrix, offset % matrix->rows, offset / matrix->rows, values, 0);
    da_sparse_close(matrix);
}

void da_sparse_assign(DArray **slot, int count, const DaSubscript *subscripts, DArray *value) {
    if (!*slot) {
        DArray **aside = da_slots(da_new_matrix(DA_CELL, 1, 1));
        da_store(aside, da_sparse_new(da_sparse_values(value)->cls, false, 0, 0, 0));
        assign_selection(aside, count, subscripts, value);
        da_store(slot, *aside);
        return;
    }
    if (!da_is_plain(value) && !da_is_sparse(value))
        da_fail_conversion(da_class_of(value), da_class_of(*slot));
    int64_t offset = value->numel == 1 ? da_element_offset(*slot, count, subscripts) : -1;
    if (offset >= 0)
        assign_element(slot, offset, value);
    else
        assign_selection(slot, count, subscripts, value);
}
