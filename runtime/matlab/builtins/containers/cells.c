/* Cell arrays: making them, cutting an array into them, and joining them again. */
#include <inttypes.h>
#include <math.h>

#include "darray/sparse/sparse.h"
#include "runtime/matlab/builtins/builtin.h"

/* How one dimension is cut: into `count` blocks, of `lengths` or else all of `length`. */
typedef struct Cut {
    int64_t count, length;
    const double *lengths;
} Cut;

void mm_builtin_cell(const MMCall *call) {
    DaShape shape = call->nargin > 0 ? mm_arg_shape(call, 0, call->nargin) : (DaShape){.ndims = 2};
    call->out[0] = da_new(DA_CELL, false, shape.ndims, shape.dims);
}

void mm_builtin_iscellstr(const MMCall *call) {
    const DArray *cells = call->args[0];
    bool all_chars = cells->cls == DA_CELL;
    for (int64_t k = 0; all_chars && k < cells->numel; k++)
        all_chars = da_slots(cells)[k]->cls == DA_CHAR;
    call->out[0] = da_bool(all_chars);
}

static int64_t block_length(const Cut *cut, int64_t block) {
    return cut->lengths ? (int64_t)cut->lengths[block] : cut->length;
}

static DArray *cut_into_cells(DArray *array, int ndims, const Cut *cuts) {
    int64_t counts[DA_MAX_DIMS] = {0};
    for (int k = 0; k < ndims; k++)
        counts[k] = cuts[k].count;
    DArray *cells = da_new(DA_CELL, false, ndims, counts);
    if (cells->numel == 0)
        return cells;
    int64_t blocks[DA_MAX_DIMS] = {0};
    DaSubscript subscripts[DA_MAX_DIMS];
    for (int k = 0; k < ndims; k++)
        subscripts[k] = (DaSubscript){NULL, 1, 1, block_length(&cuts[k], 0)};
    size_t mark = da_mark();
    for (int64_t cell = 0; cell < cells->numel; cell++) {
        da_store(&da_slots(cells)[cell], da_index(array, ndims, subscripts));
        da_drain(mark);
        for (int k = 0; k < ndims; k++) {
            bool wraps = ++blocks[k] == counts[k];
            blocks[k] = wraps ? 0 : blocks[k];
            subscripts[k].first = wraps ? 1 : subscripts[k].first + subscripts[k].count;
            subscripts[k].count = block_length(&cuts[k], blocks[k]);
            if (!wraps)
                break;
        }
    }
    return cells;
}

/* A vector argument of whole numbers that are at least `least`, as doubles. */
static const DArray *whole_numbers(const MMCall *call, int index, int least) {
    const DArray *vector = da_cast(mm_arg_plain(call, index), DA_DOUBLE);
    const double *numbers = vector->data;
    bool valid = !vector->is_complex && (vector->numel == 0 || da_is_vector(vector));
    for (int64_t k = 0; valid && k < vector->numel; k++)
        valid = numbers[k] >= least && numbers[k] == floor(numbers[k]);
    if (!valid)
        mm_fail(call, "MATLAB:invalidInput",
                "argument %d must be a vector of whole numbers from %d up", index + 1, least);
    return vector;
}

void mm_builtin_num2cell(const MMCall *call) {
    DArray *array = call->args[0];
    Cut cuts[DA_MAX_DIMS];
    for (int k = 0; k < array->ndims; k++)
        cuts[k] = (Cut){array->dims[k], 1, NULL};
    const DArray *kept = call->nargin > 1 ? whole_numbers(call, 1, 1) : da_empty();
    for (int64_t k = 0; k < kept->numel; k++) {
        double dim = da_real_at(kept, k) - 1;
        if (dim < array->ndims)
            cuts[(int)dim] = (Cut){1, array->dims[(int)dim], NULL};
    }
    call->out[0] = cut_into_cells(array, array->ndims, cuts);
}

static Cut read_cut(const MMCall *call, int dim) {
    int64_t extent = da_dim(call->args[0], dim);
    if (dim + 1 >= call->nargin)
        return (Cut){1, extent, NULL};
    const DArray *lengths = whole_numbers(call, dim + 1, 0);
    double total = 0;
    for (int64_t k = 0; k < lengths->numel; k++)
        total += da_real_at(lengths, k);
    if (total != (double)extent)
        mm_fail(call, "MATLAB:mat2cell:VectorSumMismatch",
                "the sizes for dimension %d must add up to %" PRId64, dim + 1, extent);
    return (Cut){lengths->numel, 0, lengths->data};
}

void mm_builtin_mat2cell(const MMCall *call) {
    DArray *array = call->args[0];
    int ndims = call->nargin - 1 > array->ndims ? call->nargin - 1 : array->ndims;
    if (ndims > DA_MAX_DIMS)
        mm_fail(call, "Isthmus:tooManyDimensions", "an array can have at most %d dimensions",
                DA_MAX_DIMS);
    Cut cuts[DA_MAX_DIMS];
    for (int k = 0; k < ndims; k++)
        cuts[k] = read_cut(call, k);
    call->out[0] = cut_into_cells(array, ndims, cuts);
}

static void check_contents(const MMCall *call, const DArray *cells) {
    const DArray *model = NULL;
    for (int64_t k = 0; k < cells->numel; k++) {
        const DArray *content = da_slots(cells)[k];
        if (!da_is_plain(content) && !da_is_sparse(content) && content->cls != DA_STRUCT)
            mm_fail(call, "MATLAB:cell2mat:UnsupportedCellContent",
                    "cannot join values of class %s", da_class_of(content));
        if (content->numel == 0)
            continue;
        if (model && model->cls != content->cls)
            mm_fail(call, "MATLAB:cell2mat:MixedDataTypes",
                    "all contents must be of one class, not %s and %s", da_class_of(model),
                    da_class_of(content));
        model = content;
    }
}

/* Joins along the last dimension first, so that blocks need to line up only within a row. */
void mm_builtin_cell2mat(const MMCall *call) {
    const DArray *cells = call->args[0];
    if (cells->cls != DA_CELL)
        mm_fail(call, "MATLAB:cell2mat:NotACell", "the argument must be a cell array, not a %s",
                da_class_of(cells));
    if (cells->numel == 0) {
        call->out[0] = da_empty();
        return;
    }
    check_contents(call, cells);
    DArray **line = da_scratch(cells->numel, sizeof *line);
    for (int dim = cells->ndims - 1; dim >= 0; dim--) {
        int64_t length = call->args[0]->dims[dim];
        if (length == 1)
            continue;
        DArray *joined = da_new_matrix(DA_CELL, cells->numel / length, 1);
        size_t mark = da_mark();
        for (int64_t k = 0; k < joined->numel; k++) {
            for (int64_t piece = 0; piece < length; piece++)
                line[piece] = da_slots(cells)[k + piece * joined->numel];
            da_store(&da_slots(joined)[k], da_concat(dim, length, line));
            da_drain(mark);
        }
        cells = joined;
    }
    call->out[0] = da_slots(cells)[0];
}
