/* Calls, returns and literals, for generated code. The variadic functions take a count and then so
 * many values, which keeps the generated C short and quick to compile. Results are temporaries. */
#pragma once

#include "darray/elementwise.h"
#include "darray/linalg.h"
#include "runtime/matlab/compiled/elements.h"
#include "runtime/matlab/core/call.h"

DArray *mm_apply(const MMFunction *function, int count, ...);
/* With no output asked for: NULL unless the function gives one all the same. */
DArray *mm_run(const MMFunction *function, int count, ...);
void mm_apply_all(int nargout, DArray **out, const MMFunction *function, int count, ...);
/* The outputs as a list. */
DArray *mm_apply_list(int64_t nargout, const MMFunction *function, int count, ...);

/* A capture may be NULL, for a variable that is unassigned. */
DArray *mm_closure(const MMFunction *function, int count, ...);
DArray *mm_row(int count, ...);   /* [a, b] */
DArray *mm_stack(int count, ...); /* [a; b] */
DArray *mm_cells(int count, ...); /* {a, b} */
DArray *mm_list(int count, ...);  /* a, b */
DArray *mm_table(int64_t rows, int64_t cols, const double *numbers);

/* A matrix operator whose scalar operand makes it element-wise, on values of any class. */
DArray *mm_by_scalar(const MMFunction *function, DArray *left, DArray *right, DaSpare spare);

/* a * b, where they may well turn out to be scalars. */
MM_INLINE DArray *mm_multiply(DArray *a, DaTransposition ta, DArray *b, DaTransposition tb) {
    if (mm_is_scalar(a, DA_DOUBLE) && mm_is_scalar(b, DA_DOUBLE))
        return da_scalar(mm_element(a, DA_DOUBLE, 0) * mm_element(b, DA_DOUBLE, 0));
    return da_multiply(a, ta, b, tb);
}

/* Whether arrayfun can hand the elements of an array to a function of real doubles. */
MM_INLINE bool mm_can_map(const DArray *array, const DArray *first) {
    return mm_is_real(array, DA_DOUBLE) && array->numel > 0 && da_same_shape(array, first);
}

/* The inputs of a function are borrowed, and NULL if they are absent. */

MM_INLINE DArray *mm_argument(const MMCall *call, int index) {
    return index < call->nargin ? call->args[index] : NULL;
}

MM_INLINE DArray *const *mm_captures(const DArray *handle) {
    return da_slots(da_slots(handle)[0]);
}

MM_INLINE DArray *mm_captured(DArray *const *captures, int index) {
    return captures[index]->cls == DA_LIST ? NULL : captures[index];
}

DArray *mm_varargin(const MMCall *call, int first);
DArray *mm_gather(int count, ...); /* the same, of a specialised function's arguments */

/* A general function gives each output in turn, and then leaves its frame. */
void mm_output(const MMCall *call, int index, const char *name, DArray *value);
void mm_varargout(const MMCall *call, int first, DArray *cell);
void mm_return(const MMCall *call);
/* The same for an anonymous function, whose body gave a value or a list. */
void mm_return_list(const MMCall *call, DArray *list);

/* The recursion limit, in a function that keeps no frame. */
_Noreturn void mm_fail_depth(const char *name) __attribute__((cold));
