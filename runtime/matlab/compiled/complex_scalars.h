/* Double scalars that may be complex, for typed code. Each function gives the bits that the array
 * kernels give, and like them gives a real result wherever the imaginary part is zero. */
#pragma once

#include "darray/elementwise.h"
#include "darray/scalar.h"
#include "runtime/matlab/compiled/elements.h"

/* `imag` of a real value is a zero of either sign. Only complex() makes a complex one with none. */
typedef struct MMComplex {
    double real, imag;
    bool is_complex;
} MMComplex;

DArray *mm_box_complex(MMComplex z);
MMComplex mm_unbox_complex(const DArray *value);
void mm_set_complex(DArray **slot, MMComplex z);
MMComplex mm_complex_unary(DaUnaryOp op, MMComplex z) __attribute__((const));
MMComplex mm_complex_power_slowly(MMComplex x, MMComplex y) __attribute__((const));
/* C's own product and quotient, which recover infinities from NaNs. */
__extension__ _Complex double mm_c_product(double a, double b, double c, double d)
    __attribute__((const, cold));
__extension__ _Complex double mm_c_quotient(double a, double b, double c, double d)
    __attribute__((const));
void mm_put_complex_slowly(DArray **slot, int count, int64_t i, int64_t j, int64_t k, MMComplex z);

MM_INLINE MMComplex mm_from_real(double real) {
    return (MMComplex){real, 0, false};
}

MM_INLINE MMComplex mm_from_parts(double real, double imag) {
    return (MMComplex){real, imag, imag != 0};
}

MM_INLINE MMComplex mm_kept_complex(double real, double imag) {
    return (MMComplex){real, imag, true};
}

MM_INLINE double mm_known_real(MMComplex z) {
    if (z.is_complex)
        mm_fail_type(NULL, DA_DOUBLE);
    return z.real;
}

MM_INLINE bool mm_is_modest_real(MMComplex z) {
    return !z.is_complex && mm_is_modest(z.real);
}

MM_INLINE double mm_imag_part(MMComplex z) {
    return z.is_complex ? z.imag : 0;
}

MM_INLINE double mm_complex_abs(MMComplex z) {
    return z.is_complex ? hypot(z.real, z.imag) : fabs(z.real);
}

MM_INLINE MMComplex mm_complex_uminus(MMComplex z) {
    return mm_from_parts(-z.real, -z.imag);
}

MM_INLINE MMComplex mm_complex_conj(MMComplex z) {
    return mm_from_parts(z.real, -z.imag);
}

static inline MMComplex mm_complex_sqrt(MMComplex z) {
    return z.is_complex || z.real < 0 ? mm_complex_unary(DA_SQRT, z) : mm_from_real(sqrt(z.real));
}

MM_INLINE bool mm_complex_eq(MMComplex x, MMComplex y) {
    return x.real == y.real && x.imag == y.imag;
}

MM_INLINE MMComplex mm_complex_plus(MMComplex x, MMComplex y) {
    return mm_from_parts(x.real + y.real, x.imag + y.imag);
}

MM_INLINE MMComplex mm_complex_minus(MMComplex x, MMComplex y) {
    return mm_from_parts(x.real - y.real, x.imag - y.imag);
}

/* GCC 12.2 fuses the products of a complex multiplication into its sums, whatever it is told. */
MM_INLINE double mm_rounded(double product) {
#ifdef __x86_64__
    __asm__("" : "+x"(product));
#else
    __asm__("" : "+g"(product));
#endif
    return product;
}

static inline MMComplex mm_complex_product(MMComplex x, MMComplex y) {
    double real = mm_rounded(x.real * y.real) - mm_rounded(x.imag * y.imag);
    double imag = mm_rounded(x.real * y.imag) + mm_rounded(x.imag * y.real);
    if (mm_likely(!isunordered(real, imag)))
        return mm_from_parts(real, imag);
    __extension__ _Complex double z = mm_c_product(x.real, x.imag, y.real, y.imag);
    return mm_from_parts(__real__ z, __imag__ z);
}

static inline MMComplex mm_complex_times(MMComplex x, MMComplex y) {
    if (x.is_complex && y.is_complex)
        return mm_complex_product(x, y);
    if (x.is_complex || y.is_complex)
        return mm_from_parts(x.real * y.real, x.is_complex ? x.imag * y.real : x.real * y.imag);
    return mm_from_real(x.real * y.real);
}

static inline MMComplex mm_complex_rdivide(MMComplex x, MMComplex y) {
    if (y.imag == 0)
        return mm_from_parts(x.real / y.real, x.imag == 0 ? 0 : x.imag / y.real);
    __extension__ _Complex double z = mm_c_quotient(x.real, mm_imag_part(x), y.real, y.imag);
    return mm_from_parts(__real__ z, __imag__ z);
}

MM_INLINE MMComplex mm_complex_ldivide(MMComplex x, MMComplex y) {
    return mm_complex_rdivide(y, x);
}

MM_INLINE MMComplex mm_complex_power(MMComplex x, MMComplex y) {
    if (!__builtin_constant_p(y.real) || y.is_complex || (y.real != 2 && y.real != 3))
        return mm_complex_power_slowly(x, y);
    if (x.imag == 0)
        return mm_from_real(da_power(x.real, y.real));
    MMComplex square = mm_complex_product(x, x);
    return y.real == 2 ? square : mm_complex_product(x, square);
}

/* Elements of a double array that may be complex. */

MM_INLINE MMComplex mm_get_complex(DArray *array, int count, int64_t i, int64_t j, int64_t k) {
    if (array->cls != DA_DOUBLE || !mm_is_inside(array, count, i, j, k))
        mm_fail_get(array, DA_DOUBLE, count, i, j, k);
    const double *parts = array->data;
    int64_t offset = mm_offset(array, i, j, k);
    return array->is_complex ? mm_from_parts(parts[2 * offset], parts[2 * offset + 1])
                             : mm_from_real(parts[offset]);
}

/* A real value may leave a complex array with no imaginary part, so it takes the slow way. */
MM_INLINE void mm_put_complex(DArray **slot, int count, int64_t i, int64_t j, int64_t k,
                              MMComplex z) {
    DArray *array = *slot;
    if (!mm_likely(array && array->cls == DA_DOUBLE && da_is_writable(array) &&
                   mm_is_inside(array, count, i, j, k) &&
                   (array->is_complex ? z.imag != 0 : !z.is_complex))) {
        mm_put_complex_slowly(slot, count, i, j, k, (MMComplex){z.real, z.imag, z.is_complex});
        return;
    }
    double *parts = (double *)array->data + (mm_offset(array, i, j, k) << array->is_complex);
    if (array->is_complex)
        parts[1] = z.imag;
    parts[0] = z.real;
}
