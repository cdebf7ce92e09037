#include "runtime/matlab/compiled/small.h"

#include "runtime/matlab/core/frame.h"

static DArray *filled(DArray *array, const double *elements) {
    for (int64_t k = 0; k < array->numel; k++)
        if (array->cls == DA_DOUBLE)
            mm_set_element(array, DA_DOUBLE, k, elements[k]);
        else
            mm_set_element(array, DA_LOGICAL, k, elements[k]);
    return array;
}

DArray *mm_box_small(DaClass cls, int rows, int cols, const double *elements) {
    return filled(da_new_matrix(cls, rows, cols), elements);
}

void mm_set_small(DArray **slot, DaClass cls, int rows, int cols, const double *elements) {
    DArray *old = *slot;
    if (mm_is_real(old, cls) && da_is_writable(old) && old->ndims == 2 && old->rows == rows &&
        old->cols == cols) {
        filled(old, elements);
        return;
    }
    *slot = mm_claim(mm_box_small(cls, rows, cols, elements));
    da_release(old);
}
