/* Making sparse matrices, and converting to and from full ones.
 *
 * The slots lie in the header, and hold plain columns: so views of the values go to the dense
 * kernels and into messages without a copy, and matrices of one pattern can share it. */
#include <inttypes.h>

#include "darray/error.h"
#include "darray/sparse/edit.h"
#include "darray/sparse/operations.h"
#include "darray/storage.h"

_Static_assert(DA_SPARSE_SLOTS * sizeof(DArray *) <= sizeof((DArray){0}.small_data),
               "the slots lie in the header");

/* Every sparse matrix comes from this file, so whatever links it has the hooks. */
__attribute__((constructor)) static void set_hooks(void) {
    da_sparse_hooks = &da_sparse_operations;
}

void da_sparse_set_size(DArray *matrix, int64_t rows, int64_t cols) {
    int64_t numel = 0;
    if (rows > DA_MAX_NUMEL || cols >= DA_MAX_NUMEL || __builtin_mul_overflow(rows, cols, &numel) ||
        numel >= DA_SPARSE_MAX_NUMEL)
        da_fail("MATLAB:nomem",
                "A %" PRId64 "x%" PRId64 " sparse matrix exceeds the maximum array size.", rows,
                cols);
    matrix->rows = matrix->dims[0] = rows;
    matrix->cols = matrix->dims[1] = cols;
    matrix->numel = numel;
}

static DArray *new_header(int64_t rows, int64_t cols) {
    DArray *matrix = da_new_header(DA_SPARSE);
    for (int slot = 0; slot < DA_SPARSE_SLOTS; slot++)
        da_slots(matrix)[slot] = NULL;
    da_sparse_set_size(matrix, rows, cols);
    return matrix;
}

static DArray *set_columns(DArray *matrix, DArray *starts, DArray *row_of, DArray *values) {
    da_store(&da_slots(matrix)[DA_SPARSE_STARTS], starts);
    da_store(&da_slots(matrix)[DA_SPARSE_ROWS], row_of);
    da_store(&da_slots(matrix)[DA_SPARSE_VALUES], values);
    matrix->is_complex = values->is_complex;
    return matrix;
}

DArray *da_sparse_new(DaClass cls, bool is_complex, int64_t rows, int64_t cols, int64_t capacity) {
    DArray *matrix = new_header(rows, cols);
    size_t mark = da_mark();
    set_columns(matrix, da_zeros(DA_INT64, false, 2, (int64_t[]){cols + 1, 1}),
                da_new_matrix(DA_INT64, capacity, 1),
                da_new(cls, is_complex, 2, (int64_t[]){capacity, 1}));
    da_drain(mark);
    return matrix;
}

DArray *da_sparse_scalar(const DArray *values, int64_t entry) {
    int64_t count = entry >= 0 && !da_entry_is_zero(values, entry);
    DArray *matrix = new_header(1, 1);
    size_t mark = da_mark();
    DArray *starts = da_new_matrix(DA_INT64, 2, 1), *row_of = da_new_matrix(DA_INT64, count, 1);
    DArray *kept = da_new(values->cls, values->is_complex && count, 2, (int64_t[]){count, 1});
    memcpy(starts->data, (int64_t[]){0, count}, 2 * sizeof(int64_t));
    *(int64_t *)row_of->data = 0;
    if (count)
        da_copy_entry(kept, 0, values, entry);
    set_columns(matrix, starts, row_of, da_narrow(kept));
    da_drain(mark);
    return matrix;
}

DaSparse da_sparse_stored(const DArray *matrix) {
    DArray **slots = da_slots(matrix);
    int64_t *starts = slots[DA_SPARSE_STARTS]->data;
    return (DaSparse){.rows = matrix->rows,
                      .cols = matrix->cols,
                      .starts = starts,
                      .row_of = slots[DA_SPARSE_ROWS]->data,
                      .values = slots[DA_SPARSE_VALUES],
                      .count = starts[matrix->cols]};
}

DaSparse da_sparse_parts(const DArray *matrix) {
    if (da_sparse_has_edits(matrix))
        da_sparse_settle(matrix);
    return da_sparse_stored(matrix);
}

static void drop_zeros(DArray *matrix) {
    for (int slot = 0; slot < DA_SPARSE_EDITS; slot++)
        da_unshare(&da_slots(matrix)[slot]);
    DaSparse parts = da_sparse_stored(matrix);
    int64_t kept = 0;
    for (int64_t col = 0, entry = 0; col < parts.cols; parts.starts[++col] = kept) {
        for (; entry < parts.starts[col + 1]; entry++) {
            parts.row_of[kept] = parts.row_of[entry];
            da_copy_entry(parts.values, kept, parts.values, entry);
            kept += !da_entry_is_zero(parts.values, kept);
        }
    }
}

static bool has_zero(const DArray *values, int64_t count) {
    for (int64_t entry = 0; entry < count; entry++)
        if (da_entry_is_zero(values, entry))
            return true;
    return false;
}

/* Leaves `count` elements, and gives the buffer up if most of it is spare. */
static void trim(DArray **slot, int64_t count) {
    if ((*slot)->numel == count)
        return;
    bool is_wasteful = count < (*slot)->numel / 2;
    da_set_dims(da_unshare(slot), 2, (int64_t[]){count, 1});
    if (is_wasteful)
        da_store(slot, da_copy(*slot));
}

DArray *da_sparse_finish(DArray *matrix) {
    size_t mark = da_mark();
    DArray **slots = da_slots(matrix);
    if (has_zero(slots[DA_SPARSE_VALUES], da_sparse_stored(matrix).count))
        drop_zeros(matrix);
    int64_t count = da_sparse_stored(matrix).count;
    trim(&slots[DA_SPARSE_ROWS], count);
    trim(&slots[DA_SPARSE_VALUES], count);
    da_store(&slots[DA_SPARSE_VALUES], da_narrow(slots[DA_SPARSE_VALUES]));
    matrix->is_complex = slots[DA_SPARSE_VALUES]->is_complex;
    da_drain(mark);
    return matrix;
}

bool da_sparse_is_sound(const DArray *matrix) {
    DaSparse parts = da_sparse_stored(matrix);
    if (parts.starts[0] != 0 || parts.count > parts.values->numel)
        return false;
    for (int64_t col = 0; col < parts.cols; col++) {
        if (parts.starts[col] > parts.starts[col + 1] || parts.starts[col + 1] > parts.count)
            return false;
        int64_t above = -1;
        for (int64_t entry = parts.starts[col]; entry < parts.starts[col + 1]; entry++) {
            if (parts.row_of[entry] <= above || parts.row_of[entry] >= parts.rows)
                return false;
            above = parts.row_of[entry];
        }
    }
    for (int64_t entry = 0; parts.values->cls == DA_LOGICAL && entry < parts.count; entry++)
        if (((const uint8_t *)parts.values->data)[entry] > 1)
            return false;
    return true;
}

static bool is_column_of(const DArray *value, DaClass cls) {
    return value->cls == cls && value->ndims == 2 && value->cols == 1 &&
           (cls == DA_DOUBLE || !value->is_complex);
}

DArray *da_sparse_assemble(int64_t rows, DArray *starts, DArray *row_of, DArray *values) {
    if (!is_column_of(starts, DA_INT64) || starts->numel == 0 || !is_column_of(row_of, DA_INT64) ||
        !(is_column_of(values, DA_DOUBLE) || is_column_of(values, DA_LOGICAL)) ||
        values->numel != row_of->numel)
        return NULL;
    DArray *matrix = set_columns(new_header(rows, starts->numel - 1), starts, row_of, values);
    return da_sparse_is_sound(matrix) ? da_sparse_finish(matrix) : NULL;
}

DArray *da_sparse_sharing(const DArray *matrix, DArray *values) {
    return set_columns(new_header(matrix->rows, matrix->cols), da_slots(matrix)[DA_SPARSE_STARTS],
                       da_slots(matrix)[DA_SPARSE_ROWS], values);
}

DArray *da_sparse_with_values(const DArray *matrix, DArray *values) {
    if (values->cols != 1)
        values = da_reshape(values, 2, (int64_t[]){values->numel, 1});
    return da_sparse_finish(da_sparse_sharing(matrix, values));
}

DArray *da_sparse_copy(const DArray *matrix) {
    DArray *copy = da_sparse_sharing(matrix, da_sparse_parts(matrix).values);
    for (int slot = 0; slot < DA_SPARSE_EDITS; slot++)
        da_unshare(&da_slots(copy)[slot]);
    return copy;
}

DaSparseBuilder da_sparse_begin(const DArray *model, int64_t rows, int64_t cols, int64_t capacity) {
    DArray *matrix = da_sparse_new(model->cls, model->is_complex, rows, cols, capacity);
    return (DaSparseBuilder){matrix, da_sparse_stored(matrix), 0};
}

void da_lengthen_column(DArray *column, int64_t length) {
    da_reserve(column, (size_t)da_checked_numel(1, &length) * da_stride(column));
    column->numel = column->rows = column->dims[0] = length;
}

void da_sparse_make_room(DaSparseBuilder *builder, int64_t more) {
    int64_t needed = builder->parts.count + more;
    if (needed <= builder->parts.values->numel)
        return;
    DArray *row_of = da_slots(builder->matrix)[DA_SPARSE_ROWS];
    da_lengthen_column(row_of, needed);
    da_lengthen_column(builder->parts.values, needed);
    builder->parts.row_of = row_of->data;
}

DArray *da_sparse_of(DArray *value) {
    if (da_is_sparse(value))
        return value;
    if (!da_is_float(value) && value->cls != DA_LOGICAL)
        da_fail("MATLAB:sparse:invalidClass", "A sparse matrix is double or logical, not %s.",
                da_class_of(value));
    da_require_two_dims(value->ndims, value->dims);
    if (value->cls == DA_SINGLE)
        value = da_cast(value, DA_DOUBLE);
    if (value->numel == 1)
        return da_sparse_scalar(value, 0);
    int64_t count = 0;
    for (int64_t offset = 0; offset < value->numel; offset++)
        count += !da_entry_is_zero(value, offset);
    DaSparseBuilder builder = da_sparse_begin(value, value->rows, value->cols, count);
    for (int64_t col = 0, offset = 0; col < value->cols; da_sparse_go_to(&builder, ++col))
        for (int64_t row = 0; row < value->rows; row++, offset++)
            if (!da_entry_is_zero(value, offset))
                da_sparse_add(&builder, row, value, offset);
    return da_sparse_end(&builder);
}

DArray *da_sparse_as(DArray *value, DaClass cls, bool is_complex) {
    DArray *matrix = da_sparse_of(da_is_plain(value) ? da_cast(value, cls) : value);
    DArray *values = da_sparse_parts(matrix).values;
    DArray *converted = da_cast(values, cls);
    if (is_complex)
        converted = da_to_complex(converted);
    return converted == values ? matrix : da_sparse_sharing(matrix, converted);
}

DArray *da_sparse_to_full(const DArray *matrix) {
    DaSparse parts = da_sparse_parts(matrix);
    DArray *full = da_new_like(parts.values, 2, matrix->dims);
    for (int64_t col = 0; col < parts.cols; col++)
        for (int64_t entry = parts.starts[col]; entry < parts.starts[col + 1]; entry++)
            da_copy_entry(full, parts.row_of[entry] + col * parts.rows, parts.values, entry);
    return full;
}

DArray *da_sparse_identity(int64_t rows, int64_t cols) {
    int64_t count = rows < cols ? rows : cols;
    const DArray *one = da_scalar(1);
    DaSparseBuilder builder = da_sparse_begin(one, rows, cols, count);
    for (int64_t col = 0; col < count; da_sparse_go_to(&builder, ++col))
        da_sparse_add(&builder, col, one, 0);
    return da_sparse_end(&builder);
}

int64_t *da_zeroed_counts(int64_t count) {
    return da_zeros(DA_INT64, false, 2, (int64_t[]){count, 1})->data;
}
