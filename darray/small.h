/* Linear algebra on real matrices of a few elements, in plain loops over column-major doubles.
 *
 * The library calls these where LAPACK's overhead would dwarf the work, and compiled code inlines
 * them with constant sizes, so both give the same bits. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    DA_SMALL_ORDER = 6,
    DA_SMALL_NUMEL = DA_SMALL_ORDER * DA_SMALL_ORDER,
    /* Up to this many multiplications, a plain loop beats the call into BLAS. */
    DA_TINY_PRODUCT = DA_SMALL_NUMEL * DA_SMALL_ORDER,
    DA_NORM_LANES = 16, /* the squares of a shorter vector are summed in order */
};

#define DA_SMALL_INLINE static inline __attribute__((always_inline, unused))

/* Whether a sum of squares has neither overflowed nor lost digits to underflow. */
DA_SMALL_INLINE bool da_is_safe_square(double sum) {
    return sum > 0x1p-900 && sum < INFINITY;
}

/* The p-norm of at least one element, with no needless overflow. */
double da_scaled_norm(const double *x, int64_t count, double p) __attribute__((pure));
double da_two_norm(const double *x, int64_t count) __attribute__((pure));

/* Every index is a constant once the loops are unrolled, so the matrix can stay in registers. */
DA_SMALL_INLINE void da_small_swap_rows(int n, int cols, double *a, int first, int second) {
#pragma GCC unroll 6
    for (int j = 0; j < cols; j++) {
        double kept = a[first + j * n];
        a[first + j * n] = a[second + j * n];
        a[second + j * n] = kept;
    }
}

/* Replaces `a` by its factors L and U, with partial pivoting. Returns the permutation's sign. */
DA_SMALL_INLINE double da_small_factor(int n, double *a, int *pivots) {
    double sign = 1;
#pragma GCC unroll 6
    for (int k = 0; k < n; k++) {
        double largest = fabs(a[k + k * n]);
        pivots[k] = k;
#pragma GCC unroll 6
        for (int i = k + 1; i < n; i++) {
            pivots[k] = fabs(a[i + k * n]) > largest ? i : pivots[k];
            largest = fabs(a[i + k * n]) > largest ? fabs(a[i + k * n]) : largest;
        }
#pragma GCC unroll 6
        for (int i = k + 1; i < n; i++) {
            if (pivots[k] == i) {
                da_small_swap_rows(n, n, a, k, i);
                sign = -sign;
            }
        }
#pragma GCC unroll 6
        for (int i = k + 1; i < n; i++) {
            a[i + k * n] /= a[k + k * n];
#pragma GCC unroll 6
            for (int j = k + 1; j < n; j++)
                a[i + j * n] -= a[i + k * n] * a[k + j * n];
        }
    }
    return sign;
}

/* Replaces `x`, one right side, by its solution. */
DA_SMALL_INLINE void da_small_substitute(int n, const double *lu, const int *pivots, double *x) {
#pragma GCC unroll 6
    for (int k = 0; k < n; k++) {
#pragma GCC unroll 6
        for (int i = k + 1; i < n; i++) {
            if (pivots[k] == i)
                da_small_swap_rows(n, 1, x, k, i);
        }
    }
#pragma GCC unroll 6
    for (int k = 0; k < n; k++) {
#pragma GCC unroll 6
        for (int i = k + 1; i < n; i++)
            x[i] -= lu[i + k * n] * x[k];
    }
#pragma GCC unroll 6
    for (int k = n - 1; k >= 0; k--) {
        x[k] /= lu[k + k * n];
#pragma GCC unroll 6
        for (int i = 0; i < k; i++)
            x[i] -= lu[i + k * n] * x[k];
    }
}

typedef struct DaSmallFactors {
    double lu[DA_SMALL_NUMEL];
    int pivots[DA_SMALL_ORDER];
    double determinant;
} DaSmallFactors;

/* Returns false unless the matrix is far from singular, and of a scale at which nothing overflows.
 * The condition number is below 2 * (its Frobenius norm)^n / |its determinant|. */
DA_SMALL_INLINE bool da_small_factors(int n, const double *a, DaSmallFactors *factors) {
    double squares = 0, bound = 1;
#pragma GCC unroll 6
    for (int j = 0; j < n; j++) {
#pragma GCC unroll 6
        for (int i = 0; i < n; i++) {
            factors->lu[i + j * n] = a[i + j * n];
            squares += a[i + j * n] * a[i + j * n];
        }
    }
    double determinant = da_small_factor(n, factors->lu, factors->pivots);
#pragma GCC unroll 6
    for (int k = 0; k < n; k++) {
        determinant *= factors->lu[k + k * n];
        bound *= squares;
    }
    factors->determinant = determinant;
    return da_is_safe_square(bound) && determinant * determinant > 0x1p-80 * bound;
}

/* Replaces the `count` columns of `sides` by a \ sides, or returns false as da_small_factors does.
 */
DA_SMALL_INLINE bool da_small_solve(int n, const double *a, int count, double *sides) {
    DaSmallFactors factors;
    if (!da_small_factors(n, a, &factors))
        return false;
#pragma GCC unroll 6
    for (int j = 0; j < count; j++, sides += n)
        da_small_substitute(n, factors.lu, factors.pivots, sides);
    return true;
}
