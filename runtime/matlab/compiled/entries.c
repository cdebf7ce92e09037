#include "runtime/matlab/compiled/entries.h"

#include "darray/sparse/edit.h"
#include "darray/sparse/sparse.h"

DArray *mm_box_entry(MMMatrixEntry entry) {
    DArray *full = entry.is_logical ? da_bool(entry.value != 0) : da_scalar(entry.value);
    return entry.is_sparse ? da_sparse_scalar(full, 0) : full;
}

static MMMatrixEntry entry_at(const DArray *array, int64_t offset) {
    if (!da_is_sparse(array))
        return mm_entry(da_real_at(array, offset), false, array->cls == DA_LOGICAL);
    int64_t at = da_sparse_find(array, offset % array->rows, offset / array->rows);
    return mm_entry(at == DA_NO_ENTRY ? 0 : da_real_at(da_sparse_values(array), at), true,
                    da_is_mask(array));
}

MMMatrixEntry mm_unbox_entry(const DArray *value) {
    if (!mm_holds_entries(value) || value->numel != 1)
        mm_fail_type(value, DA_DOUBLE);
    return entry_at(value, 0);
}

void mm_set_entry(DArray **slot, MMMatrixEntry entry) {
    size_t mark = da_mark();
    da_store(slot, mm_box_entry(entry));
    da_drain(mark);
}

MMMatrixEntry mm_get_entry_slowly(DArray *array, int count, int64_t i, int64_t j, int64_t k) {
    if (mm_is_inside(array, count, i, j, k))
        return entry_at(array, mm_offset(array, i, j, k));
    DaSubscript subscripts[] = {{NULL, i, 1, 1}, {NULL, j, 1, 1}, {NULL, k, 1, 1}};
    size_t mark = da_mark();
    MMMatrixEntry entry = mm_unbox_entry(da_index(array, count, subscripts));
    da_drain(mark);
    return entry;
}
