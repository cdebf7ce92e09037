/* LAPACK's factorisations, one function for real and complex. Every matrix here is double and not
 * empty, and those in one call are all real or all complex. Single precision is factored in double.
 */
#pragma once

#include "darray/value.h"

/* Calls the real or the complex form of a routine whose arguments are otherwise the same. */
#define DA_LAPACK(matrix, routine, ...)                                                            \
    ((matrix)->is_complex ? LAPACKE_z##routine##_work(LAPACK_COL_MAJOR, __VA_ARGS__)               \
                          : LAPACKE_d##routine##_work(LAPACK_COL_MAJOR, __VA_ARGS__))

typedef enum DaStructure { DA_UPPER, DA_LOWER, DA_CHOLESKY, DA_LU } DaStructure;

typedef struct DaFactors {
    DaStructure structure;
    DArray *matrix;
    int *pivots;      /* of LU, counted from 1 */
    bool is_singular; /* a pivot is exactly 0 */
} DaFactors;

/* A double matrix that may be overwritten, with the elements of a plain one. */
DArray *da_working_copy(DArray *value, bool is_complex);
bool da_is_hermitian(const DArray *matrix);
bool da_is_all_finite(const DArray *matrix);

/* The rows of a square matrix, counted from 1, in the order that makes it lower triangular with no
 * zero on the diagonal, as the L of a two-output lu has. NULL if there is none, or no row moves. */
DArray *da_lower_triangular_order(const DArray *matrix);

/* These leave the square matrix as it is. The first picks the cheapest structure that fits. */
DaFactors da_factor(DArray *matrix);
DaFactors da_factor_lu(DArray *matrix);
/* An estimate of the reciprocal condition number in the 1-norm: 0 if singular, NaN for NaN. */
double da_reciprocal_condition(const DaFactors *factors, const DArray *matrix);
/* Warns if that estimate is below the precision of the class. */
void da_warn_of_condition(double reciprocal, DaClass cls);
/* Overwrites the right-hand sides with the solutions. */
void da_solve_factored(const DaFactors *factors, DArray *sides);
/* Of factors that are not singular, which it uses up. */
DArray *da_invert_factored(DaFactors *factors);

/* The basic least-squares solution, by QR with column pivoting. Overwrites both arguments. Columns
 * whose pivot is below `tolerance` times the largest do not count towards the rank. */
DArray *da_least_squares(DArray *matrix, DArray *sides, double tolerance, int *rank);
/* The eigenvalues as a complex row, and the eigenvectors as complex columns, of a finite matrix. */
DArray *da_eigenvalues(DArray *matrix, DArray **vectors);
/* Overwrites a finite matrix. */
double da_largest_singular_value(DArray *matrix);
