/* What fills the sites of places.h. A site belongs to one function, and so to one running class:
 * what that may do with a member of a class never changes, and is decided here once. */
#include "runtime/matlab/compiled/places.h"

#include <ctype.h>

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

DArray *mm_no_place;

void mm_own_container(DArray **root) {
    enum { MOST_SLOTS = 1024 };
    const MMClass *cls = mm_class_of(*root);
    bool is_value = cls ? cls->definition && !cls->is_handle
                        : (*root)->cls == DA_STRUCT || (*root)->cls == DA_CELL;
    if (is_value && (*root)->numel * da_slots_per_element(*root) <= MOST_SLOTS)
        da_unshare(root);
}

static void learn_growth(DArray *record, MMSite *site) {
    da_fields_release(site->without);
    da_fields_release(site->with);
    site->with = NULL;
    site->without = da_fields_retain(record->fields);
    da_add_field(record, site->name);
    site->with = da_fields_retain(record->fields);
}

DArray **mm_new_field(DArray **place, MMSite *site) {
    static const DArray no_fields = {.cls = DA_STRUCT};
    if (!isalpha((unsigned char)site->name[0]))
        return NULL;
    if (!*place)
        *place = mm_claim(da_struct_at(&no_fields, 0));
    DArray *record = *place;
    int index = da_field_count(record);
    if (record->cls != DA_STRUCT || record->numel != 1 || record->refs > 1 ||
        index >= MOST_REMEMBERED_FIELDS)
        return NULL;
    if (site->with && record->fields == site->without) {
        da_reserve(record, (size_t)(index + 1) * sizeof(DArray *));
        da_fill_blank_slots(da_slots(record) + index, 1);
        da_fields_release(record->fields);
        record->fields = da_fields_retain(site->with);
    } else {
        learn_growth(record, site);
    }
    return da_slots(record) + index;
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
