/* Reading with parentheses. Several subscripts give one dimension each. A single one gives its own
 * shape, except that a vector indexed by a vector keeps its orientation. */
#include "darray/index.h"

#include <inttypes.h>
#include <string.h>

#include "darray/error.h"
#include "darray/selection.h"
#include "darray/sparse/hooks.h"
#include "darray/storage.h"

void da_fail_bounds(int position, int count, int64_t extent) {
    if (count == 1)
        da_fail("MATLAB:badsubscript",
                "Index exceeds the number of array elements. Index must not exceed %" PRId64 ".",
                extent);
    da_fail("MATLAB:badsubscript",
            "Index in position %d exceeds array bounds. Index must not exceed %" PRId64 ".",
            position + 1, extent);
}

/* A mask has the shape that find() would give. */
static void subscript_shape(DaShape *shape, const DArray *subscript, int64_t count) {
    if (!subscript) {
        da_vector_shape(shape, 1, count);
    } else if (!da_is_mask(subscript)) {
        shape->ndims = subscript->ndims;
        memcpy(shape->dims, subscript->dims, (size_t)shape->ndims * sizeof(int64_t));
    } else if (subscript->ndims == 2 && subscript->rows == subscript->cols &&
               subscript->rows <= 1) {
        shape->ndims = 2;
        shape->dims[0] = shape->dims[1] = count;
    } else {
        int dim = da_vector_dim(subscript->ndims, subscript->dims);
        da_vector_shape(shape, dim < 0 ? 0 : dim, count);
    }
}

void da_linear_shape(DaShape *shape, const DArray *array, const DArray *subscript,
                     const DaSelection *selection) {
    if (selection->is_colon) {
        da_vector_shape(shape, 0, selection->count);
        return;
    }
    subscript_shape(shape, subscript, selection->count);
    int dim = da_vector_dim(array->ndims, array->dims);
    if (dim >= 0 && da_vector_dim(shape->ndims, shape->dims) >= 0)
        da_vector_shape(shape, dim, selection->count);
}

static DArray *element_at(DArray *array, int64_t offset) {
    if (array->cls == DA_DOUBLE) {
        const double *parts = array->data;
        return array->is_complex ? da_complex(parts[2 * offset], parts[2 * offset + 1])
                                 : da_scalar(parts[offset]);
    }
    if (da_is_solitary(array) && array->numel == 1)
        return da_hold(array);
    return da_narrow(da_view(array, offset, 2, (int64_t[]){1, 1}));
}

static DArray *read_selection(DArray *array, int count, const DaSubscript *subscripts,
                              bool may_share) {
    int64_t extents[DA_MAX_DIMS];
    DaSelection selections[DA_MAX_DIMS];
    da_select(array, count, subscripts, extents, selections);
    DaShape shape;
    shape.ndims = count;
    for (int k = 0; k < count; k++) {
        if (selections[k].reach > extents[k])
            da_fail_bounds(k, count, extents[k]);
        shape.dims[k] = selections[k].count;
    }
    if (count == 1)
        da_linear_shape(&shape, array, subscripts[0].value, &selections[0]);
    int64_t numel = da_checked_numel(shape.ndims, shape.dims);
    if (da_is_solitary(array)) {
        if (numel != 1 || array->numel != 1)
            da_fail_solitary(array);
        return array;
    }
    DaWalk walk;
    da_walk_selections(&walk, count, selections, extents);
    if (may_share && numel > 0 && da_walk_is_contiguous(&walk))
        return da_narrow(da_view(array, walk.origin, shape.ndims, shape.dims));
    DArray *result = da_shape_buffer(da_new_header_like(array), shape.ndims, shape.dims);
    da_gather(result, array, &walk);
    da_narrow_in_place(result);
    return result;
}

static DArray *read_index(DArray *array, int count, const DaSubscript *subscripts, bool may_share) {
    if (count == 0)
        return da_hold(array);
    if (da_is_sparse(array))
        return da_sparse_hooks->index(array, count, subscripts);
    int64_t offset = da_element_offset(array, count, subscripts);
    if (offset >= 0)
        return element_at(array, offset);
    size_t mark = da_mark();
    return da_drain_keeping(mark, read_selection(array, count, subscripts, may_share));
}

DArray *da_index(DArray *array, int count, const DaSubscript *subscripts) {
    return read_index(array, count, subscripts, false);
}

DArray *da_index_view(DArray *array, int count, const DaSubscript *subscripts) {
    return read_index(array, count, subscripts, true);
}
