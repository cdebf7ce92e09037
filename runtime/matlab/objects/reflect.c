#include "runtime/matlab/objects/reflect.h"

#include "darray/container.h"
#include "darray/text.h"
#include "runtime/matlab/objects/member.h"

bool mm_is_enumeration(const DArray *value) {
    const MMClass *cls = mm_class_of(value);
    return cls && cls->definition && mm_layout(cls)->is_enumeration;
}

DArray *mm_hidden_field(const DArray *object, int64_t element, const char *name) {
    const DArray *fields = mm_fields_of(object, &element);
    return *da_field_slot(fields, element, da_find_field(fields, name));
}

static bool is_property(const MMMember *member) {
    return member->name[0] != '_' && (member->kind == MM_STORED || member->kind == MM_DEPENDENT ||
                                      member->kind == MM_CONSTANT);
}

static bool is_listed(const MMMember *member) {
    return is_property(member) && member->access == MM_PUBLIC && !member->is_hidden;
}

static DArray *field_names(const DArray *record) {
    DArray *names = da_new_matrix(DA_CELL, da_field_count(record), 1);
    for (int k = 0; k < da_field_count(record); k++)
        da_store(&da_slots(names)[k], da_text(da_field_name(record, k)));
    return names;
}

DArray *mm_property_names(const MMClass *cls) {
    DArray *record = da_new_struct(0, NULL, 2, (int64_t[]){1, 1});
    const MMLayout *layout = cls->definition ? mm_layout(cls) : NULL;
    for (int k = 0; layout && k < layout->entry_count; k++)
        if (is_listed(layout->entries[k].member))
            da_add_field(record, layout->entries[k].member->name);
    return field_names(record);
}

static DArray *property_struct(DArray *object, bool (*is_wanted)(const MMMember *)) {
    MMLayout *layout = mm_layout(mm_class_of(object));
    DArray *record = da_new_struct(0, NULL, object->ndims, object->dims);
    for (MMEntry *entry = layout->entries; entry < layout->entries + layout->entry_count; entry++) {
        if (!is_wanted(entry->member) ||
            (entry->member->kind == MM_DEPENDENT && !entry->member->getter))
            continue;
        int field = da_add_field(record, entry->member->name);
        for (int64_t k = 0; k < object->numel; k++)
            da_store(da_field_slot(record, k, field), mm_get_property(object, k, entry));
    }
    return record;
}

DArray *mm_shown_properties(DArray *object) {
    return property_struct(object, is_listed);
}

void mm_object_to_struct(const MMCall *call) {
    DArray *object = call->args[0];
    if (mm_class_of(object)->definition->is_classdef) {
        call->out[0] = property_struct(object, is_property);
        return;
    }
    call->out[0] = da_copy(object);
    call->out[0]->cls = DA_STRUCT;
    call->out[0]->object_type = NULL;
}

void mm_object_field_names(const MMCall *call) {
    const MMClass *cls = mm_class_of(call->args[0]);
    call->out[0] =
        cls->definition->is_classdef ? mm_property_names(cls) : field_names(call->args[0]);
}
