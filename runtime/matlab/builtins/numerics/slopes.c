/* The slopes at the samples that tell the cubic interpolants apart. Each takes linear time.
 * The real and imaginary parts of complex values are separate curves. */
#include <math.h>

#include "darray/lanes.h"
#include "runtime/matlab/builtins/numerics/samples.h"

/* Interval k is widths[k] wide, and its chord has the slope chords[k]. */
typedef struct Curve {
    int64_t last; /* the number of intervals, and so the index of the last sample */
    double *widths;
    double *chords; /* with room for two more on each side */
    double *slopes, *work;
} Curve;

/* At the outer end of interval `outer`, of the parabola through it and its neighbour. */
static double parabola_end(const Curve *curve, int64_t outer, int64_t inner) {
    const double *h = curve->widths, *d = curve->chords;
    return d[outer] + h[outer] * (d[outer] - d[inner]) / (h[outer] + h[inner]);
}

/* With even spacing this is Keys's cubic convolution; with three samples, one parabola. */
static void parabola_slopes(const Curve *curve) {
    const double *h = curve->widths, *d = curve->chords;
    int64_t last = curve->last;
    for (int64_t k = 1; k < last; k++)
        curve->slopes[k] = (h[k] * d[k - 1] + h[k - 1] * d[k]) / (h[k - 1] + h[k]);
    curve->slopes[0] = parabola_end(curve, 0, 1);
    curve->slopes[last] = parabola_end(curve, last - 1, last - 2);
}

static bool have_one_sign(double a, double b) {
    return (a > 0 && b > 0) || (a < 0 && b < 0);
}

static double monotone_end(const Curve *curve, int64_t outer, int64_t inner) {
    double slope = parabola_end(curve, outer, inner), chord = curve->chords[outer];
    if (!have_one_sign(slope, chord))
        return 0;
    return fabs(slope) > 3 * fabs(chord) ? 3 * chord : slope;
}

/* Fritsch and Butland's weighted harmonic mean. */
static void monotone_slopes(const Curve *curve) {
    const double *h = curve->widths, *d = curve->chords;
    int64_t last = curve->last;
    for (int64_t k = 1; k < last; k++) {
        double before = 2 * h[k] + h[k - 1], after = h[k] + 2 * h[k - 1];
        curve->slopes[k] = have_one_sign(d[k - 1], d[k])
                               ? (before + after) / (before / d[k - 1] + after / d[k])
                               : 0;
    }
    curve->slopes[0] = monotone_end(curve, 0, 1);
    curve->slopes[last] = monotone_end(curve, last - 1, last - 2);
}

static double akima_weight(double a, double b) {
    return fabs(a - b) + fabs(a + b) / 2;
}

static void akima_slopes(const Curve *curve) {
    double *d = curve->chords;
    for (int64_t k = 0; k < 2; k++) {
        d[-1 - k] = 2 * d[-k] - d[1 - k];
        d[curve->last + k] = 2 * d[curve->last + k - 1] - d[curve->last + k - 2];
    }
    for (int64_t k = 0; k <= curve->last; k++) {
        double before = akima_weight(d[k], d[k + 1]), after = akima_weight(d[k - 2], d[k - 1]);
        curve->slopes[k] =
            before + after == 0 ? 0 : (before * d[k - 1] + after * d[k]) / (before + after);
    }
}

/* own * (the outer slope) + neighbour * (the next one in) = total */
typedef struct EndCondition {
    double own, neighbour, total;
} EndCondition;

static EndCondition not_a_knot(const Curve *curve, int64_t outer, int64_t inner) {
    const double *h = curve->widths, *d = curve->chords;
    double both = h[outer] + h[inner];
    return (EndCondition){
        h[inner], both,
        ((h[outer] + 2 * both) * h[inner] * d[outer] + h[outer] * h[outer] * d[inner]) / both};
}

/* Continuous second derivatives make a tridiagonal system, which needs no pivoting. */
static void spline_slopes(const Curve *curve, EndCondition left, EndCondition right) {
    const double *h = curve->widths, *d = curve->chords;
    double *slopes = curve->slopes, *above = curve->work;
    int64_t last = curve->last;
    above[0] = left.neighbour / left.own;
    slopes[0] = left.total / left.own;
    for (int64_t k = 1; k < last; k++) {
        double pivot = 2 * (h[k - 1] + h[k]) - h[k] * above[k - 1];
        above[k] = h[k - 1] / pivot;
        slopes[k] = (3 * (h[k] * d[k - 1] + h[k - 1] * d[k]) - h[k] * slopes[k - 1]) / pivot;
    }
    slopes[last] = (right.total - right.neighbour * slopes[last - 1]) /
                   (right.own - right.neighbour * above[last - 1]);
    for (int64_t k = last - 1; k >= 0; k--)
        slopes[k] -= above[k] * slopes[k + 1];
}

static void free_slopes(const Curve *curve, MMInterpolant method) {
    int64_t last = curve->last;
    if (last == 1)
        curve->slopes[0] = curve->slopes[1] = curve->chords[0];
    else if (method == MM_PCHIP)
        monotone_slopes(curve);
    else if (method == MM_MAKIMA)
        akima_slopes(curve);
    else if (method == MM_CONVOLUTION || last == 2)
        parabola_slopes(curve);
    else
        spline_slopes(curve, not_a_knot(curve, 0, 1), not_a_knot(curve, last - 1, last - 2));
}

static Curve new_curve(const DArray *sites) {
    int64_t count = sites->numel;
    double *room = da_scratch(4 * count + 4, sizeof *room);
    Curve curve = {count - 1, room, room + 3 * count + 2, room + count, room + 2 * count};
    const double *x = sites->data;
    for (int64_t k = 0; k < curve.last; k++)
        curve.widths[k] = x[k + 1] - x[k];
    return curve;
}

DArray *mm_slopes(MMSamples samples, MMInterpolant method, const DArray *ends) {
    const DArray *values = samples.values;
    DArray *result = da_new(DA_DOUBLE, values->is_complex, values->ndims, values->dims);
    DaLanes lanes = da_lanes(values, samples.dim);
    int64_t stride = lanes.inner << values->is_complex;
    Curve curve = new_curve(samples.sites);
    for (int64_t lane = 0; lane < stride * lanes.outer; lane++) {
        int64_t slab = lane - lane % stride, first = slab * lanes.length + lane % stride;
        const double *y = (const double *)values->data + first;
        for (int64_t k = 0; k < curve.last; k++)
            curve.chords[k] = (y[(k + 1) * stride] - y[k * stride]) / curve.widths[k];
        if (ends) {
            const double *given = (const double *)ends->data + slab + lane;
            spline_slopes(&curve, (EndCondition){1, 0, given[0]},
                          (EndCondition){1, 0, given[stride]});
        } else {
            free_slopes(&curve, method);
        }
        for (int64_t k = 0; k <= curve.last; k++)
            ((double *)result->data)[first + k * stride] = curve.slopes[k];
    }
    return result;
}
