/* Scalars and single elements, for typed code. `cls` is always a constant, so each of these
 * compiles to a few instructions. Subscripts count from 1. */
#pragma once

#include <math.h>

#include "runtime/matlab/core/frame.h"

/* Without optimisation, inlining would only make the C compiler four times slower. */
#ifdef __OPTIMIZE__
#define MM_INLINE static inline __attribute__((always_inline, unused))
#else
#define MM_INLINE static inline __attribute__((unused))
#endif

#define MM_MODEST ((int64_t)1 << 50)

/* Without this the C compiler takes code behind many tests to be cold, and does not vectorise it.
 */
#define mm_likely(condition) __builtin_expect(condition, true)

_Noreturn void mm_fail_type(const DArray *value, DaClass cls) __attribute__((cold));
_Noreturn void mm_fail_subscript(double subscript, int position, int count) __attribute__((cold));
_Noreturn void mm_fail_get(DArray *array, DaClass cls, int count, int64_t i, int64_t j, int64_t k)
    __attribute__((cold));
/* Creates, grows or copies the array, or fails. It may end the statement. */
void mm_put_slowly(DArray **slot, DaClass cls, int count, int64_t i, int64_t j, int64_t k,
                   double value);

/* Lengthens an unshared vector by one, if that is `length` and its buffer has room. */
bool mm_extend_vector(DArray *vector, DaClass cls, int64_t length);

#ifdef __AVX__
#define MM_TRUNCATE "vcvttsd2si %1, %0"
#else
#define MM_TRUNCATE "cvttsd2si %1, %0"
#endif

/* INT64_MIN for NaN or out of range, where C's conversion is undefined. The intrinsic would not do:
 * GCC folds that of a constant NaN to 0. */
MM_INLINE int64_t mm_truncate(double x) {
#ifdef __x86_64__
    if (!__builtin_constant_p(x)) {
        int64_t whole;
        __asm__(MM_TRUNCATE : "=r"(whole) : "x"(x));
        return whole;
    }
#endif
    return fabs(x) < 0x1p63 ? (int64_t)x : INT64_MIN;
}

/* Whether truncating x lost nothing. It is one branch where == is two, since NaN passes too: that
 * truncates to INT64_MIN, which is no subscript. */
MM_INLINE bool mm_is_exactly(double x, int64_t whole) {
    return mm_likely(!__builtin_islessgreater(x, (double)whole));
}

/* A subscript that is no whole number becomes one that is outside every array. */
MM_INLINE int64_t mm_position(double x) {
    int64_t whole = mm_truncate(x);
    return mm_is_exactly(x, whole) ? whole : 0;
}

/* Tests for guards. Those named mm_is_ accept NULL. */

/* The two bytes lie side by side, so this is one comparison. */
MM_INLINE bool mm_holds_real(const DArray *value, DaClass cls) {
    _Static_assert(offsetof(DArray, is_complex) == offsetof(DArray, cls) + 1, "they are a pair");
    uint16_t pair;
    __builtin_memcpy(&pair, (const char *)value + offsetof(DArray, cls), sizeof pair);
    return mm_likely(pair == (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? cls : cls << 8));
}

MM_INLINE bool mm_is_real(const DArray *value, DaClass cls) {
    return mm_likely(value && mm_holds_real(value, cls));
}

MM_INLINE bool mm_is_double(const DArray *value) {
    return mm_likely(value && value->cls == DA_DOUBLE);
}

MM_INLINE bool mm_is_scalar(const DArray *value, DaClass cls) {
    return mm_is_real(value, cls) && value->numel == 1;
}

/* A whole number, not -0, that is small enough to start a counter. */
MM_INLINE bool mm_is_modest_whole(int64_t x) {
    return (uint64_t)x + MM_MODEST <= 2 * MM_MODEST;
}

MM_INLINE bool mm_is_modest(double x) {
    int64_t whole = mm_truncate(x);
    double back = (double)whole;
    return __builtin_memcmp(&x, &back, sizeof x) == 0 && mm_is_modest_whole(whole);
}

MM_INLINE bool mm_is_whole(const DArray *value) {
    return mm_is_scalar(value, DA_DOUBLE) && mm_is_modest(*(const double *)value->data);
}

/* NaN is within every domain, since its function is NaN and so real. */
MM_INLINE bool mm_is_within(double x, double low, double high) {
    return !(x < low) && !(x > high);
}

/* Elements */

MM_INLINE double mm_element_in(const void *data, DaClass cls, int64_t offset) {
    switch (cls) {
    case DA_SINGLE: return ((const float *)data)[offset];
    case DA_INT8: return ((const int8_t *)data)[offset];
    case DA_UINT8:
    case DA_LOGICAL: return ((const uint8_t *)data)[offset];
    case DA_INT16: return ((const int16_t *)data)[offset];
    case DA_UINT16:
    case DA_CHAR: return ((const uint16_t *)data)[offset];
    case DA_INT32: return ((const int32_t *)data)[offset];
    case DA_UINT32: return ((const uint32_t *)data)[offset];
    default: return ((const double *)data)[offset];
    }
}

/* The value is already one that the class holds. */
MM_INLINE void mm_set_element_in(void *data, DaClass cls, int64_t offset, double value) {
    switch (cls) {
    case DA_SINGLE: ((float *)data)[offset] = (float)value; break;
    case DA_INT8: ((int8_t *)data)[offset] = (int8_t)value; break;
    case DA_UINT8:
    case DA_LOGICAL: ((uint8_t *)data)[offset] = (uint8_t)value; break;
    case DA_INT16: ((int16_t *)data)[offset] = (int16_t)value; break;
    case DA_UINT16:
    case DA_CHAR: ((uint16_t *)data)[offset] = (uint16_t)value; break;
    case DA_INT32: ((int32_t *)data)[offset] = (int32_t)value; break;
    case DA_UINT32: ((uint32_t *)data)[offset] = (uint32_t)value; break;
    default: ((double *)data)[offset] = value;
    }
}

MM_INLINE double mm_element(const DArray *array, DaClass cls, int64_t offset) {
    return mm_element_in(array->data, cls, offset);
}

MM_INLINE void mm_set_element(DArray *array, DaClass cls, int64_t offset, double value) {
    mm_set_element_in(array->data, cls, offset, value);
}

/* The compiler has inferred the type. It is checked all the same: a fault there must not be silent.
 */
MM_INLINE double mm_unbox(const DArray *value, DaClass cls) {
    if (!mm_is_scalar(value, cls))
        mm_fail_type(value, cls);
    return mm_element(value, cls, 0);
}

/* What takes a `line` notes it only on its way to general code, since a store for each statement
 * would slow a tight loop by a tenth. */
MM_INLINE void mm_note_line(int64_t line) {
    mm_frame->line = line;
}

MM_INLINE int64_t mm_subscript(int64_t line, double x, int position, int count) {
    int64_t whole = mm_truncate(x);
    if (mm_is_exactly(x, whole))
        return whole;
    mm_note_line(line);
    if (!(x >= 0x1p62 && x < INFINITY))
        mm_fail_subscript(x, position, count);
    return (int64_t)1 << 62; /* past the end of any array */
}

/* The value of `end` at `position`, from 0, of `count` subscripts. NULL is like []. */
MM_INLINE int64_t mm_end(const DArray *array, int position, int count) {
    if (!array)
        return position > 1;
    if (position == 0)
        return count == 1 ? array->numel : array->rows;
    if (position < count - 1)
        return da_dim(array, position);
    if (position == 1)
        return array->cols;
    int64_t extent = 1;
    for (int k = position; k < array->ndims; k++)
        extent *= array->dims[k];
    return extent;
}

MM_INLINE bool mm_is_inside(const DArray *array, int count, int64_t i, int64_t j, int64_t k) {
    return (uint64_t)i - 1 < (uint64_t)mm_end(array, 0, count) &&
           (count < 2 || (uint64_t)j - 1 < (uint64_t)mm_end(array, 1, count)) &&
           (count < 3 || (uint64_t)k - 1 < (uint64_t)mm_end(array, 2, count));
}

/* How far the offset moves when the subscripts move by so much. */
MM_INLINE int64_t mm_stride(const DArray *array, int64_t i, int64_t j, int64_t k) {
    return i + (j + k * array->dims[1]) * array->rows;
}

MM_INLINE int64_t mm_offset(const DArray *array, int64_t i, int64_t j, int64_t k) {
    return mm_stride(array, i - 1, j - 1, k - 1);
}

MM_INLINE double mm_get(DArray *array, DaClass cls, int count, int64_t i, int64_t j, int64_t k) {
    if (!mm_holds_real(array, cls) || !mm_is_inside(array, count, i, j, k))
        mm_fail_get(array, cls, count, i, j, k);
    return mm_element(array, cls, mm_offset(array, i, j, k));
}

MM_INLINE void mm_put(DArray **slot, DaClass cls, int count, int64_t i, int64_t j, int64_t k,
                      double value) {
    DArray *array = *slot;
    if (mm_likely(mm_is_real(array, cls) && da_is_writable(array) &&
                  mm_is_inside(array, count, i, j, k)))
        mm_set_element(array, cls, mm_offset(array, i, j, k), value);
    else
        mm_put_slowly(slot, cls, count, i, j, k, value);
}

MM_INLINE size_t mm_size_of(DaClass cls) {
    switch (cls) {
    case DA_DOUBLE: return sizeof(double);
    case DA_SINGLE:
    case DA_INT32:
    case DA_UINT32: return sizeof(int32_t);
    case DA_INT16:
    case DA_UINT16:
    case DA_CHAR: return sizeof(int16_t);
    default: return sizeof(int8_t);
    }
}

/* Whether an array is an unshared real row, if `dim` is 1, or column. It is one test, since a chain
 * of branches would crowd the processor's memory of the loop's own. */
MM_INLINE bool mm_is_own_vector(const DArray *array, DaClass cls, int dim) {
    return mm_likely(array && ((array->cls ^ cls) | array->is_complex | (array->ndims ^ 2) |
                               (array->refs ^ 1) | (intptr_t)array->lender |
                               ((dim ? array->rows : array->cols) ^ 1)) == 0);
}

/* Whether it can also take one more element in its buffer. */
MM_INLINE bool mm_can_extend(const DArray *array, DaClass cls, int dim) {
    return mm_is_own_vector(array, cls, dim) &&
           mm_likely((size_t)(array->numel + 1) * mm_size_of(cls) <= array->capacity);
}

MM_INLINE void mm_set_length(DArray *vector, int dim, int64_t length) {
    if (dim == 1)
        vector->dims[1] = vector->cols = length;
    else
        vector->dims[0] = vector->rows = length;
    vector->numel = length;
}

MM_INLINE void mm_extend(DArray *vector, DaClass cls, int dim, double value) {
    int64_t length = vector->numel;
    mm_set_element(vector, cls, length, value);
    mm_set_length(vector, dim, length + 1);
}

/* x(end + 1) = value, which is mostly of a row. */
MM_INLINE void mm_put_next(DArray **slot, DaClass cls, int64_t i, double value) {
    DArray *vector = *slot;
    if (mm_can_extend(vector, cls, 1) && mm_likely(i == vector->numel + 1))
        mm_extend(vector, cls, 1, value);
    else
        mm_put_slowly(slot, cls, 1, i, 1, 1, value);
}

#define mm_get1(array, cls, i) mm_get(array, cls, 1, i, 1, 1)
#define mm_get2(array, cls, i, j) mm_get(array, cls, 2, i, j, 1)
#define mm_get3(array, cls, i, j, k) mm_get(array, cls, 3, i, j, k)
#define mm_put1(slot, cls, i, value) mm_put(slot, cls, 1, i, 1, 1, value)
#define mm_put2(slot, cls, i, j, value) mm_put(slot, cls, 2, i, j, 1, value)
#define mm_put3(slot, cls, i, j, k, value) mm_put(slot, cls, 3, i, j, k, value)

MM_INLINE int64_t mm_length_of(const DArray *array) {
    int64_t length = 0;
    for (int k = 0; k < array->ndims && array->numel > 0; k++)
        length = array->dims[k] > length ? array->dims[k] : length;
    return length;
}

MM_INLINE int64_t mm_ndims_of(const DArray *array) {
    return array->ndims;
}

/* Whole numbers */

/* The divisor is positive. */
MM_INLINE int64_t mm_mod(int64_t x, int64_t divisor) {
    int64_t rest = x % divisor;
    return rest < 0 ? rest + divisor : rest;
}

MM_INLINE int64_t mm_floor_divide(int64_t x, int64_t divisor) {
    return x / divisor - (x % divisor < 0);
}

MM_INLINE int64_t mm_min(int64_t x, int64_t y) {
    return x < y ? x : y;
}

MM_INLINE int64_t mm_max(int64_t x, int64_t y) {
    return x > y ? x : y;
}

MM_INLINE int64_t mm_abs(int64_t x) {
    return x < 0 ? -x : x;
}

MM_INLINE int64_t mm_square(int64_t x) {
    return x * x;
}

MM_INLINE int64_t mm_power(int64_t x, int64_t exponent) {
    if (x == 2)
        return (int64_t)1 << exponent;
    int64_t power = 1;
    while (exponent-- > 0)
        power *= x;
    return power;
}
