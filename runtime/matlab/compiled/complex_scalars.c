/* Boxing complex scalars, and the functions of them that are not worth inlining. */
#include "runtime/matlab/compiled/complex_scalars.h"

#include "darray/storage.h"
#include "darray/unary.h"
#include "runtime/matlab/core/access.h"
#include "runtime/matlab/core/frame.h"

static DaComplex joined(MMComplex z) {
    return da_from_parts(z.real, mm_imag_part(z));
}

static MMComplex narrowed(DaComplex z) {
    return mm_from_parts(creal(z), cimag(z));
}

DArray *mm_box_complex(MMComplex z) {
    if (!z.is_complex)
        return da_scalar(z.real);
    DArray *value = da_new(DA_DOUBLE, true, 2, (int64_t[]){1, 1});
    *(DaComplex *)value->data = joined(z);
    return value;
}

MMComplex mm_unbox_complex(const DArray *value) {
    if (!value || value->cls != DA_DOUBLE || value->numel != 1)
        mm_fail_type(value, DA_DOUBLE);
    const double *parts = value->data;
    return value->is_complex ? mm_kept_complex(parts[0], parts[1]) : mm_from_real(parts[0]);
}

void mm_set_complex(DArray **slot, MMComplex z) {
    DArray *old = *slot;
    *slot = mm_claim(mm_box_complex(z));
    da_release(old);
}

MMComplex mm_complex_unary(DaUnaryOp op, MMComplex z) {
    if (z.imag != 0 && op >= DA_SQRT)
        return narrowed(da_analytic(op, joined(z)));
    size_t mark = da_mark();
    const DArray *value = da_unary(op, mm_box_complex(z), DA_SPARE_LEFT);
    MMComplex result = mm_from_parts(da_real_at(value, 0), da_imag_at(value, 0));
    da_drain(mark);
    return result;
}

MMComplex mm_complex_power_slowly(MMComplex x, MMComplex y) {
    return narrowed(da_complex_power(joined(x), joined(y)));
}

DaComplex mm_c_product(double a, double b, double c, double d) {
    return da_from_parts(a, b) * da_from_parts(c, d);
}

DaComplex mm_c_quotient(double a, double b, double c, double d) {
    return da_from_parts(a, b) / da_from_parts(c, d);
}

void mm_put_complex_slowly(DArray **slot, int count, int64_t i, int64_t j, int64_t k, MMComplex z) {
    DArray *array = *slot;
    if (mm_is_double(array) && array->is_complex && da_is_writable(array) &&
        mm_is_inside(array, count, i, j, k)) {
        ((DaComplex *)array->data)[mm_offset(array, i, j, k)] = joined(z);
        da_narrow_in_place(array);
        return;
    }
    DaSubscript subscripts[] = {{NULL, i, 1, 1}, {NULL, j, 1, 1}, {NULL, k, 1, 1}};
    mm_assign(slot, 1, &(MMStep){MM_PAREN, count, subscripts, NULL}, mm_box_complex(z));
}
