/* Interpolation as a tensor product. Along each axis a point has a stencil of at most four weighted
 * elements. For a cubic, the slopes are first appended to the values along each axis in turn, which
 * also gives the mixed derivatives. A point on the grid gets its own value, whatever its neighbours
 * hold. */
#include "runtime/matlab/builtins/numerics/grid.h"

#include <math.h>

#include "runtime/matlab/core/frame.h"

typedef struct Axis {
    const double *sites, *queries;
    int64_t length, stride; /* the stride counts doubles */
    int64_t interval;       /* of the latest point */
    int count;              /* of its stencil */
    int64_t offsets[4];
    double weights[4];
} Axis;

static inline void add_weight(Axis *axis, int64_t index, double weight) {
    axis->offsets[axis->count] = index * axis->stride;
    axis->weights[axis->count++] = weight;
}

static inline void make_stencil(Axis *axis, MMInterpolant method, double x) {
    int64_t k = axis->interval = mm_interval_of(axis->sites, axis->length, x, axis->interval);
    double left = axis->sites[k], right = axis->sites[k + 1];
    double t = (x - left) / (right - left), rest = 1 - t;
    axis->count = 0;
    if (isnan(x)) {
        add_weight(axis, 0, NAN);
    } else if (x == left || x == right) {
        add_weight(axis, k + (x == right), 1);
    } else if (method == MM_LINEAR) {
        add_weight(axis, k, rest);
        add_weight(axis, k + 1, t);
    } else if (method == MM_NEAREST) {
        add_weight(axis, k + (x >= (left + right) / 2), 1);
    } else if (method == MM_PREVIOUS) {
        add_weight(axis, k + (x >= right), x < left ? NAN : 1);
    } else if (method == MM_NEXT) {
        add_weight(axis, k + (x > left), x > right ? NAN : 1);
    } else {
        add_weight(axis, k, rest * rest * (1 + 2 * t));
        add_weight(axis, k + 1, t * t * (1 + 2 * rest));
        add_weight(axis, axis->length + k, (x - left) * rest * rest);
        add_weight(axis, axis->length + k + 1, (x - right) * t * t);
    }
}

/* Exact where all the elements are equal, since the weights of the values add up to 1. */
static inline double blend(const Axis *axis, const double *parts) {
    if (axis->count < 2)
        return axis->weights[0] * parts[0];
    double rise = parts[1] - parts[0];
    double sum = isfinite(rise) ? parts[0] + axis->weights[1] * rise
                                : axis->weights[0] * parts[0] + axis->weights[1] * parts[1];
    for (int k = 2; k < axis->count; k++)
        sum += axis->weights[k] * parts[k];
    return sum;
}

static double weighted_sum(const Axis *axes, int dim, const double *table) {
    const Axis *axis = &axes[dim];
    double parts[4] = {0};
    for (int k = 0; k < axis->count; k++)
        parts[k] = dim == 0 ? table[axis->offsets[k]]
                            : weighted_sum(axes, dim - 1, table + axis->offsets[k]);
    return blend(axis, parts);
}

static bool is_evenly_spaced(const DArray *sites) {
    const double *x = sites->data;
    int64_t last = sites->numel - 1;
    double step = (x[last] - x[0]) / (double)last;
    for (int64_t k = 0; k < last; k++)
        if (fabs(x[k + 1] - x[k] - step) > 1e-4 * step)
            return false;
    return true;
}

static void prepare(const MMCall *call, MMGrid *grid) {
    for (int dim = 0; dim < grid->rank; dim++) {
        MMSamples sorted = mm_sort_samples(call, (MMSamples){grid->axes[dim], grid->values, dim});
        grid->axes[dim] = sorted.sites;
        grid->values = sorted.values;
        if (grid->method == MM_CONVOLUTION && !is_evenly_spaced(sorted.sites)) {
            mm_warn("MATLAB:griddedInterpolant:CubicUniformOnlyWarnId",
                    "%s: 'cubic' needs even spacing, so 'spline' is used", call->function->name);
            grid->method = MM_SPLINE;
        }
    }
    for (int dim = 0; dim < grid->rank && grid->method >= MM_CONVOLUTION; dim++) {
        MMSamples samples = {grid->axes[dim], grid->values, dim};
        grid->values =
            da_concat(dim, 2, (DArray *[]){grid->values, mm_slopes(samples, grid->method, NULL)});
    }
    if (grid->outside && grid->outside->is_complex)
        grid->values = da_to_complex(grid->values);
}

/* Returns whether the point lies beyond the grid. */
static bool place_point(const MMGrid *grid, Axis *axes, int64_t point) {
    bool is_beyond = false;
    for (Axis *axis = axes; axis < axes + grid->rank; axis++) {
        double x = axis->queries[point];
        is_beyond |= x < axis->sites[0] || x > axis->sites[axis->length - 1];
        make_stencil(axis, grid->method, x);
    }
    return is_beyond;
}

DArray *mm_interpolate(const MMCall *call, MMGrid grid) {
    prepare(call, &grid);
    int parts = 1 + grid.values->is_complex;
    Axis axes[MM_MAX_GRID_RANK];
    int64_t table_size = parts, points = grid.queries[0]->numel, dim = 0;
    do {
        axes[dim] = (Axis){.sites = grid.axes[dim]->data,
                           .queries = grid.queries[dim]->data,
                           .length = grid.axes[dim]->numel,
                           .stride = table_size};
        table_size *= da_dim(grid.values, dim);
    } while (++dim < grid.rank);
    int64_t tables = grid.values->numel * parts / table_size;
    DArray *result = da_new(DA_DOUBLE, parts == 2, 2, (int64_t[]){points, tables});
    const double *values = grid.values->data;
    double *out = result->data, fill[2] = {0};
    if (grid.outside) {
        fill[0] = da_real_at(grid.outside, 0);
        fill[1] = da_imag_at(grid.outside, 0);
    }
    for (int64_t point = 0; point < points; point++) {
        bool is_filled = place_point(&grid, axes, point) && grid.outside;
        for (int64_t table = 0; table < tables; table++)
            for (int part = 0; part < parts; part++)
                out[(table * points + point) * parts + part] =
                    is_filled
                        ? fill[part]
                        : weighted_sum(axes, grid.rank - 1, values + table * table_size + part);
    }
    return da_narrow(result);
}
