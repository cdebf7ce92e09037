#include "runtime/matlab/compiled/rows.h"

#include "darray/build.h"
#include "darray/storage.h"

/* A shorter matrix is as quick to copy. */
enum { FEWEST_ROWS = 16 };

static bool is_real_matrix(const DArray *value) {
    return mm_is_real(value, DA_DOUBLE) && value->ndims == 2;
}

static bool can_wait_for(const DArray *matrix) {
    return is_real_matrix(matrix) && matrix->rows >= FEWEST_ROWS && matrix->cols > 1;
}

static void add_rows(DArray **waiting, const double *values, int64_t count, int64_t width) {
    if (!*waiting)
        da_store(waiting, da_new_matrix(DA_DOUBLE, width, 0));
    DArray *buffer = *waiting;
    da_reserve(buffer, (size_t)(buffer->numel + count * width) * sizeof *values);
    double *end = (double *)buffer->data + buffer->numel;
    for (int64_t row = 0; row < count; row++)
        for (int64_t col = 0; col < width; col++)
            *end++ = values[row + col * count];
    da_put_matrix_dims(buffer, width, buffer->cols + count);
}

bool mm_defer_rows(const DArray *matrix, DArray **waiting, const DArray *rows) {
    if (!can_wait_for(matrix) || !is_real_matrix(rows) || rows->cols != matrix->cols)
        return false;
    add_rows(waiting, rows->data, rows->rows, rows->cols);
    return true;
}

bool mm_defer_row_at(const DArray *matrix, DArray **waiting, double place, const DArray *values) {
    if (!can_wait_for(matrix) || !is_real_matrix(values) || !da_is_vector(values) ||
        values->numel != matrix->cols ||
        place != (double)(matrix->rows + mm_waiting_rows(*waiting) + 1))
        return false;
    add_rows(waiting, values->data, 1, values->numel);
    return true;
}

void mm_join_rows(DArray **matrix, DArray **waiting) {
    size_t mark = da_mark();
    da_store(matrix, da_concat(0, 2, (DArray *[]){*matrix, da_transpose(*waiting, false)}));
    da_store(waiting, NULL);
    da_drain(mark);
}
