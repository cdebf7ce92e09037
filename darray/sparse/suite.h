/* The bridge to SuiteSparse: CHOLMOD, UMFPACK and SPQR, which read our columns where they lie.
 *
 * All that those libraries allocate hangs on a DaSuite, which lives as long as a temporary does.
 * So an error may be raised at any point, and nothing is freed by hand. */
#pragma once

#include <cholmod.h>
#include <umfpack.h>

#include "darray/sparse/factoring.h"

typedef struct DaSuite {
    cholmod_common common;
    cholmod_factor *cholesky;
    cholmod_sparse *factor, *product;
    cholmod_dense *solution;
    SuiteSparse_long *order;
    DaSparse matrix; /* that the suite was opened for */
    void *symbolic, *numeric;
    double control[UMFPACK_CONTROL], info[UMFPACK_INFO];
} DaSuite;

DaSuite *da_suite_open(const DArray *matrix);

/* Each factors the suite's matrix, which is not empty, and estimates its reciprocal condition from
 * the pivots. The first gives a negative number if the matrix is not positive definite. */
double da_suite_factor_cholesky(DaSuite *suite);
double da_suite_factor_lu(DaSuite *suite);
/* Overwrites full right-hand sides, complex if the matrix is, by the later of those two. */
void da_suite_solve(DaSuite *suite, DArray *sides);
/* The basic solution, sparse if the sides are. Warns if the rank is deficient. */
DArray *da_suite_least_squares(DArray *matrix, DArray *sides);
