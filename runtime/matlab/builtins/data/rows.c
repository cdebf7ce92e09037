/* Sorting the rows of a matrix. Each column orders the ties that the ones before it leave. */
#include <math.h>

#include "runtime/matlab/builtins/data/order.h"

typedef struct Criterion {
    int64_t column;
    bool is_descending;
    const DaKeyed *keys; /* of the whole column */
} Criterion;

typedef struct Table {
    int64_t count;
    const Criterion *criteria;
} Table;

static bool read_column(const void *context, int64_t level, DaKeyed *items, int64_t count) {
    const Table *table = context;
    for (int64_t k = 0; k < count && level < table->count; k++)
        items[k].key = table->criteria[level].keys[items[k].index].key;
    return level < table->count;
}

DaKeyed *mm_sorted_rows(DArray *matrix) {
    const DaKeyed *keys = da_keys(matrix, DA_BY_CLASS);
    int64_t count = matrix->rows > 0 ? matrix->cols : 0;
    Criterion *criteria = da_scratch(count, sizeof *criteria);
    for (int64_t k = 0; k < count; k++)
        criteria[k] = (Criterion){k, false, keys + k * matrix->rows};
    return da_sort_levels(matrix->rows, read_column, &(Table){count, criteria});
}

DArray *mm_take_rows(DArray *matrix, DArray *rows) {
    return da_index(matrix, 2, (DaSubscript[]){{.value = rows}, {.count = DA_ALL}});
}

/* The columns that the second argument names, negative to descend; or else all of them. */
static Criterion *read_criteria(const MMCall *call, const DArray *named, int64_t count) {
    Criterion *criteria = da_scratch(count, sizeof *criteria);
    for (int64_t k = 0; k < count; k++) {
        double column = named ? da_real_at(named, k) : (double)(k + 1);
        if (column == 0 || column != floor(column) || fabs(column) > (double)call->args[0]->cols)
            mm_fail(call, "MATLAB:sortrows:COLmismatchX", "a %s matrix has no column %g",
                    da_shape_text(call->args[0]), fabs(column));
        criteria[k] = (Criterion){(int64_t)fabs(column) - 1, column < 0, NULL};
    }
    return criteria;
}

/* One direction for all the columns, or a list with one for each. */
static void read_directions(const MMCall *call, int index, Criterion *criteria, int64_t count) {
    bool is_list = call->args[index]->cls == DA_CELL || call->args[index]->cls == DA_STRING;
    MMCall words = *call;
    words.args = is_list ? da_slots(call->args[index]) : call->args + index;
    int64_t word_count = is_list ? call->args[index]->numel : 1;
    if (word_count != 1 && word_count != count)
        mm_fail(call, "MATLAB:sortrows:NumDirectionsCOL",
                "there must be one direction, or one for each column that is sorted by");
    words.nargin = (int)word_count;
    for (int word = 0; word < word_count; word++)
        if (!mm_arg_is(&words, word, "ascend") && !mm_arg_is(&words, word, "descend"))
            mm_fail(call, "MATLAB:unknownOption", "a direction must be 'ascend' or 'descend'");
    for (int64_t k = 0; k < count; k++)
        criteria[k].is_descending = mm_arg_is(&words, word_count > 1 ? (int)k : 0, "descend");
}

/* A column of a cell array holds texts, or one number in each cell. */
static DArray *column_values(const MMCall *call, DArray *matrix, int64_t index) {
    DArray *column = da_slice(matrix, 1, index, 1, 1);
    bool has_numbers = column->cls == DA_CELL && column->numel > 0;
    for (int64_t k = 0; has_numbers && k < column->numel; k++) {
        const DArray *content = da_slots(column)[k];
        has_numbers = content->cls < DA_CHAR && content->numel == 1;
    }
    return has_numbers ? da_concat(0, column->numel, da_slots(column)) : mm_sortable(call, column);
}

void mm_sortrows(const MMCall *call) {
    DArray *matrix = call->args[0];
    if (matrix->ndims > 2)
        mm_fail(call, "MATLAB:sortrows:inputDimensionMismatch", "the array must be a matrix");
    bool is_named = call->nargin > 1 && call->args[1]->cls < DA_CHAR;
    const DArray *named = is_named && call->args[1]->numel > 0 ? call->args[1] : NULL;
    int64_t count = named ? named->numel : matrix->cols;
    Criterion *criteria = read_criteria(call, named, count);
    MMOrder order = {0};
    for (int index = 1 + is_named; index < call->nargin; index++) {
        if (mm_read_order_pair(call, index, &order))
            index++;
        else
            read_directions(call, index, criteria, count);
    }
    /* A column that happens to be real is still compared as the complex matrix is. */
    if (matrix->is_complex && order.comparison == DA_BY_CLASS)
        order.comparison = DA_BY_MAGNITUDE;
    for (int64_t k = 0; k < count; k++) {
        order.is_descending = criteria[k].is_descending;
        criteria[k].keys = mm_ordered_keys(column_values(call, matrix, criteria[k].column), order);
    }
    const DaKeyed *sorted = da_sort_levels(matrix->rows, read_column, &(Table){count, criteria});
    DArray *rows = mm_index_column(sorted, matrix->rows);
    call->out[0] = mm_take_rows(matrix, rows);
    if (call->nargout > 1)
        call->out[1] = rows;
}
