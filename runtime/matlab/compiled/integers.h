/* Exact work on scalars, for typed code: 64-bit integers, and the built-ins of bits, divisors and
 * chars. Only the usual operands are handled here. Any others go to the built-in itself, so its
 * rare cases and its errors have one home. Classes and operators are constants in each call, which
 * leaves a few instructions. The caller converts a result to its class, saturating. */
#pragma once

#include "darray/elementwise.h"
#include "darray/exact.h"
#include "runtime/matlab/builtins/arrays/random.h"
#include "runtime/matlab/compiled/elements.h"
#include "runtime/matlab/core/call.h"

/* A real scalar of any class. */
typedef struct MMExact {
    DaWide whole; /* 0 unless it is whole */
    double real;  /* for the floating classes */
    bool is_whole;
    DaClass cls;
} MMExact;

DArray *mm_box_exact(DaClass cls, DaWide whole, double real);
DaWide mm_unbox_exact(const DArray *value, DaClass cls);
void mm_set_exact(DArray **slot, DaClass cls, DaWide whole);
void mm_put_exact_slowly(DArray **slot, DaClass cls, int count, int64_t i, int64_t j, int64_t k,
                         DaWide whole);
/* Calls a built-in on operands from mm_box_exact, which it releases, and `option` if it is one. */
DaWide mm_call_exact(const MMFunction *function, DArray *x, DArray *y, const char *option)
    __attribute__((cold));

MM_INLINE MMExact mm_exact(DaClass cls, DaWide whole) {
    return (MMExact){whole, (double)(int64_t)whole, true, cls};
}

MM_INLINE MMExact mm_exact_float(DaClass cls, double x) {
    int64_t whole = mm_truncate(x);
    if (mm_likely(x == (double)whole))
        return (MMExact){whole, x, true, cls};
    return (MMExact){0, x, false, cls};
}

MM_INLINE DaWide mm_exact_slowly(const MMFunction *function, MMExact x, MMExact y,
                                 const char *option) {
    return mm_call_exact(function, mm_box_exact(x.cls, x.whole, x.real),
                         mm_box_exact(y.cls, y.whole, y.real), option);
}

MM_INLINE DaWide mm_exact_slowly1(const MMFunction *function, MMExact x) {
    return mm_call_exact(function, mm_box_exact(x.cls, x.whole, x.real), NULL, NULL);
}

/* Conversions of results */

MM_INLINE int64_t mm_wide_to_int64(DaWide x) {
    return mm_likely(x == (int64_t)x) ? (int64_t)x : x < 0 ? INT64_MIN : INT64_MAX;
}

MM_INLINE uint64_t mm_wide_to_uint64(DaWide x) {
    return mm_likely(x == (uint64_t)x) ? (uint64_t)x : x < 0 ? 0 : UINT64_MAX;
}

MM_INLINE double mm_wide_to_double(DaWide x) {
    return mm_likely(x == (int64_t)x) ? (double)(int64_t)x : (double)x;
}

MM_INLINE int64_t mm_saturate(int64_t x, int64_t low, int64_t high) {
    return mm_likely(x >= low && x <= high) ? x : x < low ? low : high;
}

/* Operators */

MM_INLINE bool mm_are_whole(MMExact x, MMExact y) {
    return mm_likely(x.is_whole && y.is_whole);
}

/* Whole, not negative, and the divisor not zero: the machine's division is then MATLAB's. */
MM_INLINE bool mm_divides_plainly(MMExact x, MMExact y) {
    return mm_are_whole(x, y) && mm_likely(x.whole >= 0 && y.whole > 0);
}

/* The bits of an integer class; a double has those of uint64. */
MM_INLINE int mm_width(DaClass cls) {
    return da_class_is_integer(cls) ? 8 << (cls - DA_INT8) / 2 : 64;
}

MM_INLINE bool mm_is_signed(DaClass cls) {
    return da_class_is_integer(cls) && (cls - DA_INT8) % 2 == 0;
}

/* Keeps the bits that the class has room for. */
MM_INLINE DaWide mm_wrap(uint64_t bits, DaClass cls) {
    int spare = 64 - mm_width(cls);
    return mm_is_signed(cls) ? (DaWide)((int64_t)(bits << spare) >> spare)
                             : (DaWide)(bits << spare >> spare);
}

MM_INLINE bool mm_has_bits(MMExact x, DaClass cls) {
    return mm_likely(x.is_whole && mm_wrap((uint64_t)x.whole, cls) == x.whole);
}

MM_INLINE DaWide mm_exact_binary(const MMFunction *function, DaBinaryOp op, MMExact x, MMExact y) {
    DaClass cls = da_class_is_integer(x.cls) ? x.cls : y.cls;
    DaWide a = x.whole, b = y.whole, product;
    uint64_t dividend = (uint64_t)a, divisor = (uint64_t)b;
    bool is_bitwise = op == DA_BITAND || op == DA_BITOR || op == DA_BITXOR;
    if (is_bitwise ? mm_has_bits(x, cls) && mm_has_bits(y, cls) : mm_are_whole(x, y)) {
        switch (op) {
        case DA_PLUS: return a + b;
        case DA_MINUS: return a - b;
        case DA_TIMES:
            if (!__builtin_mul_overflow(a, b, &product))
                return product;
            break;
        case DA_RDIVIDE:
            if (mm_divides_plainly(x, y))
                return dividend / divisor + (dividend % divisor >= divisor - dividend % divisor);
            break;
        case DA_MOD:
        case DA_REM:
            if (mm_divides_plainly(x, y))
                return dividend % divisor;
            break;
        case DA_MIN: return a < b ? a : b;
        case DA_MAX: return a > b ? a : b;
        case DA_BITAND: return mm_wrap(dividend & divisor, cls);
        case DA_BITOR: return mm_wrap(dividend | divisor, cls);
        case DA_BITXOR: return mm_wrap(dividend ^ divisor, cls);
        case DA_EQ: return a == b;
        case DA_NE: return a != b;
        case DA_LT: return a < b;
        case DA_LE: return a <= b;
        case DA_GT: return a > b;
        case DA_GE: return a >= b;
        default: break;
        }
    }
    return mm_exact_slowly(function, x, y, NULL);
}

/* The operand is of a 64-bit class. */
MM_INLINE DaWide mm_exact_unary(const MMFunction *function, DaUnaryOp op, MMExact x) {
    switch (op) {
    case DA_UMINUS: return -x.whole;
    case DA_ABS: return x.whole < 0 ? -x.whole : x.whole;
    case DA_NOT: return x.whole == 0;
    case DA_FLOOR:
    case DA_CEIL:
    case DA_ROUND:
    case DA_FIX: return x.whole;
    default: return mm_exact_slowly1(function, x);
    }
}

/* Built-ins */

MM_INLINE DaWide mm_exact_bitshift(const MMFunction *function, MMExact x, MMExact count) {
    if (!mm_has_bits(x, x.cls) || !mm_likely(count.is_whole && da_magnitude(count.whole) < 64))
        return mm_exact_slowly(function, x, count, NULL);
    int places = (int)count.whole;
    if (places >= 0)
        return mm_wrap((uint64_t)x.whole << places, x.cls);
    return mm_is_signed(x.cls) ? (DaWide)((int64_t)x.whole >> -places)
                               : (DaWide)((uint64_t)x.whole >> -places);
}

MM_INLINE bool mm_has_bit_at(MMExact x, MMExact place) {
    return mm_has_bits(x, x.cls) && mm_likely(place.whole >= 1 && place.whole <= mm_width(x.cls));
}

MM_INLINE DaWide mm_exact_bitget(const MMFunction *function, MMExact x, MMExact place) {
    return mm_has_bit_at(x, place) ? (uint64_t)x.whole >> (place.whole - 1) & 1
                                   : mm_exact_slowly(function, x, place, NULL);
}

MM_INLINE DaWide mm_exact_bitset(const MMFunction *function, MMExact x, MMExact place) {
    return mm_has_bit_at(x, place)
               ? mm_wrap((uint64_t)x.whole | UINT64_C(1) << (place.whole - 1), x.cls)
               : mm_exact_slowly(function, x, place, NULL);
}

MM_INLINE DaWide mm_exact_bitcmp(const MMFunction *function, MMExact x) {
    return mm_has_bits(x, x.cls) ? mm_wrap(~(uint64_t)x.whole, x.cls)
                                 : mm_exact_slowly1(function, x);
}

MM_INLINE DaWide mm_exact_gcd(const MMFunction *function, MMExact x, MMExact y) {
    if (!mm_are_whole(x, y))
        return mm_exact_slowly(function, x, y, NULL);
    uint64_t a = (uint64_t)da_magnitude(x.whole), b = (uint64_t)da_magnitude(y.whole);
    while (b != 0) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* `rounding` is NULL, "fix" or "floor". */
MM_INLINE DaWide mm_exact_idivide(const MMFunction *function, MMExact x, MMExact y,
                                  const char *rounding) {
    if (!mm_are_whole(x, y) ||
        !mm_likely(x.whole == (int64_t)x.whole && y.whole > 0 && y.whole <= INT64_MAX))
        return mm_exact_slowly(function, x, y, rounding);
    int64_t dividend = (int64_t)x.whole, divisor = (int64_t)y.whole;
    return dividend / divisor - (rounding && rounding[1] == 'l' && dividend % divisor < 0);
}

double mm_draw_slowly(const MMFunction *function, double low, double high) __attribute__((cold));

MM_INLINE int64_t mm_draw(int64_t low, int64_t high) {
    return low + (int64_t)(mm_random_uniform() * (double)(high - low + 1));
}

/* randi([low, high]) */
MM_INLINE double mm_draw_between(const MMFunction *function, double low, double high) {
    if (mm_likely(mm_is_modest(low) && mm_is_modest(high) && low <= high))
        return (double)mm_draw((int64_t)low, (int64_t)high);
    return mm_draw_slowly(function, low, high);
}

MM_INLINE DaWide mm_exact_randi(const MMFunction *function, MMExact most) {
    if (!mm_likely(most.whole >= 1 && most.whole <= INT64_C(1) << 53))
        return mm_exact_slowly1(function, most);
    return mm_draw(1, (int64_t)most.whole);
}

/* Trial division is the quicker for small numbers. */
MM_INLINE DaWide mm_exact_isprime(const MMFunction *function, MMExact x) {
    if (!x.is_whole || x.whole < 0 || x.whole >= 1 << 20)
        return mm_exact_slowly1(function, x);
    int number = (int)x.whole;
    for (int trial = 2; trial * trial <= number; trial += trial > 2 ? 2 : 1)
        if (number % trial == 0)
            return false;
    return number > 1;
}

/* Chars, of which the usual ones are ASCII. */

MM_INLINE bool mm_is_among(DaWide code, char first, char last) {
    return (unsigned)code - (unsigned)first <= (unsigned)(last - first);
}

#define MM_CHAR_FUNCTION(name, of_ascii)                                                           \
    MM_INLINE DaWide mm_exact_##name(const MMFunction *function, MMExact x) {                      \
        int code = (int)x.whole;                                                                   \
        return mm_likely(code < 0x80) ? (of_ascii) : mm_exact_slowly1(function, x);                \
    }

MM_CHAR_FUNCTION(isspace, code == ' ' || mm_is_among(code, '\t', '\r'))
MM_CHAR_FUNCTION(isdigit, mm_is_among(code, '0', '9'))
MM_CHAR_FUNCTION(isletter, mm_is_among(code | 0x20, 'a', 'z'))
MM_CHAR_FUNCTION(isalnum, mm_is_among(code | 0x20, 'a', 'z') || mm_is_among(code, '0', '9'))
MM_CHAR_FUNCTION(isupper, mm_is_among(code, 'A', 'Z'))
MM_CHAR_FUNCTION(islower, mm_is_among(code, 'a', 'z'))
MM_CHAR_FUNCTION(upper, code - 0x20 * mm_is_among(code, 'a', 'z'))
MM_CHAR_FUNCTION(lower, code + 0x20 * mm_is_among(code, 'A', 'Z'))

/* Elements of int64 and uint64 arrays, as their bits. */

MM_INLINE uint64_t mm_get_exact(DArray *array, DaClass cls, int count, int64_t i, int64_t j,
                                int64_t k) {
    if (array->cls != cls || array->is_complex || !mm_is_inside(array, count, i, j, k))
        mm_fail_get(array, cls, count, i, j, k);
    return ((const uint64_t *)array->data)[mm_offset(array, i, j, k)];
}

MM_INLINE void mm_put_exact(DArray **slot, DaClass cls, int count, int64_t i, int64_t j, int64_t k,
                            DaWide whole) {
    DArray *array = *slot;
    if (mm_likely(mm_is_real(array, cls) && da_is_writable(array) &&
                  mm_is_inside(array, count, i, j, k)))
        ((uint64_t *)array->data)[mm_offset(array, i, j, k)] = (uint64_t)whole;
    else
        mm_put_exact_slowly(slot, cls, count, i, j, k, whole);
}
