/* Deletion, which removes whole slices along one dimension. What stays is moved down in place, run
 * by run, and taking elements off either end of a vector costs nothing. */
#include <string.h>

#include "darray/error.h"
#include "darray/memory.h"
#include "darray/selection.h"
#include "darray/sparse/hooks.h"
#include "darray/storage.h"

enum { NO_DIM = -1 };

/* Positions first .. end-1. */
typedef struct Run {
    int64_t first, end;
} Run;

/* The positions to delete, in order and without repeats. */
typedef struct Gaps {
    Run *runs;
    int64_t run_count, position_count;
} Gaps;

static Gaps find_gaps(const DaSelection *selection, int64_t extent) {
    if (selection->reach > extent)
        da_fail("MATLAB:subsdeldimmismatch", "Matrix index is out of range for deletion.");
    int64_t reach = selection->reach;
    if (!selection->list && (selection->step == 1 || selection->step == -1)) {
        Run *run = da_scratch(1, sizeof *run);
        *run = (Run){reach - selection->count, reach};
        return (Gaps){run, 1, selection->count};
    }
    bool *doomed = memset(da_scratch(reach, sizeof *doomed), 0, (size_t)reach);
    for (int64_t k = 0; k < selection->count; k++)
        doomed[da_selected(selection, k)] = true;
    Gaps gaps = {da_scratch(selection->count, sizeof(Run)), 0, 0};
    for (int64_t position = 0; position < reach; position++) {
        if (!doomed[position])
            continue;
        if (position == 0 || !doomed[position - 1])
            gaps.runs[gaps.run_count++].first = position;
        gaps.runs[gaps.run_count - 1].end = position + 1;
        gaps.position_count++;
    }
    return gaps;
}

static bool covers(const DaSelection *selection, int64_t extent) {
    return selection->reach == extent && find_gaps(selection, extent).position_count == extent;
}

/* The one subscript that does not cover its dimension, or failing that the first that was not
 * written as a colon. */
int da_deleted_dim(int count, const DaSelection *selections, const int64_t *extents) {
    int written = NO_DIM;
    int partial = NO_DIM;
    int partial_count = 0;
    bool is_empty = false;
    for (int k = count - 1; k >= 0; k--) {
        if (selections[k].is_colon)
            continue;
        written = k;
        is_empty |= selections[k].count == 0;
        if (count > 1 && !covers(&selections[k], extents[k])) {
            partial = k;
            partial_count++;
        }
    }
    if (is_empty)
        return NO_DIM;
    if (partial_count > 1)
        da_fail("MATLAB:null_assignment_multiple_indices",
                "A null assignment can have only one non-colon index.");
    if (partial != NO_DIM)
        return partial;
    return written == NO_DIM ? 0 : written;
}

static void remaining_shape(DaShape *shape, const DArray *array, int count, const int64_t *extents,
                            int dim, int64_t length) {
    if (count == 1) {
        int along = da_vector_dim(array->ndims, array->dims);
        da_vector_shape(shape, along < 0 ? 1 : along, length);
        return;
    }
    bool keeps_dims = dim < count - 1 && count < array->ndims;
    shape->ndims = keeps_dims ? array->ndims : count;
    memcpy(shape->dims, keeps_dims ? array->dims : extents, (size_t)shape->ndims * sizeof(int64_t));
    shape->dims[dim] = length;
}

/* The array is pages of `extent` slices, each of `slice` elements. */
static void close_gaps(DArray *array, const Gaps *gaps, int64_t slice, int64_t extent) {
    size_t size = da_stride(array);
    int64_t width = da_is_plain(array) ? 0 : da_slots_per_element(array);
    char *data = array->data;
    int64_t to = 0;
    int64_t from = 0;
    for (int64_t page = 0; page < array->numel; page += slice * extent) {
        for (int64_t k = 0; k < gaps->run_count; k++) {
            int64_t first = page + gaps->runs[k].first * slice;
            if (to != from)
                memmove(data + to * size, data + from * size, (size_t)(first - from) * size);
            to += first - from;
            from = page + gaps->runs[k].end * slice;
            for (int64_t slot = first * width; slot < from * width; slot++)
                da_release_later(da_slots(array)[slot]);
        }
    }
    memmove(data + to * size, data + from * size, (size_t)(array->numel - from) * size);
}

/* Gives back most of a large buffer that is now mostly unused. */
static void shrink_buffer(DArray *array) {
    size_t wanted = 2 * (size_t)array->numel * da_stride(array) + DA_ALIGNED_SIZE;
    if (!da_owns_block(array) || (array->capacity + array->lead) / 4 < wanted)
        return;
    da_reclaim_lead(array);
    void *block = da_try_reallocate(array->data, array->capacity, wanted);
    if (block) {
        array->data = block;
        array->capacity = wanted;
    }
}

bool da_keep_only(DArray *vector, int64_t first, int64_t count) {
    if (vector->cls > DA_STRUCT || vector->is_complex || !da_is_writable(vector) ||
        !da_is_vector(vector) || vector->numel < 2 || first < 0 || count < 0 ||
        count > vector->numel - first)
        return false;
    size_t dropped = (size_t)first * da_stride(vector);
    if (!da_is_plain(vector)) {
        int64_t width = da_slots_per_element(vector);
        for (int64_t slot = 0; slot < first * width; slot++)
            da_release_later(da_slots(vector)[slot]);
        for (int64_t slot = (first + count) * width; slot < vector->numel * width; slot++)
            da_release_later(da_slots(vector)[slot]);
    }
    if (da_owns_block(vector)) {
        vector->data = (char *)vector->data + dropped;
        vector->capacity -= dropped;
        vector->lead += dropped;
    } else {
        memmove(vector->data, (char *)vector->data + dropped, (size_t)count * da_stride(vector));
    }
    bool is_row = vector->rows == 1;
    da_put_matrix_dims(vector, is_row ? 1 : count, is_row ? count : 1);
    shrink_buffer(vector);
    return true;
}

static void delete_selection(DArray **slot, int count, const DaSubscript *subscripts) {
    int64_t extents[DA_MAX_DIMS];
    DaSelection selections[DA_MAX_DIMS];
    da_select(*slot, count, subscripts, extents, selections);
    int dim = da_deleted_dim(count, selections, extents);
    if (dim == NO_DIM)
        return;
    Gaps gaps = find_gaps(&selections[dim], extents[dim]);
    if (da_is_solitary(*slot))
        da_fail_solitary(*slot);
    DaShape shape;
    remaining_shape(&shape, *slot, count, extents, dim, extents[dim] - gaps.position_count);
    if (count == 1 && selections[0].is_colon)
        shape = (DaShape){.ndims = 2};
    DArray *array = da_unshare(slot);
    if (count == 1 && !selections[0].is_colon && gaps.run_count == 1 && gaps.runs[0].first == 0 &&
        da_keep_only(array, gaps.position_count, array->numel - gaps.position_count))
        return;
    da_reserve_dims(array, shape.ndims);
    close_gaps(array, &gaps, da_checked_numel(dim, extents), extents[dim]);
    da_put_dims(array, shape.ndims, shape.dims);
    da_narrow_in_place(array);
    shrink_buffer(array);
}

void da_delete(DArray **slot, int count, const DaSubscript *subscripts) {
    if (!*slot)
        da_fail("MATLAB:UndefinedFunction", "Deletion requires an existing variable.");
    size_t mark = da_mark();
    if (da_is_sparse(*slot))
        da_sparse_hooks->remove(slot, count, subscripts);
    else
        delete_selection(slot, count, subscripts);
    da_drain(mark);
}
