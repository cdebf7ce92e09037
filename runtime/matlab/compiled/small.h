/* Small arrays held by value: MMSmall6 has the six elements of a 2x3 or a 6x1, column by column.
 * Logicals are held as doubles. The address of such a variable is never given to the library, only
 * that of a copy, so that the C compiler can keep its elements in registers. */
#pragma once

#include "darray/small.h"
#include "runtime/matlab/compiled/elements.h"

#define MM_SMALL(numel)                                                                            \
    typedef struct {                                                                               \
        double at[numel];                                                                          \
    } MMSmall##numel;
/* clang-format off */
MM_SMALL(2) MM_SMALL(3) MM_SMALL(4) MM_SMALL(5) MM_SMALL(6) MM_SMALL(7) MM_SMALL(8)
MM_SMALL(9) MM_SMALL(10) MM_SMALL(11) MM_SMALL(12) MM_SMALL(13) MM_SMALL(14) MM_SMALL(15)
MM_SMALL(16) MM_SMALL(17) MM_SMALL(18) MM_SMALL(19) MM_SMALL(20) MM_SMALL(21) MM_SMALL(22)
MM_SMALL(23) MM_SMALL(24) MM_SMALL(25) MM_SMALL(26) MM_SMALL(27) MM_SMALL(28) MM_SMALL(29)
MM_SMALL(30) MM_SMALL(31) MM_SMALL(32) MM_SMALL(33) MM_SMALL(34) MM_SMALL(35) MM_SMALL(36)
    /* clang-format on */

    /* A temporary. */
    DArray *mm_box_small(DaClass cls, int rows, int cols, const double *elements);
/* Assigns a variable, reusing the old box if it can. Leaves the temporaries alone. */
void mm_set_small(DArray **slot, DaClass cls, int rows, int cols, const double *elements);

/* The same, where the box is likely to fit. */
MM_INLINE void mm_reset_small(DArray **slot, DaClass cls, int rows, int cols,
                              const double *elements) {
    DArray *old = *slot;
    if (mm_is_real(old, cls) &&
        mm_likely(da_is_writable(old) && old->ndims == 2 && old->rows == rows && old->cols == cols))
        for (int k = 0; k < rows * cols; k++)
            mm_set_element(old, cls, k, elements[k]);
    else
        mm_set_small(slot, cls, rows, cols, elements);
}

#define MM_ELEMENTS(small) ((__typeof__(small)[]) { small } -> at)

/* The compiler has inferred the shape. It is checked all the same, as in mm_unbox. */
MM_INLINE void mm_unbox_small(const DArray *value, DaClass cls, int rows, int cols, double *out) {
    if (!mm_is_real(value, cls) || value->rows != rows || value->cols != cols)
        mm_fail_type(value, cls);
#pragma GCC unroll 36
    for (int k = 0; k < rows * cols; k++)
        out[k] = mm_element(value, cls, k);
}

#define MM_UNBOX(Small, value, cls, rows, cols)                                                    \
    __extension__({                                                                                \
        Small unboxed;                                                                             \
        mm_unbox_small(value, cls, rows, cols, unboxed.at);                                        \
        unboxed;                                                                                   \
    })

/* Adding this to a number below 2^51 rounds it, and leaves it in the low bits. A larger one gives a
 * place that is outside every array. */
#define MM_ROUNDER 0x1.8p52

MM_INLINE bool mm_is_integer(double x) {
    return x + MM_ROUNDER - MM_ROUNDER == x;
}

MM_INLINE int64_t mm_place_of(double x) {
    union {
        double real;
        uint64_t bits;
    } sum = {x + MM_ROUNDER}, zero = {MM_ROUNDER};
    return (int64_t)(sum.bits - zero.bits);
}

MM_INLINE bool mm_is_place(int64_t place, int64_t extent) {
    return (uint64_t)place - 1 < (uint64_t)extent;
}

/* Stable, with NaN last. A few elements take no branch. */
MM_INLINE void mm_sort_small(int count, double *x) {
    for (int next = 1; next < count; next++) {
        for (int k = next; k > 0; k--) {
            double first = x[k - 1], second = x[k];
            bool swaps = second < first || (isnan(first) && !isnan(second));
            x[k - 1] = swaps ? second : first;
            x[k] = swaps ? first : second;
        }
    }
}

/* Linear algebra. What darray/small.h declines goes to the library, which may warn. */

double mm_determinant_slowly(int n, const double *a) __attribute__((cold));
/* With no right sides, it inverts. */
void mm_solve_slowly(int n, const double *a, int count, double *sides) __attribute__((cold));

MM_INLINE double *mm_copy_small(int count, const double *from, double *to) {
#pragma GCC unroll 36
    for (int k = 0; k < count; k++)
        to[k] = from[k];
    return to;
}

MM_INLINE double mm_small_determinant(int n, const double *a) {
    DaSmallFactors factors;
    double copy[DA_SMALL_NUMEL];
    return mm_likely(da_small_factors(n, a, &factors))
               ? factors.determinant
               : mm_determinant_slowly(n, mm_copy_small(n * n, a, copy));
}

MM_INLINE void mm_solve_small(int n, const double *a, int count, double *sides) {
    double copy[DA_SMALL_NUMEL], solution[DA_SMALL_NUMEL];
    if (mm_likely(da_small_solve(n, a, count, sides)))
        return;
    mm_solve_slowly(n, mm_copy_small(n * n, a, copy), count,
                    mm_copy_small(n * count, sides, solution));
    mm_copy_small(n * count, solution, sides);
}

/* `inverse` starts as the identity. */
MM_INLINE void mm_invert_small(int n, const double *a, double *inverse) {
    double copy[DA_SMALL_NUMEL], solution[DA_SMALL_NUMEL];
    if (mm_likely(da_small_solve(n, a, n, inverse)))
        return;
    mm_solve_slowly(n, mm_copy_small(n * n, a, copy), 0, solution);
    mm_copy_small(n * n, solution, inverse);
}
