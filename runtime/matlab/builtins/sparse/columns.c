/* Reductions, running totals and sorting, by the dense built-ins, with all their options.
 *
 * To these functions a column's many zeros mean no more than its first. So each column is squeezed
 * to its entries and that zero, in order; columns of like length are padded with zeros into a small
 * full tile; and the built-in's result for the tile is stretched back. */
#include "runtime/matlab/builtins/sparse/twins.h"

enum { SMALL_TILE = 4096, MOST_PADDING = 4 }; /* elements, and a factor */

/* The call, as one down the columns of `matrix`. */
typedef struct Lanes {
    DArray *matrix;
    bool are_rows;
    DArray **args; /* for the built-in: the tile's place, dimension 1, and the options */
    int nargin;
} Lanes;

/* Columns first .. end-1. */
typedef struct Tile {
    DaSparse parts;
    int64_t first, end, height;
} Tile;

static bool is_every_dim(const MMCall *call, int index) {
    const DArray *dims = call->args[index];
    return mm_arg_is(call, index, "all") || (da_is_numeric(dims) && dims->numel == 2 &&
                                             da_real_at(dims, 0) + da_real_at(dims, 1) == 3 &&
                                             da_real_at(dims, 0) * da_real_at(dims, 1) == 2);
}

/* The dimension, if given, is argument `index`. False for a call that only the full form serves. */
static bool read_lanes(const MMCall *call, int index, bool is_reduction, Lanes *lanes) {
    DArray *matrix = call->args[0];
    int dim = mm_default_dim(matrix), option = index;
    if (index < call->nargin && is_reduction && is_every_dim(call, index)) {
        matrix = da_reshape(matrix, 2, (int64_t[]){matrix->numel, 1});
        dim = 0;
        option++;
    } else if (index < call->nargin && !da_is_text(call->args[index])) {
        if (call->args[index]->numel != 1)
            return false;
        dim = mm_arg_dim(call, option++);
    }
    if (dim > 1 || matrix->numel == 0)
        return false;
    *lanes = (Lanes){matrix, dim == 1, da_scratch(call->nargin + 2, sizeof(DArray *)), index + 1};
    lanes->args[1] = da_empty();
    lanes->args[index] = da_scalar(1);
    for (; option < call->nargin; option++) {
        if (mm_arg_is(call, option, "reverse") || mm_arg_is(call, option, "linear"))
            return false;
        lanes->args[lanes->nargin++] = da_full(call->args[option]);
    }
    return true;
}

static DArray *turned(const Lanes *lanes, DArray *value) {
    return lanes->are_rows ? da_transpose(value, false) : value;
}

static int64_t squeezed_length(const DaSparse *parts, int64_t col) {
    int64_t length = da_column_length(parts, col);
    return length + (length < parts->rows);
}

/* The first row of a column that is zero, or the number of rows. */
static int64_t first_gap(const DaSparse *parts, int64_t col) {
    const int64_t *row_of = parts->row_of + parts->starts[col];
    int64_t row = 0;
    while (row < da_column_length(parts, col) && row_of[row] == row)
        row++;
    return row;
}

/* The row at a place in a squeezed column; the number of rows just past its end. */
static int64_t row_at(const DaSparse *parts, int64_t col, int64_t gap, int64_t place) {
    if (place <= gap)
        return place;
    return place < squeezed_length(parts, col) ? parts->row_of[parts->starts[col] + place - 1]
                                               : parts->rows;
}

static void choose_next_tile(Tile *tile) {
    tile->first = tile->end;
    tile->height = 0;
    for (int64_t used = 0; tile->end < tile->parts.cols; tile->end++) {
        int64_t length = squeezed_length(&tile->parts, tile->end);
        int64_t height = length > tile->height ? length : tile->height;
        int64_t size = height * (tile->end + 1 - tile->first);
        used += length;
        if (tile->end > tile->first &&
            (size > SMALL_TILE + MOST_PADDING * used || used > (int64_t)SMALL_TILE * MOST_PADDING))
            return;
        tile->height = height;
    }
}

static DArray *fill_tile(const Tile *tile) {
    const DaSparse *parts = &tile->parts;
    DArray *full =
        da_new_like(parts->values, 2, (int64_t[]){tile->height, tile->end - tile->first});
    for (int64_t col = tile->first, top = 0; col < tile->end; col++, top += tile->height) {
        for (int64_t k = 0, entry = parts->starts[col]; entry < parts->starts[col + 1];
             k++, entry++)
            da_copy_entry(full, top + k + (parts->row_of[entry] != k), parts->values, entry);
    }
    return full;
}

/* Turns call->out, which has the built-in's outputs for a tile, into those for its columns. */
typedef void Stretcher(const MMCall *call, const Tile *tile);

static void run_by_tiles(const MMCall *call, const Lanes *lanes, Stretcher *stretch) {
    int outputs = call->nargout > 1 ? 2 : 1;
    Tile tile = {.parts = da_sparse_parts(turned(lanes, lanes->matrix))};
    int64_t count = 0;
    for (; tile.end < tile.parts.cols; count++)
        choose_next_tile(&tile);
    DArray **pieces = da_slots(da_new_matrix(DA_CELL, count, outputs));
    tile.end = 0;
    for (int64_t piece = 0; piece < count; piece++) {
        size_t mark = da_mark();
        choose_next_tile(&tile);
        lanes->args[0] = fill_tile(&tile);
        mm_call_dense(call, lanes->nargin, lanes->args);
        stretch(call, &tile);
        for (int k = 0; k < outputs; k++)
            da_store(&pieces[piece + k * count], call->out[k]);
        da_drain(mark);
    }
    for (int k = 0; k < outputs; k++)
        call->out[k] = turned(lanes, da_concat(1, count, pieces + k * count));
}

static void stretch_reduction(const MMCall *call, const Tile *tile) {
    call->out[0] = da_sparse_of(call->out[0]);
    for (int64_t col = tile->first; call->nargout > 1 && col < tile->end; col++) {
        double *place = (double *)call->out[1]->data + (col - tile->first);
        int64_t gap = first_gap(&tile->parts, col);
        *place = (double)row_at(&tile->parts, col, gap, (int64_t)*place - 1) + 1;
    }
}

/* A running total stays as it is from one entry to the next. */
static void stretch_scan(const MMCall *call, const Tile *tile) {
    const DaSparse *parts = &tile->parts;
    const DArray *totals = call->out[0];
    DaSparseBuilder builder = da_sparse_begin(totals, parts->rows, totals->cols, 0);
    for (int64_t k = 0, col = tile->first; col < tile->end; da_sparse_go_to(&builder, ++k), col++) {
        int64_t gap = first_gap(parts, col);
        for (int64_t place = 0; place < squeezed_length(parts, col); place++) {
            if (da_entry_is_zero(totals, place + k * tile->height))
                continue;
            int64_t row = row_at(parts, col, gap, place), end = row_at(parts, col, gap, place + 1);
            da_sparse_make_room(&builder, end - row);
            while (row < end)
                da_sparse_add(&builder, row++, totals, place + k * tile->height);
        }
    }
    call->out[0] = da_sparse_end(&builder);
}

/* The zeros lie together, and what follows them moves to the bottom. */
static void stretch_sorted(const MMCall *call, const Tile *tile) {
    const DArray *sorted = call->out[0];
    DaSparseBuilder builder =
        da_sparse_begin(sorted, tile->parts.rows, sorted->cols, sorted->numel);
    for (int64_t k = 0, offset = 0; k < sorted->cols; da_sparse_go_to(&builder, ++k)) {
        for (int64_t place = 0, shift = 0; place < tile->height; place++, offset++) {
            if (da_entry_is_zero(sorted, offset))
                shift = tile->parts.rows - tile->height;
            else
                da_sparse_add(&builder, place + shift, sorted, offset);
        }
    }
    call->out[0] = da_sparse_end(&builder);
}

void mm_sparse_fold(const MMCall *call) {
    Lanes lanes;
    if (read_lanes(call, 1, true, &lanes))
        run_by_tiles(call, &lanes, stretch_reduction);
    else
        mm_on_full_to_sparse(call);
}

/* The commonest reduction needs no tiles, and for rows no transpose. */
static DArray *sum_of(const DArray *matrix, const Lanes *lanes) {
    return da_sparse_of(mm_sparse_totals(matrix, lanes->are_rows));
}

void mm_sparse_sum(const MMCall *call) {
    Lanes lanes;
    if (read_lanes(call, 1, true, &lanes) && lanes.nargin == 2)
        call->out[0] = sum_of(lanes.matrix, &lanes);
    else
        mm_sparse_fold(call);
}

void mm_sparse_mean(const MMCall *call) {
    Lanes lanes;
    bool omits_nan = mm_arg_is(call, call->nargin - 1, "omitnan");
    if (!read_lanes(call, 1, true, &lanes) || lanes.nargin > 2 + omits_nan) {
        mm_on_full_to_sparse(call);
        return;
    }
    DArray *counts = da_scalar((double)lanes.matrix->dims[lanes.are_rows]);
    if (omits_nan) {
        DArray *missing = da_unary(DA_ISNAN, lanes.matrix, DA_SPARE_NONE);
        counts = da_binary(DA_MINUS, counts, sum_of(missing, &lanes), DA_SPARE_NONE);
        DArray **copy = da_slots(da_cell_of(1, &lanes.matrix));
        da_assign(copy, 1, &(DaSubscript){.value = missing}, da_scalar(0));
        lanes.matrix = *copy;
    }
    call->out[0] = da_binary(DA_RDIVIDE, sum_of(lanes.matrix, &lanes), counts, DA_SPARE_NONE);
}

void mm_sparse_vecnorm(const MMCall *call) {
    Lanes lanes;
    if (!read_lanes(call, 2, false, &lanes)) {
        mm_on_full_to_sparse(call);
        return;
    }
    lanes.args[1] = call->nargin > 1 ? da_full(call->args[1]) : da_scalar(2);
    run_by_tiles(call, &lanes, stretch_reduction);
}

void mm_sparse_extreme(const MMCall *call) {
    Lanes lanes;
    bool is_reduction = call->nargin == 1 || (call->nargin > 2 && call->args[1]->numel == 0);
    if (call->nargin == 2 && call->nargout <= 1)
        call->out[0] =
            da_binary(call->function->variant, call->args[0], call->args[1], DA_SPARE_NONE);
    else if (is_reduction && !da_is_sparse(call->args[0]))
        mm_on_full(call);
    else if (is_reduction && read_lanes(call, 2, true, &lanes))
        run_by_tiles(call, &lanes, stretch_reduction);
    else
        mm_on_full_to_sparse(call);
}

static void keep_shape(const MMCall *call, Stretcher *stretch) {
    Lanes lanes;
    if (call->nargout <= 1 && read_lanes(call, 1, false, &lanes))
        run_by_tiles(call, &lanes, stretch);
    else
        mm_on_full_to_sparse(call);
}

void mm_sparse_scan(const MMCall *call) {
    keep_shape(call, stretch_scan);
}

void mm_sparse_sort(const MMCall *call) {
    keep_shape(call, stretch_sorted);
}
