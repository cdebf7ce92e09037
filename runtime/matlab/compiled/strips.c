#include "runtime/matlab/compiled/strips.h"

#include <string.h>

#include "darray/kernel.h"
#include "darray/sparse/hooks.h"
#include "darray/storage.h"

void *mm_strip_room(int64_t count, size_t element_size) {
    static _Alignas(64) double room[4096];
    return (size_t)count * element_size <= sizeof room ? room : da_scratch(count, element_size);
}

DA_VECTORISED void *mm_repeat_element(int operand, const void *element, size_t element_size,
                                      int64_t count) {
    static _Alignas(64) double rooms[MM_MOST_STRIPS][MM_LONGEST_SPREAD];
    uint64_t word = 0;
    if (element_size == sizeof word)
        memcpy(&word, element, sizeof word);
    else
        for (size_t at = 0; at < sizeof word; at += element_size)
            memcpy((char *)&word + at, element, element_size);
    for (size_t k = 0; k < ((size_t)count * element_size + sizeof word - 1) / sizeof word; k++)
        memcpy(&rooms[operand][k], &word, sizeof word);
    return rooms[operand];
}

DArray *mm_strip_value(DArray *old, DaClass cls, MMSize size) {
    enum { SPARE_BYTES = 1024 };
    size_t bytes = (size_t)mm_count_of(size) * da_class_sizes[cls];
    if (!mm_is_real(old, cls) || !da_is_writable(old) || old->capacity < bytes ||
        old->capacity > 2 * bytes + SPARE_BYTES)
        return da_new_matrix(cls, size.rows, size.cols);
    da_put_matrix_dims(old, size.rows, size.cols);
    return old;
}

DArray *mm_nowhere(MMSize size) {
    return da_new_matrix(DA_DOUBLE, size.cols > 1, size.rows > 1);
}

bool mm_column_entries(const DArray *matrix, int64_t col, int nargout, DArray **out) {
    if (!da_is_sparse(matrix) || matrix->is_complex || matrix->rows < 2 || col < 1 ||
        col > matrix->cols || da_slots(matrix)[DA_SPARSE_EDITS])
        return false;
    DArray *const *parts = da_slots(matrix);
    const int64_t *starts = parts[DA_SPARSE_STARTS]->data, *row_of = parts[DA_SPARSE_ROWS]->data;
    const DArray *values = parts[DA_SPARSE_VALUES];
    int64_t first = starts[col - 1], count = starts[col] - first;
    for (int k = 0; k < nargout; k++)
        out[k] = da_new_matrix(k < 2 ? DA_DOUBLE : values->cls, count, 1);
    for (int64_t entry = 0; entry < count; entry++)
        ((double *)out[0]->data)[entry] = (double)(row_of[first + entry] + 1);
    for (int64_t entry = 0; nargout > 1 && entry < count; entry++)
        ((double *)out[1]->data)[entry] = 1;
    if (nargout > 2)
        memcpy(out[2]->data, da_address(values, first), (size_t)count * da_stride(values));
    return true;
}
