/* Limits and ticks. They depend on the data and on the nominal size of the axes, never on fonts, so
 * a program reads back the same limits that are drawn. */
#pragma once

#include <math.h>

#include "runtime/matlab/builtins/figures/model/properties.h"

typedef struct FigScale {
    double low, high; /* finite, and low < high */
    bool is_log, is_reversed;
} FigScale;

typedef struct FigTicks {
    FigNumbers major, minor;
    const char **labels; /* in TeX, one for each major tick */
    int exponent;        /* of the power of ten that the labels leave out */
} FigTicks;

FigScale fig_scale(FigNode *ruler);
FigScale fig_colour_scale(FigNode *axes);

/* 0 at the start of the axis, and 1 at its end. NaN for what a log scale cannot show. */
static inline double fig_fraction(const FigScale *scale, double value) {
    double along = (value / 2 - scale->low / 2) / (scale->high / 2 - scale->low / 2);
    if (scale->is_log)
        along =
            value > 0 ? (log(value) - log(scale->low)) / (log(scale->high) - log(scale->low)) : NAN;
    return scale->is_reversed ? 1 - along : along;
}

/* How many steps from tick to tick the ruler has room for. */
int fig_most_steps(FigNode *ruler);
/* The least of 1, 2 or 5 times a power of ten that is at least `step`. */
double fig_round_step(double step);
FigTicks fig_ticks(FigNode *ruler, const FigScale *scale, int most_steps);

bool fig_is_3d(const FigNode *axes);
double fig_points_per(const char *unit, double whole); /* `whole` is what 'normalized' divides */
FigBox fig_page(const FigNode *figure);                /* in points */
/* As fractions of the figure, from its lower left corner. */
FigBox fig_nominal_box(const FigNode *node);
