/* Making, sharing and copying values.
 *
 * A header joins the pool before anything else is allocated for it, and claims elements only once
 * its buffer exists, so a failure at any step leaves a valid value for the next drain. Only plain
 * arrays lend their buffers: a container always owns its slots. */
#include <string.h>

#include "darray/error.h"
#include "darray/fields.h"
#include "darray/memory.h"
#include "darray/sparse/hooks.h"
#include "darray/storage.h"

/* The [] of every fresh slot. Its own two references keep it alive, and never writable. */
static DArray blank = {.refs = 2, .data = blank.small_data, .ndims = 2, .dims = blank.small_dims};

void da_fill_blank_slots(DArray **slots, int64_t count) {
    for (int64_t k = 0; k < count; k++)
        slots[k] = &blank;
    blank.refs += count;
}

void da_fill_blank(DArray *value, int64_t first, int64_t count) {
    if (da_is_plain(value)) {
        memset(da_address(value, first), 0, (size_t)count * da_stride(value));
        return;
    }
    int64_t width = da_slots_per_element(value);
    da_fill_blank_slots(da_slots(value) + first * width, count * width);
}

void da_retain_elements(const DArray *value, int64_t first, int64_t count) {
    if (da_is_plain(value))
        return;
    int64_t width = da_slots_per_element(value);
    for (int64_t k = first * width; k < (first + count) * width; k++)
        da_retain(da_slots(value)[k]);
}

static void adopt_block(DArray *value, void *block, size_t bytes) {
    value->data = block;
    value->capacity = bytes;
    value->imag_hint = 0;
    value->lead = 0;
}

static DArray *shape_buffer(DArray *value, int ndims, const int64_t *dims, bool zeroed) {
    size_t bytes = da_size_product(da_checked_numel(ndims, dims), da_stride(value));
    if (bytes > sizeof value->small_data)
        adopt_block(value, zeroed ? da_allocate_zeroed(bytes) : da_allocate(bytes), bytes);
    else if (zeroed)
        memset(value->small_data, 0, sizeof value->small_data);
    da_put_dims(value, ndims, dims);
    return value;
}

DArray *da_shape_buffer(DArray *header, int ndims, const int64_t *dims) {
    return shape_buffer(header, ndims, dims, false);
}

static DArray *shape_filled(DArray *value, int ndims, const int64_t *dims, bool zeroed) {
    shape_buffer(value, ndims, dims, zeroed && da_is_plain(value));
    if (!da_is_plain(value))
        da_fill_blank(value, 0, value->numel);
    return value;
}

void da_reclaim_lead(DArray *value) {
    if (!da_owns_block(value) || value->lead == 0)
        return;
    void *block = (char *)value->data - value->lead;
    memmove(block, value->data, value->capacity);
    adopt_block(value, block, value->capacity + value->lead);
}

void da_reserve(DArray *value, size_t bytes) {
    if (bytes <= value->capacity)
        return;
    da_reclaim_lead(value);
    if (bytes <= value->capacity / 2) /* with less to spare, a queue would move at every step */
        return;
    void *old = da_owns_block(value) ? value->data : NULL;
    size_t capacity = 2 * value->capacity;
    void *block = capacity > bytes ? da_try_reallocate(old, value->capacity, capacity) : NULL;
    if (!block) {
        capacity = bytes;
        block = da_reallocate(old, value->capacity, capacity);
    }
    if (!old)
        memcpy(block, value->small_data, sizeof value->small_data);
    adopt_block(value, block, capacity);
}

DArray *da_new(DaClass cls, bool is_complex, int ndims, const int64_t *dims) {
    if (ndims == 2 && !is_complex)
        return da_new_matrix(cls, dims[0], dims[1]);
    DArray *value = da_new_header(cls);
    value->is_complex = is_complex;
    return shape_filled(value, ndims, dims, false);
}

DArray *da_new_matrix(DaClass cls, int64_t rows, int64_t cols) {
    DArray *value = da_new_header(cls);
    if (cls > DA_CHAR || !da_are_modest_dims(rows, cols))
        return shape_filled(value, 2, (int64_t[]){rows, cols}, false);
    size_t bytes = (size_t)(rows * cols) * da_class_sizes[cls];
    if (bytes > sizeof value->small_data)
        adopt_block(value, da_allocate(bytes), bytes);
    da_put_matrix_dims(value, rows, cols);
    return value;
}

DArray *da_zeros(DaClass cls, bool is_complex, int ndims, const int64_t *dims) {
    DArray *value = da_new_header(cls);
    value->is_complex = is_complex;
    return shape_filled(value, ndims, dims, true);
}

DArray *da_new_header_like(const DArray *model) {
    if (da_is_sparse(model))
        da_fail("Isthmus:unsupported", "This operation needs a full matrix, not a sparse one.");
    if (model->cls == DA_OBJECT && model->object_type->destroy)
        da_fail("Isthmus:copyObject", "An object of class %s cannot be copied or changed.",
                da_class_of(model));
    DArray *value = da_new_header(model->cls);
    value->is_complex = model->is_complex;
    value->fields = da_fields_retain(model->fields);
    value->function = model->function;
    return value;
}

DArray *da_new_like(const DArray *model, int ndims, const int64_t *dims) {
    return shape_filled(da_new_header_like(model), ndims, dims, true);
}

void *da_scratch(int64_t count, size_t size) {
    size_t bytes = da_size_product(count, size);
    DArray *holder = da_new_header(DA_UINT8);
    if (bytes > sizeof holder->small_data)
        adopt_block(holder, da_allocate(bytes), bytes);
    return holder->data;
}

static DArray *copy_block(const DArray *value, int64_t first, int ndims, const int64_t *dims) {
    DArray *copy = da_shape_buffer(da_new_header_like(value), ndims, dims);
    memcpy(copy->data, da_address(value, first), (size_t)copy->numel * da_stride(value));
    da_retain_elements(copy, 0, copy->numel);
    return copy;
}

DArray *da_copy(const DArray *value) {
    if (da_is_sparse(value))
        return da_sparse_hooks->copy(value);
    if (da_is_plain(value) && !value->is_complex && value->ndims == 2) {
        DArray *copy = da_new_matrix(value->cls, value->rows, value->cols);
        memcpy(copy->data, value->data, (size_t)value->numel * da_stride(value));
        return copy;
    }
    return copy_block(value, 0, value->ndims, value->dims);
}

DArray *da_view(DArray *value, int64_t first, int ndims, const int64_t *dims) {
    size_t bytes = (size_t)da_checked_numel(ndims, dims) * da_stride(value);
    if (!da_is_plain(value) || bytes <= sizeof value->small_data)
        return copy_block(value, first, ndims, dims);
    DArray *view = da_new_header_like(value);
    da_put_dims(view, ndims, dims);
    view->lender = da_retain(value->lender ? value->lender : value);
    adopt_block(view, da_address(value, first), bytes);
    return view;
}

DArray *da_reshape(DArray *value, int ndims, const int64_t *dims) {
    if (da_is_sparse(value))
        return da_sparse_hooks->reshape(value, ndims, dims);
    if (da_checked_numel(ndims, dims) != value->numel)
        da_fail("MATLAB:getReshapeDims:notSameNumel", "Number of elements must not change.");
    if (value->numel == 1 && !da_is_plain(value))
        return da_hold(value);
    return da_view(value, 0, ndims, dims);
}

void da_set_dims(DArray *value, int ndims, const int64_t *dims) {
    int64_t old_numel = value->numel;
    if (da_checked_numel(ndims, dims) > old_numel)
        da_fail("Isthmus:internal", "da_set_dims cannot add elements.");
    da_put_dims(value, ndims, dims);
    if (da_is_plain(value))
        return;
    int64_t width = da_slots_per_element(value);
    for (int64_t k = value->numel * width; k < old_numel * width; k++)
        da_release_later(da_slots(value)[k]);
}

/* A view of a small part is copied instead, which lets the rest of the buffer go. */
static bool take_over_buffer(DArray *view) {
    DArray *lender = view->lender;
    if (lender->refs > 1 || view->data != lender->data || view->capacity < lender->capacity / 2)
        return false;
    view->capacity = lender->capacity;
    view->lead = lender->lead;
    view->lender = NULL;
    lender->data = lender->small_data;
    da_release(lender);
    return true;
}

DArray *da_unshare(DArray **slot) {
    DArray *value = *slot;
    if (value->refs == 1 && (!value->lender || take_over_buffer(value)))
        return value;
    size_t mark = da_mark();
    da_store(slot, da_copy(value));
    da_drain(mark);
    return *slot;
}

void da_copy_elements(DArray *to, int64_t to_index, const DArray *from, int64_t from_index,
                      int64_t count) {
    if (!da_is_plain(to)) {
        int64_t width = da_slots_per_element(to);
        da_retain_elements(from, from_index, count);
        for (int64_t k = to_index * width; k < (to_index + count) * width; k++)
            da_release_later(da_slots(to)[k]);
    }
    memmove(da_address(to, to_index), da_address(from, from_index), (size_t)count * da_stride(to));
}
