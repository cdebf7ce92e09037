/* Transposes and permutations. One that moves no element shares the buffer. One that changes which
 * dimension is contiguous works in tiles, so that both arrays are used a cache line at a time. */
#include <string.h>

#include "darray/build.h"
#include "darray/error.h"
#include "darray/sparse/hooks.h"
#include "darray/storage.h"
#include "darray/walk.h"

enum { TILE = 32 };

/* to[row + col * to_step] = from[col + row * from_step] */
typedef struct Plane {
    int64_t rows, cols, to_step, from_step;
} Plane;

__attribute__((always_inline)) static inline void
transpose_sized(char *restrict to, const char *restrict from, Plane plane, int64_t size) {
    for (int64_t left = 0; left < plane.cols; left += TILE) {
        int64_t right = left + TILE < plane.cols ? left + TILE : plane.cols;
        for (int64_t top = 0; top < plane.rows; top += TILE) {
            int64_t bottom = top + TILE < plane.rows ? top + TILE : plane.rows;
            for (int64_t col = left; col < right; col++)
                for (int64_t row = top; row < bottom; row++)
                    memcpy(to + (row + col * plane.to_step) * size,
                           from + (col + row * plane.from_step) * size, (size_t)size);
        }
    }
}

static void transpose_plane(char *to, const char *from, Plane plane, int64_t size) {
    switch (size) {
    case 1: transpose_sized(to, from, plane, 1); break;
    case 2: transpose_sized(to, from, plane, 2); break;
    case 4: transpose_sized(to, from, plane, 4); break;
    case 8: transpose_sized(to, from, plane, 8); break;
    case 16: transpose_sized(to, from, plane, 16); break;
    default: transpose_sized(to, from, plane, size); break;
    }
}

/* Transposes each plane of the walk's first axis and the axis that is contiguous in `value`. */
static void gather_tiled(DArray *result, const DArray *value, const DaWalk *walk) {
    int64_t to_steps[DA_MAX_DIMS] = {1};
    int across = 0;
    for (int k = 1; k < walk->axis_count; k++) {
        to_steps[k] = to_steps[k - 1] * walk->axes[k - 1].count;
        if (walk->axes[k].step == 1)
            across = k;
    }
    Plane plane = {walk->axes[0].count, walk->axes[across].count, to_steps[across],
                   walk->axes[0].step};
    int64_t planes = walk->count / (plane.rows * plane.cols);
    for (int64_t number = 0; number < planes; number++) {
        int64_t to = 0;
        int64_t from = 0;
        int64_t rest = number;
        for (int k = 1; k < walk->axis_count; k++) {
            if (k == across)
                continue;
            int64_t position = rest % walk->axes[k].count;
            rest /= walk->axes[k].count;
            to += position * to_steps[k];
            from += position * walk->axes[k].step;
        }
        transpose_plane(da_address(result, to), da_address(value, from), plane,
                        (int64_t)da_stride(value));
    }
    da_retain_elements(result, 0, result->numel);
}

static DArray *permute_sparse(DArray *matrix, const int *order) {
    if (order[0] > 1 || order[1] > 1)
        da_fail("MATLAB:permute:sparseND", "A sparse matrix can have only two dimensions.");
    return order[0] == 0 ? da_hold(matrix) : da_sparse_hooks->transpose(matrix, false);
}

DArray *da_permute(DArray *value, int count, const int *order) {
    if (da_is_sparse(value))
        return permute_sparse(value, order);
    if (count > DA_MAX_DIMS)
        da_fail("Isthmus:tooManyDimensions", "An array can have at most %d dimensions.",
                DA_MAX_DIMS);
    int64_t steps[DA_MAX_DIMS];
    for (int k = 0; k < count; k++)
        steps[k] = k == 0 ? 1 : steps[k - 1] * da_dim(value, k - 1);
    int64_t dims[DA_MAX_DIMS];
    DaWalk walk;
    da_walk_begin(&walk, 0);
    for (int k = 0; k < count; k++) {
        dims[k] = da_dim(value, order[k]);
        da_walk_add(&walk, (DaAxis){dims[k], steps[order[k]], NULL});
    }
    if (value->numel == 0 || da_walk_is_contiguous(&walk))
        return da_reshape(value, count, dims);
    DArray *result = da_shape_buffer(da_new_header_like(value), count, dims);
    if (walk.axes[0].step == 1)
        da_gather(result, value, &walk);
    else
        gather_tiled(result, value, &walk);
    return result;
}

static void conjugate_in_place(DArray *value) {
    if (value->cls == DA_DOUBLE) {
        for (int64_t k = 0; k < value->numel; k++)
            ((double *)value->data)[2 * k + 1] = -((double *)value->data)[2 * k + 1];
    } else if (value->cls == DA_INT64) { /* which a double would round */
        for (int64_t k = 0; k < value->numel; k++) {
            int64_t *part = (int64_t *)value->data + 2 * k + 1;
            *part = *part == INT64_MIN ? INT64_MAX : -*part;
        }
    } else {
        for (int64_t k = 0; k < value->numel; k++) {
            double negated = -da_imag_at(value, k);
            da_convert(da_address(value, k) + da_class_sizes[value->cls], value->cls, &negated,
                       DA_DOUBLE, 1);
        }
    }
}

DArray *da_transpose(DArray *value, bool conjugate) {
    if (da_is_sparse(value))
        return da_sparse_hooks->transpose(value, conjugate);
    if (value->ndims > 2)
        da_fail("MATLAB:transpose:NDArray",
                "Transpose is not defined for N-D arrays. Use permute instead.");
    DArray *result = da_permute(value, 2, (int[]){1, 0});
    if (!conjugate || !value->is_complex)
        return result;
    if (!da_is_writable(result))
        result = da_copy(result);
    conjugate_in_place(result);
    return result;
}
