/* Fields, properties and cells, for generated code that runs often. A *place* is a slot of a
 * container. Each function here handles the ordinary case inline, and otherwise gives NULL or false
 * with nothing changed, so that general code (paths.h) can do the work or raise the error:
 *
 *     if (!mm_place_scalar(mm_into_field(&s, &site, false), ...)) mm_write(&s, ...);
 *
 * They take NULL for a place, so steps nest. Values that they give are borrowed. Boolean arguments
 * are constants; `handles` says whether the name is a property of some handle class. */
#pragma once

#include "darray/container.h"
#include "darray/fields.h"
#include "runtime/matlab/compiled/elements.h"
#include "runtime/matlab/compiled/small.h"
#include "runtime/matlab/compiled/variables.h"
#include "runtime/matlab/core/class.h"
#include "runtime/matlab/core/frame.h"

/* Where one function last found a field. It holds a reference to that table of names, which
 * therefore cannot change: a struct that gains a field gets another. */
typedef struct MMSite {
    const char *name;
    DaFields *fields;
    const void *value_type, *handle_type; /* what was met: NULL is a struct; one is unseen */
    int64_t index, width;
    DaFields *without, *with; /* the last table that it added the field to, and what that became */
} MMSite;

extern const char mm_unseen;
#define MM_SITE(text)                                                                              \
    { .name = (text), .value_type = &mm_unseen, .handle_type = &mm_unseen }

/* Looks the field up and remembers it. NULL if the access would be more than a load or a store. */
DArray **mm_learn_field(const DArray *base, int64_t element, MMSite *site, bool writes);
/* Adds the field, which is not there, to an unshared struct or an unassigned variable. */
DArray **mm_new_field(DArray **place, MMSite *site);

MM_INLINE int64_t mm_position_in(const DArray *value) {
    return mm_is_scalar(value, DA_DOUBLE) ? mm_position(mm_element(value, DA_DOUBLE, 0)) : 0;
}

/* A slot of a container, which the C compiler may take to hold a value. */
MM_INLINE DArray **mm_filled(DArray **place) {
    if (!place || !*place)
        __builtin_unreachable();
    return place;
}

/* The offset of an element, or -1. With no subscripts, it is that of a scalar's one element. */
MM_INLINE int64_t mm_locate(const DArray *array, int count, int64_t i, int64_t j, int64_t k) {
    if (count == 0)
        return mm_likely(array->numel == 1) ? 0 : -1;
    return mm_likely(mm_is_inside(array, count, i, j, k)) ? mm_offset(array, i, j, k) : -1;
}

MM_INLINE DArray **mm_field_place(const DArray *base, MMSite *site, bool handles, bool writes,
                                  int count, int64_t i, int64_t j, int64_t k) {
    int64_t element = mm_locate(base, count, i, j, k);
    if (!mm_likely(element >= 0))
        return NULL;
    if (handles && mm_likely(base->function == site->handle_type)) {
        const DArray *state = mm_state(base, element);
        if (mm_likely(state->fields == site->fields))
            return mm_filled(da_slots(state) + site->index);
    } else if (mm_likely(base->fields == site->fields && base->function == site->value_type &&
                         (!writes || base->refs == 1))) {
        return mm_filled(da_slots(base) + element * site->width + site->index);
    }
    return mm_learn_field(base, element, site, writes);
}

/* Reading */

MM_INLINE DArray *mm_content(DArray *const *place) {
    return mm_likely(place != NULL) ? *place : NULL;
}

MM_INLINE DArray *mm_held(DArray *value) {
    return mm_likely(value != NULL) ? da_hold(value) : NULL;
}

MM_INLINE DArray *mm_field_at(const DArray *base, MMSite *site, bool handles, int count, int64_t i,
                              int64_t j, int64_t k) {
    return mm_likely(base != NULL)
               ? mm_content(mm_field_place(base, site, handles, false, count, i, j, k))
               : NULL;
}

MM_INLINE DArray *mm_cell_at(const DArray *base, int count, int64_t i, int64_t j, int64_t k) {
    return mm_likely(base && base->cls == DA_CELL && mm_is_inside(base, count, i, j, k))
               ? *mm_filled(da_slots(base) + mm_offset(base, i, j, k))
               : NULL;
}

/* mm_peek, of an element of a struct array. */
MM_INLINE DArray *mm_peek_at(const DArray *base, const char *name, int count, int64_t i, int64_t j,
                             int64_t k) {
    int64_t element = mm_is_real(base, DA_STRUCT) ? mm_locate(base, count, i, j, k) : -1;
    int field = element >= 0 ? da_find_field(base, name) : -1;
    return field >= 0 ? *da_field_slot(base, element, field) : NULL;
}

#define mm_field_of(base, site, handles) mm_field_at(base, site, handles, 0, 1, 1, 1)

MM_INLINE int64_t mm_end_if_known(const DArray *value, int position, int count) {
    return value && value->cls <= DA_STRUCT ? mm_end(value, position, count) + 1 : 0;
}

/* `end` of a value, or if that is NULL or may have a say in it, what `general` gives. */
#define mm_end_or(value, position, count, general)                                                 \
    ((mm_end_if_known(value, position, count) ?: (general) + 1) - 1)

/* The steps of an assignment. They go only through what is unshared. */

MM_INLINE DArray **mm_into_field_at(DArray **place, MMSite *site, bool handles, int count,
                                    int64_t i, int64_t j, int64_t k) {
    return mm_likely(place && *place) ? mm_field_place(*place, site, handles, true, count, i, j, k)
                                      : NULL;
}

MM_INLINE DArray **mm_into_cell(DArray **place, bool may_grow, int count, int64_t i, int64_t j,
                                int64_t k) {
    DArray *cells = mm_content(place);
    if (!mm_likely(cells && cells->cls == DA_CELL && cells->refs == 1))
        return NULL;
    if (mm_likely(mm_is_inside(cells, count, i, j, k)))
        return da_slots(cells) + mm_offset(cells, i, j, k);
    return may_grow && count == 1 && da_extend_container(cells, i) ? da_slots(cells) + i - 1 : NULL;
}

#define mm_into_field(place, site, handles) mm_into_field_at(place, site, handles, 0, 1, 1, 1)

/* For a last step, which may make the field. */
MM_INLINE DArray **mm_onto_field(DArray **place, MMSite *site, bool handles) {
    DArray **field = mm_into_field(place, site, handles);
    return mm_likely(field || !place) ? field : mm_new_field(place, site);
}

/* The ends of an assignment. Unless it `may_reshape`, the place keeps its size and class. */

MM_INLINE bool mm_place_scalar(DArray **place, bool may_reshape, DaClass cls, double value) {
    if (!mm_likely(place != NULL))
        return false;
    bool is_alike = mm_is_scalar(*place, cls);
    if (mm_likely(is_alike && da_is_writable(*place)))
        mm_set_element(*place, cls, 0, value);
    else if (is_alike || may_reshape)
        mm_set_scalar(place, cls, value);
    return is_alike || may_reshape;
}

MM_INLINE bool mm_place_element(DArray **place, bool may_reshape, DaClass cls, double value,
                                int count, int64_t i, int64_t j, int64_t k) {
    DArray *array = mm_content(place);
    if (!mm_likely(mm_is_real(array, cls) && da_is_writable(array)))
        return false;
    if (!mm_likely(mm_is_inside(array, count, i, j, k)) &&
        !(may_reshape && count == 1 && mm_extend_vector(array, cls, i)))
        return false;
    mm_set_element(array, cls, mm_offset(array, i, j, k), value);
    return true;
}

MM_INLINE bool mm_place_small(DArray **place, DaClass cls, int rows, int cols,
                              const double *elements) {
    if (mm_likely(place != NULL))
        mm_reset_small(place, cls, rows, cols, elements);
    return place != NULL;
}

MM_INLINE bool mm_place_value(DArray **place, DArray *value) {
    if (mm_likely(place != NULL))
        da_store(place, value);
    return place != NULL;
}

/* A column is one field of a struct array, for a loop that keeps the array's slots where they are.
 * That of anything else has no elements. */
typedef struct MMColumn {
    DArray **first;
    int64_t width, count, writable_count;
} MMColumn;

MM_INLINE MMColumn mm_column_of(const DArray *base, MMSite *site) {
    DArray **first =
        mm_is_real(base, DA_STRUCT) ? mm_field_place(base, site, false, false, 1, 1, 1, 1) : NULL;
    if (!first)
        return (MMColumn){0};
    return (MMColumn){first, base->fields->count, base->numel, base->refs == 1 ? base->numel : 0};
}

MM_INLINE DArray **mm_column_place(const MMColumn *column, bool writes, int64_t i) {
    return mm_likely((uint64_t)i - 1 < (uint64_t)(writes ? column->writable_count : column->count))
               ? mm_filled(column->first + (i - 1) * column->width)
               : NULL;
}

/* Pins. A loop keeps the address of a place, which is that of mm_no_place if it cannot have it. */

/* MM_OWNS only reads, but in a container that other pins write. */
typedef enum MMPinUse { MM_READS, MM_OWNS, MM_WRITES } MMPinUse;

extern DArray *mm_no_place; /* always NULL */

/* Copies a shared struct, cell or value object, unless it is large: the loop may store nothing. */
void mm_own_container(DArray **root) __attribute__((cold));

MM_INLINE DArray **mm_pin_field(DArray **root, MMPinUse use, MMSite *site, bool handles, int count,
                                int64_t i, int64_t j, int64_t k) {
    if (!mm_likely(*root != NULL))
        return &mm_no_place;
    if (use != MM_READS && !(handles && (*root)->function == site->handle_type) &&
        (*root)->refs > 1)
        mm_own_container(root);
    return mm_field_place(*root, site, handles, use == MM_WRITES, count, i, j, k) ?: &mm_no_place;
}

MM_INLINE DArray **mm_pin_cell(DArray **root, MMPinUse use, int count, int64_t i, int64_t j,
                               int64_t k) {
    if (use == MM_READS)
        return mm_cell_at(*root, count, i, j, k) ? da_slots(*root) + mm_offset(*root, i, j, k)
                                                 : &mm_no_place;
    if (*root && (*root)->refs > 1)
        mm_own_container(root);
    return mm_into_cell(root, false, count, i, j, k) ?: &mm_no_place;
}

MM_INLINE DArray **mm_pin_apart(DArray **place, DArray *const *other) {
    return mm_likely(place != other) ? place : &mm_no_place;
}

/* mm_set_scalar for a variable that keeps its box. */
MM_INLINE void mm_set_global(DArray **place, DaClass cls, double value) {
    mm_place_scalar(place, true, cls, value);
}

/* mm_drain, where there is seldom anything to release. */
MM_INLINE void mm_tidy(const MMFrame *frame) {
    if (!mm_likely(da_pool.count <= frame->mark))
        mm_drain();
}

/* mm_set of a call's result, which is mostly the statement's only temporary. */
MM_INLINE void mm_set_result(const MMFrame *frame, DArray **slot, DArray *value) {
    if (mm_likely(da_pool.count == frame->mark + 1 && da_pool.values[frame->mark] == value &&
                  !*slot)) {
        da_pool.count--;
        *slot = value;
    } else {
        mm_set(slot, value);
    }
}

/* mm_leave(0, NULL), for a frame with few slots. */
MM_INLINE void mm_depart(MMFrame *frame, DArray **slots, int slot_count) {
    if (!mm_likely(da_pool.count <= frame->mark && !frame->extras)) {
        mm_leave(0, NULL);
        return;
    }
    for (int k = 0; k < slot_count; k++)
        if (slots[k])
            mm_forget(&slots[k]);
    mm_frame = frame->caller;
}

/* Methods */

/* The class of the last object that chose a method at one call. */
typedef const void *MMChoice;

bool mm_learn_method(DArray *object, const MMFunction *method, bool is_dotted, MMChoice *choice);

/* Whether object.name(...), or name(object, ...), is a call of `method`. */
MM_INLINE bool mm_chooses(DArray *object, const MMFunction *method, bool is_dotted,
                          MMChoice *choice) {
    return object->cls == DA_OBJECT && (mm_likely(object->function == *choice) ||
                                        mm_learn_method(object, method, is_dotted, choice));
}

/* Whether a later argument surely leaves that choice to the first. */
MM_INLINE bool mm_yields(const DArray *argument, const DArray *object) {
    return argument->cls < DA_OBJECT || argument->function == object->function;
}

MM_INLINE bool mm_is_handle_to(const DArray *value, const MMFunction *function) {
    return value && value->cls == DA_HANDLE && value->function == function;
}

/* Whether it is one value, for which no method can be called. */
MM_INLINE bool mm_is_ordinary(const DArray *value) {
    return value->cls != DA_OBJECT && value->cls != DA_LIST;
}
