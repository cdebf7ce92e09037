/* What fills the sites of places.h. A site belongs to one function, and so to one running class:
 * what that may do with a member of a class never changes, and is decided here once. */
#include "runtime/matlab/compiled/places.h"

#include "darray/container.h"
#include "darray/storage.h"
#include "runtime/matlab/objects/dispatch.h"
#include "runtime/matlab/objects/member.h"

/* A larger struct may be a dictionary, whose table would be copied for each new key. */
enum { MOST_REMEMBERED_FIELDS = 256 };

const char mm_unseen;

static bool is_plain_property(const MMEntry *entry, bool writes) {
    const MMMember *member = entry->member;
    const MMClass *running = mm_running_class();
    if (member->kind != MM_STORED || member->getter ||
        !mm_has_access(entry->owner, member->access, running))
        return false;
    return !writes ||
           (!member->setter && !member->has_validators && member->set_access != MM_IMMUTABLE &&
            mm_has_access(entry->owner, member->set_access, running));
}

static int property_index(const DArray *object, int64_t element, const char *name, bool writes) {
    const MMClass *cls = mm_class_of(object);
    if (!cls->definition || mm_is_deleted(object, element))
        return -1;
    if (writes ? mm_layout(cls)->has_subsasgn && !mm_insider(object) : mm_defers_reading(object))
        return -1;
    if (!cls->definition->is_classdef)
        return mm_running_class() == cls ? da_find_field(object, name) : -1;
    const MMEntry *entry = mm_find_entry(cls, name);
    return entry && is_plain_property(entry, writes) ? entry->field : -1;
}

static void remember(MMSite *site, const DArray *base, const DArray *holder, int index) {
    DaFields *old = site->fields;
    site->fields = da_fields_retain(holder->fields);
    site->value_type = holder == base ? base->function : &mm_unseen;
    site->handle_type = holder == base ? &mm_unseen : base->function;
    site->index = index;
    site->width = holder->fields->count;
    da_fields_release(old);
}

DArray **mm_learn_field(const DArray *base, int64_t element, MMSite *site, bool writes) {
    bool is_object = base->cls == DA_OBJECT;
    int index = is_object                ? property_index(base, element, site->name, writes)
                : base->cls == DA_STRUCT ? da_fields_find(base->fields, site->name)
                                         : -1;
    if (index < 0)
        return NULL;
    const DArray *holder = is_object ? mm_fields_of(base, &element) : base;
    if (writes && holder == base && base->refs > 1)
        return NULL;
    if (is_object || (!base->function && base->fields->count <= MOST_REMEMBERED_FIELDS))
        remember(site, base, holder, index);
    return da_field_slot(holder, element, index);
}

DArray **mm_append_cell(DArray *cells, int64_t position) {
    if (!da_is_vector(cells) || cells->numel == 0 || position != cells->numel + 1)
        return NULL;
    da_reserve(cells, (size_t)position * sizeof(DArray *));
    DArray **place = da_slots(cells) + cells->numel;
    da_fill_blank_slots(place, 1);
    bool is_row = cells->rows == 1;
    cells->numel = cells->dims[is_row] = *(is_row ? &cells->cols : &cells->rows) = position;
    return place;
}

bool mm_learn_method(DArray *object, const MMFunction *method, bool is_dotted, MMChoice *choice) {
    const MMClass *cls = mm_class_of(object);
    if (!cls->definition ||
        (is_dotted && (!cls->definition->is_classdef || mm_defers_reading(object))) ||
        mm_find_method(cls, method->name) != method)
        return false;
    *choice = cls;
    return true;
}
