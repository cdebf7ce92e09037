/* accumarray: values are grouped by the place that their subscripts name. Sums go straight into the
 * result; any other function gets each group as a column, in the order of the values. */
#include "darray/sparse/hooks.h"
#include "runtime/matlab/builtins/data/reduction.h"

enum { SUBSCRIPTS, VALUES, SIZE, FUNCTION, FILL, SPARSE };

static bool is_given(const MMCall *call, int index) {
    return index < call->nargin && call->args[index]->numel > 0;
}

/* One row for each value, from a matrix or a cell of vectors. */
static const DArray *read_subscripts(const MMCall *call) {
    DArray *given = call->args[SUBSCRIPTS];
    if (given->cls == DA_CELL) {
        DArray **columns = da_scratch(given->numel, sizeof *columns);
        for (int64_t k = 0; k < given->numel; k++) {
            DArray *vector = da_slots(given)[k];
            if (!da_is_numeric(vector) || vector->numel != da_slots(given)[0]->numel)
                mm_fail(call, "MATLAB:accumarray:vectorLengthMismatch",
                        "a cell of subscripts must hold numeric vectors of one length");
            columns[k] = da_column(da_cast(vector, DA_DOUBLE));
        }
        given = da_concat(1, given->numel, columns);
    }
    if (!da_is_plain(given) || given->is_complex || given->ndims > 2 || given->cols > DA_MAX_DIMS ||
        (given->cols == 0 && given->rows > 0))
        mm_fail(call, "MATLAB:accumarray:invalidSubs",
                "the subscripts must be a real matrix with from 1 to %d columns", DA_MAX_DIMS);
    return da_cast(given, DA_DOUBLE);
}

/* The largest subscript in each dimension. */
static DaShape reached_shape(const MMCall *call, const DArray *subscripts) {
    DaShape shape = {subscripts->cols < 2 ? 2 : (int)subscripts->cols, {0, subscripts->cols == 1}};
    const double *next = subscripts->data;
    for (int64_t dim = 0; dim < subscripts->cols; dim++) {
        double largest = 0;
        for (int64_t k = 0; k < subscripts->rows; k++, next++) {
            if (!(*next >= 1 && *next <= 0x1p62) || *next != (double)(int64_t)*next)
                mm_fail(call, "MATLAB:accumarray:nonPosIntIndValues",
                        "the subscripts must be positive whole numbers, and %g is not", *next);
            largest = *next > largest ? *next : largest;
        }
        shape.dims[dim] = (int64_t)largest;
    }
    return shape;
}

static DaShape read_shape(const MMCall *call, const DArray *subscripts) {
    DaShape reached = reached_shape(call, subscripts);
    if (!is_given(call, SIZE))
        return reached;
    DaShape shape = mm_arg_shape(call, SIZE, SIZE + 1);
    bool fits = call->args[SIZE]->numel == reached.ndims || subscripts->cols == 0;
    if (subscripts->cols == 1)
        fits = fits && (shape.dims[0] == 1 || shape.dims[1] == 1) &&
               shape.dims[0] * shape.dims[1] >= reached.dims[0];
    for (int dim = 0; fits && subscripts->cols > 1 && dim < reached.ndims; dim++)
        fits = (dim < shape.ndims ? shape.dims[dim] : 1) >= reached.dims[dim];
    if (!fits)
        mm_fail(call, "MATLAB:accumarray:badSzInput",
                "the size must have an element for each dimension, and hold all the subscripts");
    return shape;
}

/* Each value's offset in the result as its key. */
static DaKeyed *place_values(const DArray *subscripts, const DaShape *shape, bool has_one_value) {
    DaKeyed *items = da_scratch(subscripts->rows, sizeof *items);
    const double *numbers = subscripts->data;
    for (int64_t k = 0; k < subscripts->rows; k++) {
        int64_t offset = 0;
        for (int64_t dim = subscripts->cols - 1; dim >= 0; dim--)
            offset = offset * (dim < shape->ndims ? shape->dims[dim] : 1) +
                     (int64_t)numbers[dim * subscripts->rows + k] - 1;
        items[k] = (DaKeyed){(uint64_t)offset, has_one_value ? 0 : k};
    }
    return items;
}

static void add_values(DArray *sums, const DArray *values, const DaKeyed *items, int64_t count) {
    const double *from = values->data;
    double *to = sums->data;
    int64_t parts = values->is_complex ? 2 : 1;
    for (int64_t part = 0; part < parts; part++)
        for (int64_t k = 0; k < count; k++)
            to[(int64_t)items[k].key * parts + part] += from[items[k].index * parts + part];
}

/* Calls the function for each group, and returns a column of what it gave, in order of place. */
static DArray *apply_to_groups(const MMCall *call, const DArray *values, DaKeyed *items,
                               int64_t count) {
    da_sort_keyed(items, count, da_scratch(count, sizeof *items));
    DArray *answers = da_new_matrix(DA_CELL, count, 1);
    int64_t groups = 0;
    for (int64_t start = 0, end = 0; start < count; start = end) {
        while (end < count && items[end].key == items[start].key)
            end++;
        size_t mark = da_mark();
        DArray *group = da_gather_keyed(values, items + start, &(DaShape){2, {end - start, 1}});
        DArray *answer = NULL;
        mm_feval(call->args[FUNCTION], 1, (DArray *[]){da_narrow(group)}, 1, &answer);
        if (answer->numel != 1 || (!da_is_plain(answer) && answer->cls != DA_CELL) ||
            (groups > 0 && answer->cls != da_slots(answers)[0]->cls))
            mm_fail(call, "MATLAB:accumarray:nonScalarFunOutput",
                    "the function must return scalars or 1x1 cells, all of one class");
        da_store(&da_slots(answers)[groups++], answer);
        da_drain(mark);
    }
    return da_concat(0, groups, da_slots(answers));
}

static uint8_t *mark_reached(const DArray *result, const DaKeyed *items, int64_t count) {
    uint8_t *reached = da_zeros(DA_LOGICAL, false, result->ndims, result->dims)->data;
    for (int64_t k = 0; k < count; k++)
        reached[items[k].key] = 1;
    return reached;
}

static DArray *scatter(const DArray *answers, const DaShape *shape, const DaKeyed *items,
                       int64_t count) {
    DArray *result = da_new_like(answers, shape->ndims, shape->dims);
    for (int64_t k = 0, group = 0; k < count; k++)
        if (k == 0 || items[k].key != items[k - 1].key)
            da_copy_elements(result, (int64_t)items[k].key, answers, group++, 1);
    return result;
}

static DArray *fill_gaps(const MMCall *call, DArray *result, const DaKeyed *items, int64_t count) {
    DArray *fill = call->args[FILL];
    if (fill->numel != 1 || (result->cls == DA_CELL ? fill->cls != DA_CELL : !da_is_plain(fill)))
        mm_fail(call, "MATLAB:accumarray:invalidFillval",
                "the fill value must be a scalar of the kind that the function returns");
    if (da_is_plain(fill))
        fill = da_cast(fill, result->cls);
    if (fill->is_complex != result->is_complex) {
        fill = da_to_complex(fill);
        result = da_to_complex(result);
    }
    const uint8_t *reached = mark_reached(result, items, count);
    for (int64_t k = 0; k < result->numel; k++)
        if (!reached[k])
            da_copy_elements(result, k, fill, 0, 1);
    return result;
}

static DArray *accumulate_sparse(const MMCall *call, const DArray *subscripts, DArray *values,
                                 const DaShape *shape) {
    if (!mm_sparse_dispatch)
        mm_unsupported(call, "a sparse result, unless the call has its six arguments written out,");
    if (shape->ndims > 2 || (is_given(call, FILL) && mm_arg_real(call, FILL) != 0) ||
        (double)shape->dims[0] * (double)shape->dims[1] >= (double)DA_SPARSE_MAX_NUMEL)
        mm_fail(call, "MATLAB:accumarray:sparseResult",
                "a sparse result must be a matrix, not too large, whose fill value is 0");
    DaKeyed *items = place_values(subscripts, shape, values->numel == 1);
    bool is_grouped = is_given(call, FUNCTION) && subscripts->rows > 0;
    values = is_grouped ? apply_to_groups(call, values, items, subscripts->rows)
                        : da_cast(values, DA_DOUBLE);
    int64_t *row_of = da_scratch(2 * subscripts->rows, sizeof *row_of);
    int64_t *col_of = row_of + subscripts->rows, count = 0;
    for (int64_t k = 0; k < subscripts->rows; k++) {
        if (is_grouped && k > 0 && items[k].key == items[k - 1].key)
            continue;
        /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): the shape holds this subscript */
        row_of[count] = (int64_t)items[k].key % shape->dims[0];
        col_of[count++] = (int64_t)items[k].key / shape->dims[0];
    }
    return da_sparse_hooks->from_triplets(shape->dims[0], shape->dims[1], count, row_of, col_of,
                                          values->cls == DA_LOGICAL ? values
                                                                    : da_cast(values, DA_DOUBLE));
}

void mm_accumarray(const MMCall *call) {
    const DArray *subscripts = read_subscripts(call);
    DArray *values = mm_arg_plain(call, VALUES);
    int64_t count = subscripts->rows;
    if (values->numel != 1 && values->numel != count)
        mm_fail(call, "MATLAB:accumarray:valSubsMismatch",
                "there must be one value, or one for each row of subscripts");
    DaShape shape = read_shape(call, subscripts);
    if (is_given(call, SPARSE) && mm_arg_flag(call, SPARSE)) {
        call->out[0] = accumulate_sparse(call, subscripts, values, &shape);
        return;
    }
    DArray *result = da_zeros(DA_DOUBLE, values->is_complex, shape.ndims, shape.dims);
    DaKeyed *items = place_values(subscripts, &shape, values->numel == 1);
    if (is_given(call, FUNCTION)) {
        result = scatter(apply_to_groups(call, values, items, count), &shape, items, count);
    } else {
        add_values(result, da_cast(values, DA_DOUBLE), items, count);
        result = da_cast(result, values->cls == DA_SINGLE ? DA_SINGLE : DA_DOUBLE);
    }
    if (is_given(call, FILL))
        result = fill_gaps(call, result, items, count);
    call->out[0] = da_narrow(result);
}
