/* trapz and cumtrapz. All the lanes of a slab advance together, so memory is read in order. */
#include "darray/lanes.h"
#include "runtime/matlab/builtins/numerics/formula.h"

/* The widths of the intervals: constant, or the differences of `sites`. */
typedef struct Spacing {
    double constant;
    const double *sites;
    int64_t step;
} Spacing;

static double width_before(Spacing spacing, int64_t k) {
    return spacing.sites ? spacing.sites[k * spacing.step] - spacing.sites[(k - 1) * spacing.step]
                         : spacing.constant;
}

/* One real lane, whose sum can stay in a register. */
static void integrate_lane(double *sums, const double *y, int64_t length, Spacing spacing,
                           int64_t advance) {
    double sum = 0;
    for (int64_t k = 1; k < length; k++)
        sums[k * advance] = sum += width_before(spacing, k) * (y[k - 1] + y[k]) / 2;
}

static DArray *integrate(const DArray *values, int dim, Spacing spacing, bool is_running) {
    DaLanes lanes = da_lanes(values, dim);
    DaShape shape = da_shape_along(values, dim, is_running ? lanes.length : 1);
    DArray *result = da_zeros(DA_DOUBLE, values->is_complex, shape.ndims, shape.dims);
    int64_t parts = lanes.inner << values->is_complex, advance = is_running ? parts : 0;
    for (int64_t slab = 0; slab < lanes.outer && lanes.length > 1; slab++) {
        const double *y = (const double *)values->data + slab * lanes.length * parts;
        double *sums = (double *)result->data + slab * (is_running ? lanes.length : 1) * parts;
        if (parts == 1)
            integrate_lane(sums, y, lanes.length, spacing, advance);
        for (int64_t k = 1; k < lanes.length && parts != 1; k++, y += parts, sums += advance) {
            double width = width_before(spacing, k);
            for (int64_t i = 0; i < parts; i++)
                sums[i + advance] = sums[i] + width * (y[i] + y[i + parts]) / 2;
        }
    }
    return da_narrow(result);
}

/* Along a path in the complex plane, the parts of the sites are integrated over in turn. */
static DArray *integrate_over(DArray *sites, const DArray *values, int dim, bool is_running) {
    const double *x = sites->data;
    DArray *parts[2] = {NULL, NULL};
    for (int k = 0; k <= sites->is_complex; k++) {
        Spacing spacing = sites->numel == 1
                              ? (Spacing){.constant = x[k]}
                              : (Spacing){.sites = x + k, .step = 1 + sites->is_complex};
        parts[k] = integrate(values, dim, spacing, is_running);
    }
    if (!sites->is_complex)
        return parts[0];
    return da_binary(DA_PLUS, parts[0],
                     da_binary(DA_TIMES, parts[1], da_complex(0, 1), DA_SPARE_NONE), DA_SPARE_NONE);
}

void mm_trapz(const MMCall *call) {
    bool is_running = call->function->variant;
    /* Of two arguments, a scalar is the dimension if it comes last, and the spacing if first. */
    bool has_sites =
        call->nargin == 3 ||
        (call->nargin == 2 && (call->args[1]->numel != 1 || call->args[0]->numel == 1));
    DArray *values = da_cast(mm_arg_plain(call, has_sites), DA_DOUBLE);
    DArray *sites = has_sites ? da_cast(mm_arg_plain(call, 0), DA_DOUBLE) : da_scalar(1);
    bool has_dim = call->nargin > 1 + has_sites;
    if (!has_dim && !is_running && values->ndims == 2 && values->rows + values->cols == 0)
        values = da_column(values);
    int dim = has_dim ? mm_arg_dim(call, 1 + has_sites) : mm_default_dim(values);
    if (sites->numel != 1 &&
        (sites->numel != da_dim(values, dim) || (sites->numel > 0 && !da_is_vector(sites))))
        mm_fail(call, "MATLAB:trapz:LengthXmismatchY",
                "the points must be a spacing, or a vector as long as dimension %d of the values",
                dim + 1);
    call->out[0] = da_cast(integrate_over(sites, values, dim, is_running),
                           mm_result_class(call, 1 + has_sites));
}
