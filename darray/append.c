/* x = [x, piece] in time proportional to the piece, wherever x is kept.
 *
 * The result is a view of a *store*: an array that nothing else sees, with room to spare. If x ends
 * where its store does, the piece is added there and a longer view is made. No element that a view
 * can see ever changes, so x and its copies keep their values. */
#include <string.h>

#include "darray/build.h"
#include "darray/storage.h"

/* Below this a copy is as quick. */
enum { SMALLEST_BYTES = 1024 };

/* Its address, as the `function` of an array, marks a store. */
static const char store_mark;

static bool ends_its_store(const DArray *value) {
    const DArray *store = value->lender;
    return store && store->function == &store_mark &&
           da_address(value, value->numel) == da_address(store, store->numel);
}

/* Room is spared only the second time, so that one concatenation alone wastes nothing. */
static DArray *new_store(const DArray *head, int64_t numel) {
    DArray *store = da_new_matrix(head->cls, 1, ends_its_store(head) ? numel + numel / 2 : numel);
    store->function = &store_mark;
    memcpy(store->data, head->data, (size_t)head->numel * da_stride(head));
    da_put_dims(store, 2, (int64_t[]){1, head->numel});
    return store;
}

/* The number of elements that follow the head, or -1 if this is no plain case of appending. */
static int64_t tail_size(int dim, int64_t count, DArray *const *values) {
    const DArray *head = values[0];
    int64_t size = 0;
    for (int64_t k = 0; k < count; k++) {
        const DArray *piece = values[k];
        bool fits = dim == 1 ? piece->rows == head->rows : piece->cols == 1;
        if (piece->cls != head->cls || piece->is_complex || piece->ndims > 2 ||
            (!fits && piece->rows + piece->cols > 0))
            return -1;
        size += k > 0 ? piece->numel : 0;
    }
    return size;
}

DArray *da_append(int dim, int64_t count, DArray *const *values) {
    if (count < 2 || dim > 1 || !da_is_plain(values[0]) ||
        (size_t)values[0]->numel * da_stride(values[0]) < SMALLEST_BYTES)
        return da_concat(dim, count, values);
    const DArray *head = values[0];
    int64_t tail = tail_size(dim, count, values), numel = head->numel + tail;
    if (tail < 0 || tail > head->numel / 2)
        return da_concat(dim, count, values);
    size_t mark = da_mark();
    DArray *store = head->lender;
    if (!ends_its_store(head) || (size_t)(store->numel + tail) * da_stride(head) > store->capacity)
        store = new_store(head, numel);
    for (int64_t k = 1; k < count; k++) {
        int64_t end = store->numel;
        da_put_dims(store, 2, (int64_t[]){1, end + values[k]->numel});
        da_copy_elements(store, end, values[k], 0, values[k]->numel);
    }
    int64_t rows = dim == 1 ? head->rows : numel;
    DArray *longer = da_view(store, store->numel - numel, 2, (int64_t[]){rows, numel / rows});
    longer->function = NULL;
    return da_drain_keeping(mark, longer);
}
