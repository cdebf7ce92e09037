/* Elements of sparse matrices, for typed code. What is computed from one is mostly a 1x1 sparse
 * matrix too, which would take four allocations. An entry is a real double or logical scalar that
 * carries its class and its sparsity beside it instead. */
#pragma once

#include "darray/scalar.h"
#include "darray/sparse/entries.h"
#include "runtime/matlab/compiled/elements.h"

typedef struct MMMatrixEntry {
    double value; /* never -0 if it is sparse */
    bool is_sparse, is_logical;
} MMMatrixEntry;

DArray *mm_box_entry(MMMatrixEntry entry);
MMMatrixEntry mm_unbox_entry(const DArray *value);
void mm_set_entry(DArray **slot, MMMatrixEntry entry);
MMMatrixEntry mm_get_entry_slowly(DArray *array, int count, int64_t i, int64_t j, int64_t k);

/* Whether its elements are entries, and a subscript can reach them all. */
MM_INLINE bool mm_holds_entries(const DArray *value) {
    return value && !value->is_complex && value->numel <= DA_MAX_NUMEL &&
           (value->cls == DA_SPARSE || value->cls == DA_DOUBLE || value->cls == DA_LOGICAL);
}

MM_INLINE MMMatrixEntry mm_entry(double value, bool is_sparse, bool is_logical) {
    return (MMMatrixEntry){is_sparse ? value + 0.0 : value, is_sparse, is_logical};
}

MM_INLINE bool mm_is_full(MMMatrixEntry entry, DaClass cls) {
    return !entry.is_sparse && entry.is_logical == (cls == DA_LOGICAL);
}

MM_INLINE MMMatrixEntry mm_get_entry(DArray *array, int count, int64_t i, int64_t j, int64_t k) {
    bool has_row_and_column = count == 2 || (count == 1 && array->cols == 1);
    if (!mm_likely(has_row_and_column && array->cls == DA_SPARSE && !da_sparse_has_edits(array) &&
                   (uint64_t)i - 1 < (uint64_t)array->rows &&
                   (uint64_t)j - 1 < (uint64_t)array->cols))
        return mm_get_entry_slowly(array, count, i, j, k);
    const int64_t *starts = da_slots(array)[DA_SPARSE_STARTS]->data;
    const int64_t *row_of = da_slots(array)[DA_SPARSE_ROWS]->data;
    const DArray *values = da_sparse_values(array);
    int64_t at = da_first_from_row(row_of, starts[j - 1], starts[j], i - 1);
    bool is_stored = at < starts[j] && row_of[at] == i - 1, is_logical = values->cls == DA_LOGICAL;
    double value = is_stored && !is_logical ? ((const double *)values->data)[at] : is_stored;
    return (MMMatrixEntry){value, true, is_logical};
}

/* The built-ins of those names. */

#define MM_ENTRY_OPERATOR(name, op, is_logical)                                                    \
    MM_INLINE MMMatrixEntry mm_entry_##name(MMMatrixEntry x, MMMatrixEntry y) {                    \
        return mm_entry(x.value op y.value, x.is_sparse || y.is_sparse, is_logical);               \
    }
MM_ENTRY_OPERATOR(times, *, false)
MM_ENTRY_OPERATOR(rdivide, /, false)
MM_ENTRY_OPERATOR(eq, ==, true)
MM_ENTRY_OPERATOR(ne, !=, true)
MM_ENTRY_OPERATOR(lt, <, true)
MM_ENTRY_OPERATOR(le, <=, true)
MM_ENTRY_OPERATOR(gt, >, true)
MM_ENTRY_OPERATOR(ge, >=, true)
#undef MM_ENTRY_OPERATOR

MM_INLINE MMMatrixEntry mm_entry_plus(MMMatrixEntry x, MMMatrixEntry y) {
    return mm_entry(x.value + y.value, x.is_sparse && y.is_sparse, false);
}

MM_INLINE MMMatrixEntry mm_entry_minus(MMMatrixEntry x, MMMatrixEntry y) {
    return mm_entry(x.value - y.value, x.is_sparse && y.is_sparse, false);
}

MM_INLINE MMMatrixEntry mm_entry_uminus(MMMatrixEntry x) {
    return mm_entry(-x.value, x.is_sparse, false);
}

MM_INLINE MMMatrixEntry mm_entry_abs(MMMatrixEntry x) {
    return mm_entry(fabs(x.value), x.is_sparse, false);
}

MM_INLINE MMMatrixEntry mm_entry_not(MMMatrixEntry x) {
    return mm_entry(!da_to_logical(x.value), x.is_sparse, true);
}

MM_INLINE MMMatrixEntry mm_entry_full(MMMatrixEntry x) {
    return mm_entry(x.value, false, x.is_logical);
}
