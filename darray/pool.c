/* The life of a value: its header, the pool of temporaries, and its destruction.
 *
 * Headers are recycled through a bounded list, so a boxed scalar costs no call to malloc; the
 * scalar constructors live here for that reason. Destruction never recurses, and keeps no state
 * outside its own stack frame, because an object's destroy hook may run any M code. */
#include "darray/fields.h"
#include "darray/memory.h"
#include "darray/sparse/hooks.h"
#include "darray/storage.h"

enum { SPARE_HEADERS = DA_RECYCLES ? 4096 : 0, FIRST_POOL_CAPACITY = 64 };

DaPool da_pool;

static DArray *spare_headers; /* linked through `lender` */
static int spare_count;

__attribute__((noinline)) static bool grow_pool(void) {
    size_t capacity = da_pool.capacity ? 2 * da_pool.capacity : FIRST_POOL_CAPACITY;
    DArray **values = da_try_reallocate(da_pool.values, da_pool.capacity * sizeof(DArray *),
                                        capacity * sizeof(DArray *));
    if (!values)
        return false;
    da_pool.values = values;
    da_pool.capacity = capacity;
    return true;
}

static inline bool pool_has_room(void) {
    return da_pool.count < da_pool.capacity || grow_pool();
}

_Noreturn static void fail_pool(void) {
    da_fail_memory(2.0 * (double)(da_pool.capacity * sizeof(DArray *)));
}

/* A real square temporary with `side` 0 or 1. */
static inline DArray *new_header(DaClass cls, int64_t side) {
    if (!pool_has_room())
        fail_pool();
    DArray *value = spare_headers;
    if (value) {
        spare_headers = value->lender;
        spare_count--;
    } else {
        value = da_allocate(sizeof *value);
    }
    value->refs = 1;
    value->lender = NULL;
    value->data = value->small_data;
    value->numel = value->rows = value->cols = side;
    value->cls = (uint8_t)cls;
    value->is_complex = false;
    value->layout = DA_DENSE;
    value->ndims = 2;
    value->dims = value->small_dims;
    value->capacity = sizeof value->small_data;
    value->fields = NULL;
    value->function = NULL;
    value->small_dims[0] = value->small_dims[1] = side;
    da_pool.values[da_pool.count++] = value;
    return value;
}

DArray *da_new_header(DaClass cls) {
    return new_header(cls, 0);
}

DArray *da_empty(void) {
    return new_header(DA_DOUBLE, 0);
}

DArray *da_scalar(double value) {
    DArray *result = new_header(DA_DOUBLE, 1);
    result->small_data[0] = value;
    return result;
}

DArray *da_complex(double real, double imag) {
    DArray *result = new_header(DA_DOUBLE, 1);
    result->small_data[0] = real;
    result->small_data[1] = imag;
    result->is_complex = imag != 0;
    return result;
}

DArray *da_bool(bool value) {
    DArray *result = new_header(DA_LOGICAL, 1);
    *(uint8_t *)result->data = value;
    return result;
}

DArray *da_scalar_of(DaClass cls, double value) {
    DArray *result = new_header(cls, 1);
    da_set_real_at(result, 0, value);
    return result;
}

static inline void free_storage(DArray *value) {
    if (da_owns_block(value))
        da_free((char *)value->data - value->lead, value->capacity + value->lead);
    if (value->dims != value->small_dims)
        da_free(value->dims, DA_MAX_DIMS * sizeof(int64_t));
    if (spare_count == SPARE_HEADERS) {
        da_free(value, sizeof *value);
        return;
    }
    value->lender = spare_headers;
    spare_headers = value;
    spare_count++;
}

/* A lender is plain, and has no lender itself. */
static inline void destroy_plain(DArray *value) {
    DArray *lender = value->lender;
    free_storage(value);
    if (lender && --lender->refs == 0)
        free_storage(lender);
}

/* Runs an object's hook, and says whether that kept a reference to it. */
static bool survives_hook(DArray *value) {
    if (value->cls != DA_OBJECT || !value->object_type || !value->object_type->destroy)
        return false;
    size_t mark = da_mark();
    value->refs = 1;
    value->object_type->destroy(value);
    da_drain(mark);
    return --value->refs > 0;
}

/* Dead containers wait in a queue, linked through `lender`, which a container never uses. */
__attribute__((noinline)) static void destroy_container(DArray *first) {
    DArray *last = first;
    for (DArray *value = first, *next = NULL; value; value = next) {
        next = value->lender;
        value->lender = NULL;
        if (survives_hook(value))
            continue;
        int64_t count =
            da_is_sparse(value) ? DA_SPARSE_SLOTS : value->numel * da_slots_per_element(value);
        for (int64_t k = 0; k < count; k++) {
            DArray *content = da_slots(value)[k];
            if (!content || --content->refs > 0)
                continue;
            if (da_is_plain(content)) {
                destroy_plain(content);
                continue;
            }
            if (next)
                last->lender = content;
            else
                next = content;
            last = content;
        }
        da_fields_release(value->fields);
        free_storage(value);
    }
}

void da_destroy(DArray *value) {
    if (da_is_plain(value))
        destroy_plain(value);
    else
        destroy_container(value);
}

void da_drain(size_t mark) {
    while (da_pool.count > mark)
        da_release(da_pool.values[--da_pool.count]);
}

DArray *da_disown(DArray *value) {
    if (!pool_has_room()) {
        da_release(value);
        fail_pool();
    }
    da_pool.values[da_pool.count++] = value;
    return value;
}

DArray *da_hold(DArray *value) {
    return da_disown(da_retain(value));
}

DArray *da_drain_keeping(size_t mark, DArray *result) {
    if (!result) {
        da_drain(mark);
        return NULL;
    }
    da_retain(result);
    da_drain(mark);
    return da_disown(result);
}

void da_release_later(DArray *value) {
    if (value && value->refs == 1 && !da_is_plain(value) && pool_has_room())
        da_pool.values[da_pool.count++] = value;
    else
        da_release(value);
}

void da_store(DArray **slot, DArray *value) {
    DArray *old = *slot;
    *slot = value ? da_retain(value) : NULL;
    da_release(old);
}

void da_trim(void) {
    for (; spare_count > 0; spare_count--) {
        DArray *header = spare_headers;
        spare_headers = header->lender;
        da_free(header, sizeof *header);
    }
    if (da_pool.count == 0) {
        da_free(da_pool.values, da_pool.capacity * sizeof(DArray *));
        da_pool = (DaPool){0};
    }
    da_flush_cache();
}
