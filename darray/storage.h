/* What darray's own files share about headers, dimensions and buffers. Nothing here checks that a
 * value is writable, and some of it leaves a value half changed until the next call. */
#pragma once

#include "darray/value.h"

/* Recycled memory would hide a use after free from the sanitizer. */
#if defined(__SANITIZE_ADDRESS__)
#define DA_RECYCLES 0
#elif defined(__has_feature)
#define DA_RECYCLES (!__has_feature(address_sanitizer))
#else
#define DA_RECYCLES 1
#endif

/* The bytes of one real element, or of one slot. */
extern const uint8_t da_class_sizes[DA_CLASS_COUNT];

static inline size_t da_stride(const DArray *value) {
    if (value->fields)
        return da_element_size(value);
    return (size_t)da_class_sizes[value->cls] << value->is_complex;
}

static inline char *da_address(const DArray *value, int64_t index) {
    return (char *)value->data + (size_t)index * da_stride(value);
}

static inline int64_t da_slots_per_element(const DArray *container) {
    return (int64_t)(da_stride(container) / sizeof(DArray *));
}

static inline bool da_owns_block(const DArray *value) {
    return !value->lender && value->data != value->small_data;
}

/* A real 0x0 temporary whose buffer is `small_data`. */
DArray *da_new_header(DaClass cls);
/* A 0x0 temporary with the class, complexity, fields and type of `model`. */
DArray *da_new_header_like(const DArray *model);
/* As da_release, but no destroy hook runs before the next drain. */
void da_release_later(DArray *value);
/* Frees the spare headers, the cached blocks and an empty pool, so that da_memory counts only what
 * is in use. */
void da_trim(void);

/* The number of elements, or an error if the dimensions are too large. A negative one means 0. */
int64_t da_checked_numel(int ndims, const int64_t *dims);
/* Makes room for `ndims` dimensions, after which da_put_dims cannot fail. */
void da_reserve_dims(DArray *value, int ndims);
/* Sets checked dimensions, and does nothing about the elements. */
void da_put_dims(DArray *value, int ndims, const int64_t *dims);
/* The same for two that are not negative. */
static inline void da_put_matrix_dims(DArray *value, int64_t rows, int64_t cols) {
    value->ndims = 2;
    value->rows = value->dims[0] = rows;
    value->cols = value->dims[1] = cols;
    value->numel = rows * cols;
}
/* Whether two dimensions are so small that they need no other check. */
static inline bool da_are_modest_dims(int64_t rows, int64_t cols) {
    return (uint64_t)(rows | cols) < (uint64_t)1 << 24;
}
/* Gives a fresh header its dimensions and an uninitialised buffer. The caller must fill the slots
 * of a container before anything else can fail. */
DArray *da_shape_buffer(DArray *header, int ndims, const int64_t *dims);
/* Makes room for `bytes` in a writable value, at least doubling its buffer if that must move. */
void da_reserve(DArray *value, size_t bytes);
/* Moves the elements of a writable value back to the start of its block. */
void da_reclaim_lead(DArray *value);
/* Fills uninitialised elements with zeros, or uninitialised slots with []. */
void da_fill_blank(DArray *value, int64_t first, int64_t count);
void da_fill_blank_slots(DArray **slots, int64_t count);
/* Adds a reference to what lies in some elements, after a bytewise copy. Plain ones need none. */
void da_retain_elements(const DArray *value, int64_t first, int64_t count);
/* The elements of `value` from `first` on, sharing its buffer unless they are few or are slots. */
DArray *da_view(DArray *value, int64_t first, int ndims, const int64_t *dims);

/* Converts real numbers, or the parts of complex ones, between plain classes. */
void da_convert(void *to, DaClass to_class, const void *from, DaClass from_class, int64_t count);
/* Makes a writable value real if it has no imaginary part. It cannot fail, and repeated calls on a
 * value that stays complex take constant time. */
void da_narrow_in_place(DArray *value);

/* Handles, and objects with a destroy hook, which exist only as 1x1 arrays. */
static inline bool da_is_solitary(const DArray *value) {
    return value->cls == DA_HANDLE || (value->cls == DA_OBJECT && value->object_type->destroy);
}
/* Whether the elements of one can be put in the other as they are, but for the order of fields. */
static inline bool da_same_class(const DArray *a, const DArray *b) {
    return a->cls == b->cls && (a->cls != DA_OBJECT || a->object_type == b->object_type);
}
_Noreturn void da_fail_solitary(const DArray *value) __attribute__((cold));
_Noreturn void da_fail_conversion(const char *from, const char *to) __attribute__((cold));
