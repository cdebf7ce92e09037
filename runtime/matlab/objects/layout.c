/* What a class has once its ancestors are counted: members by name, and the first values of its
 * fields. Both are worked out when they are first needed, and kept for the life of the program. */
#include <string.h>

#include "darray/container.h"
#include "darray/error.h"
#include "runtime/matlab/core/frame.h"
#include "runtime/matlab/objects/definition.h"

static DArray *new_record(void) {
    return da_new_struct(0, NULL, 2, (int64_t[]){1, 1});
}

static bool is_property(const MMMember *member) {
    return member->kind != MM_METHOD && member->kind != MM_STATIC;
}

static void add_entry(MMLayout *layout, DArray *names, const MMMember *member,
                      const MMClass *owner) {
    int known = da_find_field(names, member->name);
    if (known < 0) {
        layout->entries[da_add_field(names, member->name)] = (MMEntry){member, owner, -1, NULL, 0};
        layout->is_enumeration |= member->kind == MM_ENUMERATED;
    } else if (layout->entries[known].member != member && is_property(member)) {
        da_fail("MATLAB:class:RedefinedProperty",
                "The property '%s' of class %s is defined again by %s.", member->name,
                owner->type.name, layout->entries[known].owner->type.name);
    }
}

/* Earlier entries win, so a class comes before its parents, and they in their order. */
static void gather_entries(const MMClass *cls, MMLayout *layout) {
    const MMMember *members = cls->definition->members;
    int64_t room = 1;
    for (const MMMember *member = members; member->name; member++)
        room++;
    for (int k = 0; k < layout->parent_count; k++)
        room += mm_layout(layout->parents[k])->entry_count;
    DArray *storage = da_new_matrix(DA_UINT8, room * (int64_t)sizeof(MMEntry), 1);
    DArray *names = new_record();
    layout->entries = storage->data;
    for (const MMMember *member = members; member->name; member++)
        add_entry(layout, names, member, cls);
    for (int k = 0; k < layout->parent_count; k++) {
        const MMLayout *inherited = mm_layout(layout->parents[k]);
        for (int at = 0; at < inherited->entry_count; at++)
            add_entry(layout, names, inherited->entries[at].member, inherited->entries[at].owner);
    }
    layout->entry_count = da_field_count(names);
    for (int k = 0, field = 0; k < layout->entry_count; k++)
        if (layout->entries[k].member->kind == MM_STORED)
            layout->entries[k].field = field++;
    layout->has_subsref = da_find_field(names, "subsref") >= 0;
    layout->has_subsasgn = da_find_field(names, "subsasgn") >= 0;
    da_set_field(names, "_storage", storage); /* which then lives as long as the names do */
    da_store(&layout->names, names);
}

MMLayout *mm_layout(const MMClass *cls) {
    MMLayout *layout = cls->definition->layout;
    if (layout->names)
        return layout;
    layout->cls = cls;
    layout->parent_count = 0;
    for (const MMClass *const *parent = cls->definition->parents; parent && *parent; parent++)
        layout->parents[layout->parent_count++] = *parent;
    gather_entries(cls, layout);
    return layout;
}

MMEntry *mm_find_entry(const MMClass *cls, const char *name) {
    MMLayout *layout = mm_layout(cls);
    int found = da_find_field(layout->names, name);
    return found >= 0 && found < layout->entry_count ? &layout->entries[found] : NULL;
}

bool mm_class_derives(const MMClass *cls, const MMClass *ancestor) {
    if (cls == ancestor)
        return true;
    const MMLayout *layout = cls->definition ? mm_layout(cls) : NULL;
    for (int k = 0; layout && k < layout->parent_count; k++)
        if (mm_class_derives(layout->parents[k], ancestor))
            return true;
    return false;
}

void mm_add_parent(const MMClass *cls, const MMClass *parent) {
    MMLayout *layout = mm_layout(cls);
    if (cls != parent && mm_class_derives(cls, parent))
        return;
    if (!parent->definition || parent->definition->is_classdef || mm_class_derives(parent, cls) ||
        layout->parent_count == MM_MOST_PARENTS)
        da_fail("MATLAB:class:InvalidParent", "Class %s cannot inherit from %s.", cls->type.name,
                parent->type.name);
    layout->parents[layout->parent_count++] = parent;
    gather_entries(cls, layout);
}

const MMClass *mm_running_class(void) {
    return mm_frame->info ? mm_frame->info->owner : NULL;
}

/* An ancestor may call what a subclass overrides, so protection runs both ways. */
bool mm_has_access(const MMClass *owner, MMAccess access, const MMClass *from) {
    if (access == MM_PUBLIC || from == owner)
        return true;
    return access == MM_PROTECTED && from &&
           (mm_class_derives(from, owner) || mm_class_derives(owner, from));
}

static DArray *first_value(const MMEntry *entry, const MMClass *cls) {
    if (entry->owner != cls) /* a default is computed once, for subclasses too */
        return da_get_field(mm_prototype(entry->owner), entry->member->name);
    return entry->member->function ? mm_call1(entry->member->function, 0, NULL) : da_empty();
}

static DArray *compute_prototype(const MMClass *cls, const MMLayout *layout) {
    DArray *prototype = new_record();
    for (int k = 0; k < layout->entry_count; k++)
        if (layout->entries[k].field >= 0)
            da_set_field(prototype, layout->entries[k].member->name,
                         first_value(&layout->entries[k], cls));
    if (layout->is_enumeration) {
        da_add_field(prototype, MM_MEMBER_NAME);
        da_add_field(prototype, MM_MEMBER_VALUE);
    }
    if (cls->is_handle)
        da_set_field(prototype, MM_DELETED, da_bool(false));
    return prototype;
}

DArray *mm_prototype(const MMClass *cls) {
    MMLayout *layout = mm_layout(cls);
    if (layout->prototype)
        return layout->prototype;
    if (layout->is_coming)
        da_fail("MATLAB:class:recursiveDefault",
                "The default value of a property of class %s needs an object of that class.",
                cls->type.name);
    DaTry attempt;
    da_try_begin(&attempt);
    if (setjmp(attempt.jump) != 0) {
        layout->is_coming = false;
        da_unwind();
    }
    layout->is_coming = true;
    da_store(&layout->prototype, compute_prototype(cls, layout));
    layout->is_coming = false;
    da_try_end(&attempt);
    return layout->prototype;
}
