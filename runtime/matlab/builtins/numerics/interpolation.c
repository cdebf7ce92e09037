/* The arguments of interp1, interp2, interp3 and interpn, and the shapes of their results. */
#include "darray/lanes.h"
#include "runtime/matlab/builtins/numerics/formula.h"
#include "runtime/matlab/builtins/numerics/grid.h"

static DArray *arg_coordinates(const MMCall *call, int index) {
    return da_cast(mm_arg_real_array(call, index), DA_DOUBLE);
}

static DArray *counting(double step, int64_t last) {
    return da_range(da_scalar(1), da_scalar(step), da_scalar((double)last));
}

/* Reads the method and the value beyond the grid. Returns the number of arguments before them. */
static int read_method(const MMCall *call, MMGrid *grid) {
    int count = 1;
    while (count < call->nargin && !da_is_text(call->args[count]))
        count++;
    grid->method = MM_LINEAR;
    if (count > 3 && grid->rank == 1 && mm_arg_is_blank(call, 3))
        count = 3;
    else if (count < call->nargin)
        grid->method = mm_interpolant_named(call, mm_arg_text(call, count));
    grid->outside = grid->method > MM_CONVOLUTION ? NULL : da_scalar(NAN);
    if (call->nargin > count + 2)
        mm_fail(call, "MATLAB:maxrhs", "only one argument may follow the method");
    if (mm_arg_is(call, count + 1, "extrap"))
        grid->outside = NULL;
    else if (call->nargin == count + 2 && !(grid->rank == 1 && mm_arg_is(call, count + 1, "pp")))
        grid->outside = da_cast(mm_arg_plain(call, count + 1), DA_DOUBLE);
    if (grid->outside && grid->outside->numel != 1)
        mm_fail(call, "MATLAB:interp1:InvalidExtrap",
                "the value beyond the samples must be one number");
    return count;
}

static MMSamples read_table(const MMCall *call, bool has_sites, MMInterpolant method) {
    DArray *values = da_cast(mm_arg_float(call, has_sites), DA_DOUBLE);
    if (da_is_vector(values))
        values = da_column(values);
    DArray *sites = has_sites ? arg_coordinates(call, 0) : counting(1, values->rows);
    if (!da_is_vector(sites) || sites->numel != values->rows)
        mm_fail(call, "MATLAB:interp1:YVectorInvalidNumRows",
                "the sample points must be a vector with one value or row for each, not %s for %s",
                da_shape_text(sites), da_shape_text(call->args[has_sites]));
    MMSamples samples = {sites, values, 0};
    return method > MM_CONVOLUTION ? mm_drop_missing_samples(call, samples) : samples;
}

/* interp1(x, v, method, 'pp') */
static DArray *table_as_pieces(const MMCall *call, MMInterpolant method) {
    if (method <= MM_CONVOLUTION || call->args[1]->ndims > 2)
        mm_unsupported(call, "'pp' with other than 'spline', 'pchip' or 'makima' of a matrix");
    MMSamples samples = mm_sort_samples(call, read_table(call, true, method));
    return mm_cubic_pieces((MMSamples){samples.sites, da_transpose(samples.values, false), 1},
                           method, NULL);
}

void mm_interp1(const MMCall *call) {
    MMGrid grid = {.rank = 1};
    int count = read_method(call, &grid);
    bool wants_pieces = mm_arg_is(call, count + 1, "pp");
    if (count < 2 || count > 3 - wants_pieces)
        mm_fail(call, "MATLAB:interp1:nargin", "give the samples, then the points, then a method");
    if (wants_pieces) {
        call->out[0] = table_as_pieces(call, grid.method);
        return;
    }
    MMSamples samples = read_table(call, count == 3, grid.method);
    const DArray *points = grid.queries[0] = arg_coordinates(call, count - 1);
    grid.axes[0] = samples.sites;
    grid.values = samples.values;
    DaShape shape = da_shape(points);
    if (samples.values->cols != 1) {
        if (da_is_vector(points))
            shape = (DaShape){1, {points->numel}};
        if (shape.ndims + samples.values->ndims - 1 > DA_MAX_DIMS)
            mm_fail(call, "Isthmus:tooManyDimensions", "the result has too many dimensions");
        for (int k = 1; k < samples.values->ndims; k++)
            shape.dims[shape.ndims++] = samples.values->dims[k];
    }
    DArray *result = da_reshape(mm_interpolate(call, grid), shape.ndims, shape.dims);
    call->out[0] = da_cast(result, mm_result_class(call, count));
}

/* Which of a list of coordinates runs along `dim`: meshgrid exchanges the first two. */
static int coordinate_of(const MMCall *call, int dim) {
    return call->function->variant != 0 && dim < 2 ? 1 - dim : dim;
}

/* From a vector, or from a full grid, which must vary only along `dim`. */
static DArray *read_axis(const MMCall *call, const DArray *values, int dim) {
    int index = coordinate_of(call, dim);
    DArray *given = arg_coordinates(call, index);
    DaLanes lanes = da_lanes(values, dim);
    if (da_is_vector(given) && given->numel == lanes.length)
        return given;
    if (!da_same_shape(given, values) || given->numel == 0)
        mm_fail(call, "MATLAB:griddedInterpolant:CompVecValueMismatchErrId",
                "argument %d is %s, which does not match values of size %s", index + 1,
                da_shape_text(given), da_shape_text(values));
    DArray *axis = da_slice(da_column(given), 0, 0, lanes.inner, lanes.length);
    const double *full = given->data, *sites = axis->data;
    double slack = 1e-10 * fabs(sites[lanes.length - 1] - sites[0]);
    bool is_grid = true;
    for (int64_t slab = 0; slab < lanes.outer; slab++)
        for (int64_t k = 0; k < lanes.length; k++)
            for (int64_t i = 0; i < lanes.inner; i++)
                is_grid &= fabs(*full++ - sites[k]) <= slack;
    if (!is_grid)
        mm_fail(call, "MATLAB:griddedInterpolant:NdgridNotMeshgrid2DErrId",
                "argument %d is not a grid as %s makes it", index + 1,
                call->function->variant ? "meshgrid" : "ndgrid");
    return axis;
}

static void span_grid(MMGrid *grid) {
    for (int dim = 0; dim < grid->rank; dim++) {
        DaShape shape = da_shape_along(da_scalar(0), dim, grid->queries[dim]->numel);
        grid->queries[dim] = da_reshape(grid->queries[dim], shape.ndims, shape.dims);
    }
}

/* Arrays of one size list points; vectors that lie in different directions span a grid. */
static void read_queries(const MMCall *call, MMGrid *grid, int first) {
    bool are_vectors = true, are_rows = true, are_columns = true, are_alike = true;
    for (int dim = 0; dim < grid->rank; dim++) {
        const DArray *query = grid->queries[dim] =
            arg_coordinates(call, first + coordinate_of(call, dim));
        are_vectors &= da_is_vector(query);
        are_rows &= query->cols != 1;
        are_columns &= query->rows != 1;
        are_alike &= da_same_shape(query, grid->queries[0]);
    }
    if (are_vectors && !are_alike && !are_rows && !are_columns)
        span_grid(grid);
}

/* interp2(V, k) halves every interval k times. */
static void refine(const MMCall *call, MMGrid *grid, int count) {
    int64_t halvings = count > 1 ? mm_arg_integer(call, 1) : 1;
    if (halvings < 0 || halvings > 40)
        mm_fail(call, "MATLAB:interp2:ntimesInvalid", "the refinement must be from 0 to 40");
    for (int dim = 0; dim < grid->rank; dim++)
        grid->queries[dim] = counting(ldexp(1, (int)-halvings), grid->axes[dim]->numel);
    span_grid(grid);
}

static int rank_of(const DArray *values) {
    return da_is_vector(values) ? 1 : values->ndims;
}

/* The values come first, or in the middle. Returns their index. */
static int find_values(const MMCall *call, MMGrid *grid, int count) {
    int first_rank = grid->rank ? grid->rank : rank_of(call->args[0]);
    int index = count <= 2 || count == first_rank + 1 ? 0 : count / 2;
    int rank = index == 0 ? first_rank : index;
    if (index > 0 && (count % 2 == 0 || (grid->rank && rank != grid->rank)))
        mm_fail(call, "MATLAB:interp2:nargin", "the number of arguments fits no form of the call");
    if (rank > MM_MAX_GRID_RANK || rank_of(call->args[index]) != rank)
        mm_fail(call, "MATLAB:griddedInterpolant:DegenerateGridErrId",
                "values of size %s do not make a grid of %d dimensions",
                da_shape_text(call->args[index]), rank);
    grid->rank = rank;
    return index;
}

void mm_interpn(const MMCall *call) {
    MMGrid grid = {.rank = call->function->variant};
    int count = read_method(call, &grid), index = find_values(call, &grid, count);
    if (grid.rank > 1 && (grid.method == MM_PCHIP || grid.method == MM_MAKIMA))
        mm_unsupported(call, "'pchip' or 'makima' in several dimensions");
    grid.values = da_cast(mm_arg_float(call, index), DA_DOUBLE);
    if (grid.rank == 1)
        grid.values = da_column(grid.values);
    for (int dim = 0; dim < grid.rank; dim++)
        grid.axes[dim] =
            index ? read_axis(call, grid.values, dim) : counting(1, da_dim(grid.values, dim));
    if (count == 1 || (count == 2 && call->args[1]->numel == 1))
        refine(call, &grid, count);
    else if (count == index + 1 + grid.rank)
        read_queries(call, &grid, index + 1);
    else
        mm_fail(call, "MATLAB:interp2:nargin", "give one array of points for each dimension");
    DaShape shape = mm_expand_together(call, grid.rank, grid.queries);
    DArray *result = da_reshape(mm_interpolate(call, grid), shape.ndims, shape.dims);
    call->out[0] = da_cast(result, mm_result_class(call, count));
}
