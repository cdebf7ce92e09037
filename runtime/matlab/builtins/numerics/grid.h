/* Interpolation on a rectangular grid of any number of dimensions. */
#pragma once

#include "runtime/matlab/builtins/numerics/samples.h"

enum { MM_MAX_GRID_RANK = 12 };

/* Every array is double, and all but `values` and `outside` are real. */
typedef struct MMGrid {
    int rank;
    DArray *axes[MM_MAX_GRID_RANK];    /* in any order; as long as that dimension of the values */
    DArray *queries[MM_MAX_GRID_RANK]; /* the coordinates of the points, all of one size */
    DArray *values;                    /* further dimensions hold further tables */
    MMInterpolant method;
    const DArray *outside; /* the value beyond the grid, or NULL to extrapolate */
} MMGrid;

/* A new matrix with a row for each point and a column for each table. */
DArray *mm_interpolate(const MMCall *call, MMGrid grid);
