/* A matrix that is read by rows again and again keeps its transpose, in the slot of its edits.
 * Until then that slot holds the cost so far, so a matrix that is used once pays nothing. An
 * assignment replaces either. */
#include "darray/equal.h"
#include "darray/sparse/edit.h"
#include "darray/sparse/operations.h"

enum { TRANSPOSING_COST = 16 };

static void keep_transpose(DArray *matrix) {
    DArray *transpose = da_sparse_transpose(matrix, false);
    if (matrix->rows == matrix->cols && da_equal(matrix, transpose, false))
        transpose = da_sparse_sharing(matrix, da_sparse_values(matrix));
    da_store(&da_slots(matrix)[DA_SPARSE_EDITS], transpose);
}

const DArray *da_sparse_by_rows(DArray *matrix, int cost) {
    DArray **slot = &da_slots(matrix)[DA_SPARSE_EDITS];
    if (da_sparse_has_edits(matrix) || matrix->is_complex)
        return NULL;
    if (*slot && da_is_sparse(*slot))
        return *slot;
    size_t mark = da_mark();
    double total = cost + (*slot ? da_real_at(*slot, 0) : 0);
    /* The transpose has a start for each row, and there may be far more of those than entries. */
    bool is_tall = matrix->rows / 4 > matrix->cols + da_sparse_values(matrix)->numel;
    bool is_due = total >= TRANSPOSING_COST && !is_tall;
    if (is_due)
        keep_transpose(matrix);
    else
        da_store(slot, da_scalar(total));
    da_drain(mark);
    return is_due ? *slot : NULL;
}
