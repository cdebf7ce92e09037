/* The shapes of plots in the units of their data, for both limits and drawing.
 *
 * M code may change XData and YData one at a time, so sizes are checked again here. A plot whose
 * sizes disagree gets a notice and has no shape. Results live in scratch memory. */
#pragma once

#include "runtime/matlab/builtins/figures/model/properties.h"

typedef struct FigSeries {
    const double *at[3]; /* x, y and z; z is NULL in the plane. NaN leaves a gap. */
    int64_t count;
} FigSeries;

FigSeries fig_series(const FigNode *plot); /* its data points */
/* What is drawn through them: steps, stems, arrows, or the border of an area or a rectangle. */
FigSeries fig_outline(const FigNode *plot);
FigSeries fig_error_bars(const FigNode *plot, FigPart dim); /* two ends and a gap for each */
bool fig_has_rgb_rows(const FigNode *plot);                 /* in the CData of a scatter or bars */

typedef struct FigBar {
    double left, right, base, top;
} FigBar;

typedef struct FigBars {
    FigBar *at;
    int64_t count;
    double pitch, offset; /* from group to group, and from the middle of a group */
    bool is_horizontal;
} FigBars;

FigBars fig_bars(const FigNode *plot); /* also of a histogram */

typedef struct FigFaces {
    FigSeries corners; /* face after face */
    int64_t count, corners_each;
    /* At most one of these has any: for all faces, for each face, or for each corner. */
    FigNumbers values, rgb_rows;
} FigFaces;

FigFaces fig_faces(const FigNode *patch);

typedef struct FigGrid {
    FigNumbers x, y, z; /* x and y are vectors, or of the size of z */
} FigGrid;

FigGrid fig_grid(const FigNode *plot);
FigGrid fig_grid_of(FigNumbers x, FigNumbers y, FigNumbers z); /* empty if they disagree */
FigNumbers fig_image_edges(const FigNode *image, int dim);     /* one more than it has pixels */
FigNumbers fig_counting(int64_t count);                        /* 1 to count */

static inline double fig_grid_x(const FigGrid *grid, int64_t row, int64_t col) {
    return grid->x.at[grid->x.count == grid->z.count ? col * grid->z.rows + row : col];
}

static inline double fig_grid_y(const FigGrid *grid, int64_t row, int64_t col) {
    return grid->y.at[grid->y.count == grid->z.count ? col * grid->z.rows + row : row];
}

/* Round levels within the data if `count` is 0, else so many evenly spaced ones. Filled contours
 * also get the least value, so that the lowest band has a colour. */
FigNumbers fig_choose_levels(FigNumbers z, int64_t count, bool is_filled);
FigNumbers fig_levels(const FigNode *contour);
/* The lines at one level, each followed by a gap. With `encloses`, they run on along the border
 * and around NaN, to enclose all that is at or above the level. */
FigSeries fig_contour_lines(const FigGrid *grid, double level, bool encloses);
DArray *fig_contour_matrix(const FigGrid *grid, FigNumbers levels);
