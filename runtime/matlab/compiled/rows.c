#include "runtime/matlab/compiled/rows.h"

#include <string.h>

#include "darray/build.h"
#include "darray/index.h"
#include "darray/storage.h"
#include "runtime/matlab/core/frame.h"

static bool is_real_matrix(const DArray *value) {
    return mm_is_real(value, DA_DOUBLE) && value->ndims == 2;
}

/* A column grows cheaply as it is. */
static bool can_wait_for(const DArray *matrix) {
    return is_real_matrix(matrix) && matrix->cols > 1;
}

static int64_t row_count(const DArray *matrix, const DArray *waiting) {
    return matrix->rows + (waiting ? waiting->cols : 0);
}

/* Returns the first of the new rows, which are uninitialised. */
static double *lengthen(DArray **waiting, int64_t width, int64_t count) {
    if (!*waiting)
        *waiting = mm_claim(da_new_matrix(DA_DOUBLE, width, 0));
    DArray *buffer = *waiting;
    int64_t old_numel = buffer->numel;
    da_reserve(buffer, (size_t)(old_numel + count * width) * sizeof(double));
    da_put_matrix_dims(buffer, width, buffer->cols + count);
    return (double *)buffer->data + old_numel;
}

static void copy_rows(DArray **waiting, const DArray *rows) {
    double *next = lengthen(waiting, rows->cols, rows->rows);
    for (int64_t row = 0; row < rows->rows; row++)
        for (int64_t col = 0; col < rows->cols; col++)
            *next++ = mm_element(rows, DA_DOUBLE, row + col * rows->rows);
}

bool mm_add_rows(const DArray *matrix, DArray **waiting, const DArray *rows) {
    if (!can_wait_for(matrix) || !is_real_matrix(rows) || rows->cols != matrix->cols)
        return false;
    copy_rows(waiting, rows);
    return true;
}

bool mm_put_row(const DArray *matrix, DArray **waiting, double row, const DArray *values) {
    if (!can_wait_for(matrix) || !is_real_matrix(values) || !da_is_vector(values) ||
        values->numel != matrix->cols || !mm_is_modest(row) || row <= (double)matrix->rows ||
        row > (double)row_count(matrix, *waiting) + 1)
        return false;
    if (row > (double)row_count(matrix, *waiting))
        lengthen(waiting, matrix->cols, 1);
    memcpy(mm_find_in_rows(matrix, *waiting, (int64_t)row, 1), values->data,
           (size_t)values->numel * sizeof(double));
    return true;
}

DArray *mm_get_row(const DArray *matrix, const DArray *waiting, double row) {
    if (!can_wait_for(matrix) || !mm_is_modest(row) || row < 1 ||
        row > (double)row_count(matrix, waiting))
        return NULL;
    DArray *values = da_new_matrix(DA_DOUBLE, 1, matrix->cols);
    const double *first = mm_find_in_rows(matrix, waiting, (int64_t)row, 1);
    int64_t step = row > (double)matrix->rows ? 1 : matrix->rows;
    for (int64_t col = 0; col < matrix->cols; col++)
        mm_set_element(values, DA_DOUBLE, col, first[col * step]);
    return values;
}

/* So that any row can go. It costs no more than one deletion would. */
static void let_all_wait(DArray **matrix, DArray **waiting) {
    mm_settle_rows(matrix, waiting);
    copy_rows(waiting, *matrix);
    da_store(matrix, da_new_matrix(DA_DOUBLE, 0, (*matrix)->cols));
}

bool mm_delete_row(DArray **matrix, DArray **waiting, double row) {
    if (!can_wait_for(*matrix) || !mm_is_modest(row) || row < 1 ||
        row > (double)row_count(*matrix, *waiting))
        return false;
    if (!*waiting || row <= (double)(*matrix)->rows)
        let_all_wait(matrix, waiting);
    DArray *buffer = *waiting;
    int64_t width = buffer->rows, left = buffer->cols - 1;
    int64_t before = (int64_t)row - (*matrix)->rows - 1;
    if (before == 0 && left > 0) {
        da_put_matrix_dims(buffer, 1, buffer->numel);
        da_keep_only(buffer, width, left * width);
    } else {
        double *gap = (double *)buffer->data + before * width;
        memmove(gap, gap + width, (size_t)((left - before) * width) * sizeof *gap);
    }
    da_put_matrix_dims(buffer, width, left);
    return true;
}

void mm_join_rows(DArray **matrix, DArray **waiting) {
    size_t mark = da_mark();
    if ((*waiting)->numel > 0)
        da_store(matrix, da_concat(0, 2, (DArray *[]){*matrix, da_transpose(*waiting, false)}));
    da_store(waiting, NULL);
    da_drain(mark);
}

void mm_fail_get_in_rows(DArray **matrix, DArray **waiting, int64_t row, int64_t col) {
    mm_settle_rows(matrix, waiting);
    mm_fail_get(*matrix, DA_DOUBLE, 2, row, col, 1);
}

void mm_put_in_rows_slowly(DArray **matrix, DArray **waiting, int64_t row, int64_t col,
                           double value) {
    if (can_wait_for(*matrix) && row == row_count(*matrix, *waiting) + 1 && col >= 1 &&
        col <= (*matrix)->cols) {
        int64_t width = (*matrix)->cols;
        double *values = memset(lengthen(waiting, width, 1), 0, (size_t)width * sizeof value);
        values[col - 1] = value;
        return;
    }
    mm_settle_rows(matrix, waiting);
    mm_put_slowly(matrix, DA_DOUBLE, 2, row, col, 1, value);
}
