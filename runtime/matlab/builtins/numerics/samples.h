/* Samples along one axis: putting them in order, finding a point among them, and the slopes that
 * make a piecewise cubic of them. Every cubic method is a Hermite cubic with slopes of its own. */
#pragma once

#include "runtime/matlab/builtins/builtin.h"

typedef enum MMInterpolant {
    MM_NEAREST,
    MM_PREVIOUS,
    MM_NEXT,
    MM_LINEAR,
    MM_CONVOLUTION, /* the first cubic; it needs even spacing */
    MM_PCHIP,
    MM_MAKIMA,
    MM_SPLINE,
} MMInterpolant;

/* By its name, or the beginning of it. */
MMInterpolant mm_interpolant_named(const MMCall *call, const char *name);

/* Both arrays are double. `sites` is a vector, as long as dimension `dim` of `values`. */
typedef struct MMSamples {
    DArray *sites, *values;
    int dim;
} MMSamples;

/* Leaves out, with a warning, the sites where some value is NaN. */
MMSamples mm_drop_missing_samples(const MMCall *call, MMSamples samples);
/* With rising sites. An error unless they are real, finite, distinct and at least two. */
MMSamples mm_sort_samples(const MMCall *call, MMSamples samples);
/* Shaped like the values. `ends` is NULL, or like them but 2 long: a spline's outer slopes. */
DArray *mm_slopes(MMSamples samples, MMInterpolant method, const DArray *ends);

/* The interval of `count` rising sites that holds x, or the nearer outer one. `guess` is any
 * interval, and is tried first. */
static inline int64_t mm_interval_of(const double *sites, int64_t count, double x, int64_t guess) {
    if (sites[guess] <= x && x < sites[guess + 1])
        return guess;
    int64_t low = 0;
    for (int64_t span = count - 1; span > 1; span -= span / 2)
        low += sites[low + span / 2] <= x ? span / 2 : 0;
    return low;
}

/* spline(sites, values) and its like, as the struct of mkpp, for sorted samples along the last
 * dimension. */
DArray *mm_cubic_pieces(MMSamples samples, MMInterpolant method, const DArray *ends);
