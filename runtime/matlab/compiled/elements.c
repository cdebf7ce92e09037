/* The rare paths of typed element access. They hand over to general code, so that both tiers grow
 * arrays and word their errors alike. */
#include "runtime/matlab/compiled/elements.h"

#include "darray/error.h"
#include "runtime/matlab/core/access.h"
#include "runtime/matlab/core/frame.h"

void mm_fail_type(const DArray *value, DaClass cls) {
    da_fail("Isthmus:internal",
            "Internal error: the compiler expected a real %s here, but the value is %s %s. "
            "Translating with -O0 avoids this; please report it.",
            da_class_name(cls), value ? da_shape_text(value) : "",
            value ? da_class_of(value) : "unassigned");
}

void mm_fail_subscript(double subscript, int position, int count) {
    DaSubscript subscripts[DA_MAX_DIMS];
    for (int k = 0; k < count; k++)
        subscripts[k] = (DaSubscript){NULL, 1, 1, 1};
    subscripts[position].value = da_scalar(subscript);
    da_index(da_scalar(0), count, subscripts);
    mm_fail_type(NULL, DA_DOUBLE);
}

void mm_fail_get(DArray *array, DaClass cls, int count, int64_t i, int64_t j, int64_t k) {
    da_index(array, count, (DaSubscript[]){{NULL, i, 1, 1}, {NULL, j, 1, 1}, {NULL, k, 1, 1}});
    mm_fail_type(array, cls);
}

bool mm_extend_vector(DArray *vector, DaClass cls, int64_t length) {
    int dim = vector && vector->rows == 1;
    if (!mm_can_extend(vector, cls, dim) || length != vector->numel + 1)
        return false;
    mm_set_length(vector, dim, length);
    return true;
}

void mm_put_slowly(DArray **slot, DaClass cls, int count, int64_t i, int64_t j, int64_t k,
                   double value) {
    if (count == 1 && mm_extend_vector(*slot, cls, i)) {
        mm_set_element(*slot, cls, i - 1, value);
        return;
    }
    mm_drain(); /* a temporary may be all that shares the array */
    if (mm_is_real(*slot, cls) && mm_is_inside(*slot, count, i, j, k)) {
        DArray *array = da_unshare(slot);
        mm_set_element(array, cls, mm_offset(array, i, j, k), value);
        return;
    }
    DaSubscript subscripts[] = {{NULL, i, 1, 1}, {NULL, j, 1, 1}, {NULL, k, 1, 1}};
    mm_assign(slot, 1, &(MMStep){MM_PAREN, count, subscripts, NULL}, da_scalar_of(cls, value));
}
