/* Keys in the order that a call asks for, and the sort and issorted that stand on them. */
#include "runtime/matlab/builtins/data/order.h"

bool mm_read_order_pair(const MMCall *call, int index, MMOrder *order) {
    if (!mm_arg_is(call, index, "MissingPlacement"))
        return mm_read_comparison(call, index, &order->comparison);
    if (mm_arg_is(call, index + 1, "first"))
        order->nan_place = MM_NAN_FIRST;
    else if (mm_arg_is(call, index + 1, "last"))
        order->nan_place = MM_NAN_LAST;
    else if (!mm_arg_is(call, index + 1, "auto"))
        mm_fail(call, "MATLAB:unknownOption", "MissingPlacement must be 'auto', 'first' or 'last'");
    return true;
}

DArray *mm_sortable(const MMCall *call, DArray *value) {
    if (value->cls > DA_CELL)
        mm_fail(call, "MATLAB:UndefinedFunction", "values of class %s have no order",
                da_class_of(value));
    for (int64_t k = 0; value->cls == DA_CELL && k < value->numel; k++)
        if (da_slots(value)[k]->cls != DA_CHAR || !da_is_text(da_slots(value)[k]))
            mm_fail(call, "MATLAB:InputMustBeCellstr", "a cell array must hold only char rows");
    return value;
}

DaKeyed *mm_ordered_keys(DArray *value, MMOrder order) {
    DaKeyed *items = da_keys(value, order.comparison);
    if (!order.is_descending && order.nan_place == MM_NAN_LARGEST)
        return items;
    bool places_nan =
        order.nan_place != MM_NAN_LARGEST && (da_is_float(value) || value->cls == DA_STRING);
    uint64_t nan_key = order.nan_place == MM_NAN_FIRST ? 0 : UINT64_MAX;
    uint64_t reversal = order.is_descending ? UINT64_MAX : 0;
    for (int64_t k = 0; k < value->numel; k++) {
        uint64_t key = items[k].key;
        if (places_nan) /* no number comes near the top key, and adding 1 frees the bottom one */
            items[k].key = key == DA_KEY_NAN ? nan_key : (key + 1) ^ reversal;
        else
            items[k].key = key ^ reversal;
    }
    return items;
}

DArray *mm_index_column(const DaKeyed *items, int64_t count) {
    DArray *column = da_new_matrix(DA_DOUBLE, count, 1);
    double *indices = column->data;
    for (int64_t k = 0; k < count; k++)
        indices[k] = (double)(items[k].index + 1);
    return column;
}

/* Reads a dimension in the second place, if there is one. Returns the next argument. */
static int read_dim(const MMCall *call, int *dim) {
    bool has_dim = call->nargin > 1 && !da_is_text(call->args[1]);
    *dim = has_dim ? mm_arg_dim(call, 1) : mm_default_dim(call->args[0]);
    return has_dim ? 2 : 1;
}

void mm_sort(const MMCall *call) {
    DArray *value = mm_sortable(call, call->args[0]);
    MMOrder order = {0};
    int dim = 0;
    for (int index = read_dim(call, &dim); index < call->nargin; index++) {
        if (mm_read_order_pair(call, index, &order))
            index++;
        else if (mm_arg_is(call, index, "descend"))
            order.is_descending = true;
        else if (!mm_arg_is(call, index, "ascend"))
            mm_refuse_option(call, index);
    }
    DArray *columns = da_lanes_to_columns(value, dim);
    int64_t length = columns->rows, count = columns->numel;
    DaKeyed *items = mm_ordered_keys(columns, order);
    size_t mark = da_mark();
    DaKeyed *spare = da_scratch(count > 0 ? length : 0, sizeof *spare);
    for (int64_t start = 0; start < count; start += length)
        da_sort_keyed(items + start, length, spare);
    da_drain(mark);
    DaShape shape = da_shape(columns);
    call->out[0] = da_columns_to_lanes(da_gather_keyed(columns, items, &shape), value, dim);
    if (call->nargout < 2)
        return;
    DArray *places = da_new(DA_DOUBLE, false, 2, columns->dims);
    for (int64_t start = 0; start < count; start += length)
        for (int64_t k = start; k < start + length; k++)
            ((double *)places->data)[k] = (double)(items[k].index - start + 1);
    call->out[1] = da_columns_to_lanes(places, value, dim);
}

typedef struct Direction {
    const char *name;
    bool may_rise, may_fall, is_strict;
} Direction;

static const Direction *read_direction(const MMCall *call, int index) {
    static const Direction directions[] = {
        {"ascend", true, false, false},   {"strictascend", true, false, true},
        {"descend", false, true, false},  {"strictdescend", false, true, true},
        {"monotonic", true, true, false}, {"strictmonotonic", true, true, true},
    };
    for (size_t k = 0; k < sizeof directions / sizeof *directions; k++)
        if (mm_arg_is(call, index, directions[k].name))
            return &directions[k];
    mm_refuse_option(call, index);
}

static bool keys_rise(const DaKeyed *items, int64_t count, bool is_strict) {
    for (int64_t k = 1; k < count; k++)
        if (items[k - 1].key > items[k].key || (is_strict && items[k - 1].key == items[k].key))
            return false;
    return true;
}

static bool columns_are_sorted(DArray *columns, Direction direction, MMOrder order) {
    if (direction.is_strict && mm_nan_mask(columns))
        return false;
    const DaKeyed *rising = direction.may_rise ? mm_ordered_keys(columns, order) : NULL;
    order.is_descending = true;
    const DaKeyed *falling = direction.may_fall ? mm_ordered_keys(columns, order) : NULL;
    for (int64_t start = 0; start < columns->numel; start += columns->rows)
        if (!(rising && keys_rise(rising + start, columns->rows, direction.is_strict)) &&
            !(falling && keys_rise(falling + start, columns->rows, direction.is_strict)))
            return false;
    return true;
}

void mm_issorted(const MMCall *call) {
    DArray *value = mm_sortable(call, call->args[0]);
    if (call->nargin == 2 && mm_arg_is(call, 1, "rows") && value->ndims == 2) {
        const DaKeyed *ranks = da_unsort(mm_sorted_rows(value), value->rows);
        call->out[0] = da_bool(keys_rise(ranks, value->rows, false));
        return;
    }
    MMOrder order = {0};
    Direction direction = {.may_rise = true};
    int dim = 0;
    for (int index = read_dim(call, &dim); index < call->nargin; index++) {
        if (mm_read_order_pair(call, index, &order))
            index++;
        else
            direction = *read_direction(call, index);
    }
    call->out[0] = da_bool(columns_are_sorted(da_lanes_to_columns(value, dim), direction, order));
}
