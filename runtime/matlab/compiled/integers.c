/* Boxing exact scalars, and handing the unusual ones to a built-in. */
#include "runtime/matlab/compiled/integers.h"

#include "darray/text.h"
#include "runtime/matlab/core/access.h"
#include "runtime/matlab/core/frame.h"

DArray *mm_box_exact(DaClass cls, DaWide whole, double real) {
    if (cls <= DA_SINGLE)
        return da_scalar_of(cls, real);
    DArray *value = da_new_matrix(cls, 1, 1);
    da_set_wide_at(value, 0, whole);
    return value;
}

DaWide mm_unbox_exact(const DArray *value, DaClass cls) {
    if (!mm_is_scalar(value, cls))
        mm_fail_type(value, cls);
    return da_wide_at(value, 0);
}

void mm_set_exact(DArray **slot, DaClass cls, DaWide whole) {
    DArray *old = *slot;
    *slot = mm_claim(mm_box_exact(cls, whole, 0));
    da_release(old);
}

void mm_put_exact_slowly(DArray **slot, DaClass cls, int count, int64_t i, int64_t j, int64_t k,
                         DaWide whole) {
    DaSubscript subscripts[] = {{NULL, i, 1, 1}, {NULL, j, 1, 1}, {NULL, k, 1, 1}};
    mm_assign(slot, 1, &(MMStep){MM_PAREN, count, subscripts, NULL}, mm_box_exact(cls, whole, 0));
}

DaWide mm_call_exact(const MMFunction *function, DArray *x, DArray *y, const char *option) {
    size_t mark = da_mark() - (y ? 2 : 1); /* the operands are the newest temporaries */
    DArray *args[] = {x, y, option ? da_text(option) : NULL};
    DaWide result = da_wide_at(mm_call1(function, option ? 3 : y ? 2 : 1, args), 0);
    da_drain(mark);
    return result;
}

double mm_draw_slowly(const MMFunction *function, double low, double high) {
    size_t mark = da_mark();
    DArray *limits = da_new_matrix(DA_DOUBLE, 1, 2);
    mm_set_element(limits, DA_DOUBLE, 0, low);
    mm_set_element(limits, DA_DOUBLE, 1, high);
    double drawn = mm_unbox(mm_call1(function, 1, &limits), DA_DOUBLE);
    da_drain(mark);
    return drawn;
}
