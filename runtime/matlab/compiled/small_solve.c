/* These lie apart from small.c, so that other programs need no LAPACK. */
#include <string.h>

#include "darray/linalg.h"
#include "runtime/matlab/compiled/small.h"

double mm_determinant_slowly(int n, const double *a) {
    size_t mark = da_mark();
    double determinant = mm_unbox(da_determinant(mm_box_small(DA_DOUBLE, n, n, a)), DA_DOUBLE);
    da_drain(mark);
    return determinant;
}

void mm_solve_slowly(int n, const double *a, int count, double *sides) {
    size_t mark = da_mark();
    DArray *matrix = mm_box_small(DA_DOUBLE, n, n, a);
    const DArray *solution = count > 0
                                 ? da_left_divide(matrix, mm_box_small(DA_DOUBLE, n, count, sides))
                                 : da_inverse(matrix);
    memcpy(sides, solution->data, (size_t)solution->numel * sizeof *sides);
    da_drain(mark);
}
