/* Piecewise polynomials, as the struct of mkpp: making cubic ones, and evaluating any.
 * The coefficients have a row for each component of each piece, and the highest power first. */
#include "darray/lanes.h"
#include "runtime/matlab/builtins/numerics/formula.h"
#include "runtime/matlab/builtins/numerics/samples.h"

static DArray *hermite_coefficients(MMSamples samples, const DArray *slopes) {
    int64_t pieces = samples.sites->numel - 1, components = samples.values->numel / (pieces + 1);
    int64_t parts = components << slopes->is_complex, column = parts * pieces;
    DArray *result = da_new(DA_DOUBLE, slopes->is_complex, 2, (int64_t[]){components * pieces, 4});
    const double *x = samples.sites->data, *y = samples.values->data, *s = slopes->data;
    double *c = result->data;
    for (int64_t i = 0; i < column; i++) {
        double width = x[i / parts + 1] - x[i / parts], chord = (y[i + parts] - y[i]) / width;
        c[i] = (s[i] - 2 * chord + s[i + parts]) / (width * width);
        c[i + column] = (3 * chord - 2 * s[i] - s[i + parts]) / width;
        c[i + 2 * column] = s[i];
        c[i + 3 * column] = y[i];
    }
    return result;
}

DArray *mm_cubic_pieces(MMSamples samples, MMInterpolant method, const DArray *ends) {
    int64_t count = samples.sites->numel;
    DArray *coefficients = hermite_coefficients(samples, mm_slopes(samples, method, ends));
    DArray *breaks = da_reshape(samples.sites, 2, (int64_t[]){1, count});
    if (method == MM_SPLINE && !ends && count < 4) { /* one line or parabola */
        coefficients = da_slice(coefficients, 0, 0, 1, coefficients->rows / (count - 1));
        coefficients = da_slice(coefficients, 1, 4 - count, 1, count);
        breaks = da_slice(breaks, 1, 0, count - 1, 2);
    }
    DArray *dim = da_new_matrix(DA_DOUBLE, 1, samples.dim);
    for (int k = 0; k < samples.dim; k++)
        da_set_real_at(dim, k, (double)samples.values->dims[k]);
    DArray *pp = da_new_struct(0, NULL, 2, (int64_t[]){1, 1});
    da_set_field(pp, "form", da_text("pp"));
    da_set_field(pp, "breaks", breaks);
    da_set_field(pp, "coefs", da_narrow(coefficients));
    da_set_field(pp, "pieces", da_scalar((double)(breaks->numel - 1)));
    da_set_field(pp, "order", da_scalar((double)coefficients->cols));
    da_set_field(pp, "dim", dim);
    return pp;
}

static DArray *numeric_field(const MMCall *call, const DArray *pp, const char *name) {
    DArray *field = pp->cls == DA_STRUCT && pp->numel == 1 ? da_get_field(pp, name) : NULL;
    if (!field || !da_is_numeric(field) || field->numel == 0)
        mm_fail(call, "MATLAB:unmkpp:InputArrayNotPP",
                "a piecewise polynomial must be a struct with numbers in its field '%s'", name);
    return da_cast(field, DA_DOUBLE);
}

/* The dimensions of one value, and then those of the points. */
static DaShape values_shape(const MMCall *call, const DArray *dim, const DArray *points) {
    if (dim->numel == 1 && da_real_at(dim, 0) == 1)
        return da_shape(points);
    if (dim->numel + points->ndims > DA_MAX_DIMS || da_any_nan(dim) ||
        da_any_outside(dim, 1, INT32_MAX))
        mm_fail(call, "MATLAB:unmkpp:InputArrayNotPP", "the field 'dim' is not a usable size");
    DaShape shape = {0};
    for (int k = 0; k < dim->numel; k++)
        shape.dims[shape.ndims++] = (int64_t)da_real_at(dim, k);
    for (int k = points->ndims == 2 && points->rows == 1; k < points->ndims; k++)
        shape.dims[shape.ndims++] = points->dims[k];
    return shape;
}

static DArray *evaluate(const MMCall *call, const DArray *pp, int points_index) {
    const DArray *breaks = numeric_field(call, pp, "breaks");
    const DArray *coefficients = numeric_field(call, pp, "coefs");
    const DArray *points = da_cast(mm_arg_real_array(call, points_index), DA_DOUBLE);
    DaShape shape = values_shape(call, numeric_field(call, pp, "dim"), points);
    DArray *result = da_new(DA_DOUBLE, coefficients->is_complex, shape.ndims, shape.dims);
    int64_t components = points->numel > 0 ? result->numel / points->numel : 0, piece = 0;
    if (breaks->is_complex ||
        (components > 0 && coefficients->rows != components * (breaks->numel - 1)))
        mm_fail(call, "MATLAB:mkpp:PPNumberMismatchCoeffs",
                "the breaks do not match the coefficients");
    int64_t parts = components << result->is_complex, column = parts * (breaks->numel - 1);
    const double *x = points->data, *starts = breaks->data;
    double *out = result->data;
    for (int64_t i = 0; i < points->numel; i++) {
        piece = mm_interval_of(starts, breaks->numel, x[i], piece);
        for (int64_t part = 0; part < parts; part++) {
            const double *c = (const double *)coefficients->data + piece * parts + part;
            double sum = isnan(x[i]) ? NAN : c[0];
            for (int64_t k = 1; k < coefficients->cols; k++)
                sum = sum * (x[i] - starts[piece]) + c[k * column];
            *out++ = sum;
        }
    }
    return da_cast(da_narrow(result), mm_result_class(call, call->nargin));
}

void mm_ppval(const MMCall *call) {
    int pp_index = call->args[1]->cls == DA_STRUCT; /* fzero and its like pass the point first */
    call->out[0] = evaluate(call, call->args[pp_index], 1 - pp_index);
}

void mm_piecewise_cubic(const MMCall *call) {
    MMInterpolant method = mm_interpolant_named(call, call->function->name);
    DArray *sites = da_cast(mm_arg_float(call, 0), DA_DOUBLE), *ends = NULL;
    DArray *values = da_cast(mm_arg_float(call, 1), DA_DOUBLE);
    if (da_is_vector(values))
        values = da_reshape(values, 2, (int64_t[]){1, values->numel});
    int dim = values->ndims - 1;
    if (method == MM_SPLINE && values->dims[dim] == sites->numel + 2) {
        bool is_complex = values->is_complex;
        ends = da_slice(values, dim, 0, sites->numel + 1, 2);
        values = da_slice(values, dim, 1, 1, sites->numel);
        ends = is_complex ? da_to_complex(ends) : ends;
        values = is_complex ? da_to_complex(values) : values;
    }
    if (!da_is_vector(sites) || da_dim(values, dim) != sites->numel)
        mm_fail(call, "MATLAB:chckxy:NumSitesMismatchValues",
                "the sites must be a vector with one value for each, not %s for %s",
                da_shape_text(sites), da_shape_text(call->args[1]));
    MMSamples samples = mm_drop_missing_samples(call, (MMSamples){sites, values, dim});
    DArray *pp = mm_cubic_pieces(mm_sort_samples(call, samples), method, ends);
    call->out[0] = call->nargin > 2 ? evaluate(call, pp, 2) : pp;
}
