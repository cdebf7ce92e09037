#include "runtime/matlab/compiled/calls.h"

#include <stdarg.h>
#include <string.h>

#include "darray/container.h"
#include "runtime/matlab/core/frame.h"
#include "runtime/matlab/core/language.h"

static DArray **collect(int count, va_list args, DArray *room[MM_ROOM]) {
    DArray **values = count <= MM_ROOM ? room : da_scratch(count, sizeof(DArray *));
    for (int k = 0; k < count; k++)
        values[k] = va_arg(args, DArray *);
    return values;
}

/* Declares `values`, the arguments that follow `count`. */
#define COLLECT(values, count)                                                                     \
    DArray *room[MM_ROOM];                                                                         \
    va_list args;                                                                                  \
    va_start(args, count);                                                                         \
    DArray **const values = collect(count, args, room);                                            \
    va_end(args)

DArray *mm_apply(const MMFunction *function, int count, ...) {
    COLLECT(values, count);
    return mm_call1(function, count, values);
}

DArray *mm_run(const MMFunction *function, int count, ...) {
    COLLECT(values, count);
    DArray *out = NULL;
    mm_call(function, count, values, 0, &out);
    return out;
}

void mm_apply_all(int nargout, DArray **out, const MMFunction *function, int count, ...) {
    COLLECT(values, count);
    mm_call(function, count, values, nargout, out);
}

DArray *mm_apply_list(int64_t nargout, const MMFunction *function, int count, ...) {
    COLLECT(values, count);
    DArray *only = NULL;
    DArray **out = nargout > 1 ? mm_output_places(nargout) : &only;
    mm_call(function, count, values, (int)nargout, out);
    return mm_outputs_as_list(nargout, out);
}

DArray *mm_closure(const MMFunction *function, int count, ...) {
    COLLECT(values, count);
    for (int k = 0; k < count; k++)
        if (!values[k])
            values[k] = da_list_of(0, NULL);
    return mm_handle(function, values);
}

DArray *mm_row(int count, ...) {
    COLLECT(values, count);
    return mm_concat(1, count, values);
}

DArray *mm_stack(int count, ...) {
    COLLECT(values, count);
    return mm_concat(0, count, values);
}

DArray *mm_cells(int count, ...) {
    COLLECT(values, count);
    return count > 0 ? mm_cell_row(count, values) : da_new_matrix(DA_CELL, 0, 0);
}

DArray *mm_list(int count, ...) {
    COLLECT(values, count);
    DArray *spread_room[MM_ROOM];
    DArray *const *items = mm_spread(&count, values, spread_room);
    return da_list_of(count, items);
}

DArray *mm_table(int64_t rows, int64_t cols, const double *numbers) {
    DArray *table = da_new_matrix(DA_DOUBLE, rows, cols);
    memcpy(table->data, numbers, (size_t)table->numel * sizeof *numbers);
    return table;
}

DArray *mm_by_scalar(const MMFunction *function, DArray *left, DArray *right, DaSpare spare) {
    if (da_is_plain(left) && da_is_plain(right))
        return da_binary((DaBinaryOp)function->variant, left, right, spare);
    return mm_apply(function, 2, left, right);
}

DArray *mm_varargin(const MMCall *call, int first) {
    if (call->nargin <= first)
        return da_new_matrix(DA_CELL, 0, 0);
    return da_cell_of(call->nargin - first, call->args + first);
}

DArray *mm_gather(int count, ...) {
    COLLECT(values, count);
    return mm_varargin(&(MMCall){.nargin = count, .args = values}, 0);
}

static int output_count(const MMCall *call) {
    return call->nargout > 0 ? call->nargout : 1;
}

void mm_output(const MMCall *call, int index, const char *name, DArray *value) {
    if (index < call->nargout && !value)
        mm_fail_unset_output(name);
    if (index < output_count(call))
        call->out[index] = value;
}

void mm_varargout(const MMCall *call, int first, DArray *cell) {
    if (cell && cell->cls != DA_CELL && first < output_count(call))
        da_fail("MATLAB:varargout:notCell", "varargout must be a cell array.");
    for (int k = first; cell && k < output_count(call) && k - first < cell->numel; k++)
        call->out[k] = da_slots(cell)[k - first];
}

void mm_return(const MMCall *call) {
    mm_leave(output_count(call), call->out);
}

void mm_return_list(const MMCall *call, DArray *list) {
    if (list->cls != DA_LIST)
        call->out[0] = list;
    for (int k = 0; list->cls == DA_LIST && k < output_count(call) && k < list->numel; k++)
        call->out[k] = da_slots(list)[k];
    mm_return(call);
}

void mm_fail_depth(const char *name) {
    da_fail("MATLAB:recursionLimit", "Maximum recursion limit of %d reached, in %s.",
            MM_RECURSION_LIMIT, name);
}
