/* Arrays that repeat another: tiles, repeated elements and grids, of any class. They grow one
 * dimension at a time, by copying contiguous blocks. */
#include <math.h>

#include "darray/lanes.h"
#include "runtime/matlab/builtins/builtin.h"

/* Writes `times` copies of a block of elements. */
static void repeat_block(DArray *to, int64_t place, const DArray *from, int64_t start,
                         int64_t block, int64_t times) {
    if (block == 1 && from->cls == DA_DOUBLE && !from->is_complex) {
        double number = ((const double *)from->data)[start], *copies = (double *)to->data + place;
        for (int64_t k = 0; k < times; k++)
            copies[k] = number;
        return;
    }
    int64_t total = block * times;
    if (total > 0)
        da_copy_elements(to, place, from, start, block);
    for (int64_t done = block; done < total; done *= 2)
        da_copy_elements(to, place + done, to, place, done < total - done ? done : total - done);
}

static DArray *new_stretched(const MMCall *call, const DArray *value, int dim, double length) {
    if (value->cls == DA_HANDLE)
        mm_fail(call, "MATLAB:nonScalarArray", "there are no arrays of class %s; use a cell array",
                da_class_of(value));
    DaShape shape = da_shape_along(value, dim, (int64_t)fmin(length, 0x1p62));
    return da_new_shaped(value, &shape);
}

static DArray *tile_along(const MMCall *call, DArray *value, int dim, int64_t times) {
    if (times == 1)
        return value;
    DaLanes lanes = da_lanes(value, dim);
    DArray *result = new_stretched(call, value, dim, (double)lanes.length * (double)times);
    if (result->numel == 0)
        return result;
    int64_t block = lanes.inner * lanes.length;
    for (int64_t slab = 0; slab < lanes.outer; slab++)
        repeat_block(result, slab * block * times, value, slab * block, block, times);
    return result;
}

static DArray *tile(const MMCall *call, DArray *value, const DaShape *times) {
    /* Emptying first spares the work on the other dimensions. */
    for (int dim = 0; dim < times->ndims; dim++)
        if (times->dims[dim] == 0)
            value = tile_along(call, value, dim, 0);
    for (int dim = 0; dim < times->ndims; dim++)
        if (times->dims[dim] != 0)
            value = tile_along(call, value, dim, times->dims[dim]);
    return value;
}

void mm_repmat(const MMCall *call) {
    DaShape times = mm_arg_shape(call, 1, call->nargin);
    call->out[0] = tile(call, call->args[0], &times);
}

/* Repeats each slice along `dim` as often as argument `index` says: one count, or one for each. */
static DArray *repeat_slices(const MMCall *call, DArray *value, int dim, int index) {
    DaLanes lanes = da_lanes(value, dim);
    const DArray *given = da_cast(mm_arg_plain(call, index), DA_DOUBLE);
    if (given->is_complex || (given->numel != 1 && given->numel != lanes.length))
        mm_fail(call, "MATLAB:repelem:invalidReplications",
                "argument %d must be one count, or one for each element along its dimension",
                index + 1);
    const double *counts = given->data;
    int64_t stride = given->numel != 1;
    double length = 0;
    for (int64_t k = 0; k < given->numel; k++) {
        if (counts[k] < 0 || counts[k] != floor(counts[k]) || isinf(counts[k]))
            mm_fail(call, "MATLAB:repelem:invalidReplications",
                    "the counts must be whole numbers that are not negative");
        length += counts[k];
    }
    if (!stride && counts[0] == 1)
        return value;
    DArray *result =
        new_stretched(call, value, dim, stride ? length : length * (double)lanes.length);
    for (int64_t place = 0, slice = 0; place < result->numel;)
        for (int64_t k = 0; k < lanes.length; k++, slice++) {
            int64_t times = (int64_t)counts[k * stride];
            repeat_block(result, place, value, slice * lanes.inner, lanes.inner, times);
            place += lanes.inner * times;
        }
    return result;
}

void mm_repelem(const MMCall *call) {
    DArray *value = call->args[0];
    if (call->nargin == 2) {
        if (!da_is_vector(value))
            mm_fail(call, "MATLAB:repelem:twoInputNonVector",
                    "with one count, the first argument must be a vector");
        value = repeat_slices(call, value, value->rows == 1 ? 1 : 0, 1);
    } else {
        for (int index = 1; index < call->nargin; index++)
            value = repeat_slices(call, value, index - 1, index);
    }
    call->out[0] = value;
}

/* Output k varies along dimension k, unless the first two are swapped. */
static void make_grids(const MMCall *call, int count, bool swapped) {
    if (call->nargout > count)
        mm_fail(call, "MATLAB:TooManyOutputs", "there are more outputs than coordinates");
    if (count > DA_MAX_DIMS)
        mm_fail(call, "Isthmus:tooManyDimensions", "a grid can have at most %d dimensions",
                DA_MAX_DIMS);
    DaShape grid = {count, {0}};
    for (int k = 0; k < count; k++)
        grid.dims[swapped && k < 2 ? 1 - k : k] = call->args[call->nargin > 1 ? k : 0]->numel;
    for (int k = 0; k == 0 || k < call->nargout; k++) {
        int dim = swapped && k < 2 ? 1 - k : k;
        DArray *axis = call->args[call->nargin > 1 ? k : 0];
        DaShape line = {dim < 2 ? 2 : dim + 1, {0}}, times = grid;
        for (int other = 0; other < line.ndims; other++)
            line.dims[other] = other == dim ? axis->numel : 1;
        times.dims[dim] = 1;
        call->out[k] = tile(call, da_reshape(axis, line.ndims, line.dims), &times);
    }
}

void mm_meshgrid(const MMCall *call) {
    int implied = call->nargout > 2 ? 3 : 2;
    make_grids(call, call->nargin > 1 ? call->nargin : implied, true);
}

void mm_ndgrid(const MMCall *call) {
    int implied = call->nargout > 1 ? call->nargout : 1;
    make_grids(call, call->nargin > 1 ? call->nargin : implied, false);
}
