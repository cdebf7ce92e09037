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

/* The entries of a column, or with `axis` 1 of a row. */
typedef struct Line {
    const int64_t *places;
    const DArray *values;
    int64_t first, count;
} Line;

static bool find_line(DArray *matrix, int axis, int64_t index, Line *line) {
    if (!da_is_sparse(matrix) || matrix->is_complex || matrix->dims[axis] < 2 || index < 1 ||
        index > matrix->dims[!axis] || da_sparse_has_edits(matrix))
        return false;
    const DArray *holder = axis ? da_sparse_hooks->by_rows(matrix, DA_ROW_COST) : matrix;
    if (!holder)
        return false;
    DArray *const *parts = da_slots(holder);
    const int64_t *starts = parts[DA_SPARSE_STARTS]->data;
    *line = (Line){parts[DA_SPARSE_ROWS]->data, parts[DA_SPARSE_VALUES], starts[index - 1],
                   starts[index] - starts[index - 1]};
    return true;
}

bool mm_line_entries(DArray *matrix, int axis, int64_t index, int nargout, DArray **out) {
    Line line;
    if (!find_line(matrix, axis, index, &line))
        return false;
    for (int k = 0; k < nargout; k++)
        out[k] = da_new_matrix(k < 2 ? DA_DOUBLE : line.values->cls, axis ? 1 : line.count,
                               axis ? line.count : 1);
    double *places = out[nargout > 1 && axis]->data;
    for (int64_t entry = 0; entry < line.count; entry++)
        places[entry] = (double)(line.places[line.first + entry] + 1);
    for (int64_t entry = 0; nargout > 1 && entry < line.count; entry++)
        ((double *)out[!axis]->data)[entry] = 1;
    if (nargout > 2)
        memcpy(out[2]->data, da_address(line.values, line.first),
               (size_t)line.count * da_stride(line.values));
    return true;
}

bool mm_line_product(DArray *matrix, int axis, int64_t index, const DArray *vector,
                     double *product) {
    Line line;
    if (!mm_is_real(vector, DA_DOUBLE) || vector->cols != 1 || vector->rows != matrix->dims[axis] ||
        !find_line(matrix, axis, index, &line) || line.values->cls != DA_DOUBLE)
        return false;
    const double *values = line.values->data, *x = vector->data;
    double sum = 0;
    for (int64_t entry = line.first; entry < line.first + line.count; entry++)
        sum += values[entry] * x[line.places[entry]];
    *product = sum;
    return true;
}
