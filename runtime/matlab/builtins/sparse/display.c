/* A heading, and then a line for each entry, which is written as a scalar would be. */
#include "runtime/matlab/builtins/sparse/display.h"

#include <math.h>

#include "darray/sparse/hooks.h"
#include "runtime/matlab/builtins/text/display.h"

/* With enough digits that only a matrix without zeros shows 100. */
static void put_density(MMBuffer *out, int64_t count, int64_t numel) {
    double percent = count == numel ? 100 : fmin(100.0 * (double)count / (double)numel, 99.99);
    int digits = percent > 99.9 ? 4 : percent > 99 ? 3 : 2;
    mm_put_printf(out, " [%.*g%%]", digits, percent);
}

void mm_put_sparse(MMBuffer *out, const DArray *matrix) {
    DaSparse parts = da_sparse_hooks->parts(matrix);
    mm_put_printf(out, "Compressed Column Sparse (rows = %lld, cols = %lld, nnz = %lld",
                  (long long)parts.rows, (long long)parts.cols, (long long)parts.count);
    if (matrix->numel > 0)
        put_density(out, parts.count, matrix->numel);
    mm_put_utf8(out, ")\n");
    if (parts.count > 0 || matrix->numel != 1)
        mm_put_char(out, '\n');
    DArray *element = da_new_like(parts.values, 2, (int64_t[]){1, 1});
    for (int64_t col = 0; col < parts.cols; col++) {
        for (int64_t entry = parts.starts[col]; entry < parts.starts[col + 1]; entry++) {
            mm_put_printf(out, "  (%lld, %lld) -> ", (long long)parts.row_of[entry] + 1,
                          (long long)col + 1);
            da_copy_elements(element, 0, parts.values, entry, 1);
            mm_put_scalar(out, element);
            mm_put_char(out, '\n');
        }
    }
}
