/* Questions about objects and classes. A class is given by an object of it, or by its name. */
#include <string.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/objects/dispatch.h"
#include "runtime/matlab/objects/member.h"
#include "runtime/matlab/objects/reflect.h"

static const MMClass *class_or_null(const DArray *value) {
    return da_is_text(value) ? mm_find_class(da_utf8(value)) : mm_class_of(value);
}

static const MMClass *class_argument(const MMCall *call) {
    const MMClass *cls = class_or_null(call->args[0]);
    if (!cls)
        mm_fail(call, "MATLAB:class:NotAClass", "%s is not a class of objects in this program",
                da_is_text(call->args[0]) ? da_utf8(call->args[0]) : da_class_of(call->args[0]));
    return cls;
}

void mm_builtin_isobject(const MMCall *call) {
    call->out[0] = da_bool(call->args[0]->cls == DA_OBJECT);
}

void mm_builtin_isenum(const MMCall *call) {
    call->out[0] = da_bool(mm_is_enumeration(call->args[0]));
}

/* Classes written in M have a default method. */
void mm_builtin_isvalid(const MMCall *call) {
    const DArray *handles = call->args[0];
    if (!mm_object_is(handles, "handle"))
        mm_fail(call, "MATLAB:UndefinedFunction", "class %s is not a handle", da_class_of(handles));
    call->out[0] =
        da_unary(DA_NOT, da_zeros(DA_LOGICAL, false, handles->ndims, handles->dims), DA_SPARE_NONE);
}

static bool is_method(const MMMember *member) {
    return member->kind == MM_METHOD || member->kind == MM_STATIC;
}

static bool has_member(DArray *value, const char *name, bool wants_method) {
    const MMClass *cls = wants_method ? class_or_null(value) : mm_class_of(value);
    if (!cls)
        return false;
    if (cls->definition) {
        const MMEntry *entry = mm_find_entry(cls, name);
        return entry &&
               (wants_method ? is_method(entry->member) && entry->member->access == MM_PUBLIC
                             : !is_method(entry->member));
    }
    if (wants_method)
        return mm_find_method(cls, name) != NULL;
    return cls->get ? value->numel == 1 && cls->get(value, name) : da_find_field(value, name) >= 0;
}

void mm_builtin_has_member(const MMCall *call) {
    call->out[0] =
        da_bool(has_member(call->args[0], mm_arg_text(call, 1), call->function->variant));
}

void mm_builtin_properties(const MMCall *call) {
    call->out[0] = mm_property_names(class_argument(call));
}

static void append_name(DArray **names, const char *name) {
    da_assign(names, 2, (DaSubscript[]){{NULL, (*names)->rows + 1, 1, 1}, {NULL, 1, 1, 1}},
              da_cell_of(1, (DArray *[]){da_text(name)}));
}

static DArray **new_names(void) {
    return mm_temporary_slot(da_new_matrix(DA_CELL, 0, 1));
}

static void sort_names(DArray *names) {
    DArray **items = da_slots(names);
    for (int64_t k = 1; k < names->numel; k++) {
        for (int64_t at = k; at > 0 && strcmp(da_utf8(items[at - 1]), da_utf8(items[at])) > 0;
             at--) {
            DArray *later = items[at - 1];
            items[at - 1] = items[at];
            items[at] = later;
        }
    }
}

void mm_builtin_methods(const MMCall *call) {
    const MMClass *cls = class_argument(call);
    DArray **names = new_names();
    for (const MMFunction *const *method = cls->methods; method && *method; method++)
        append_name(names, (*method)->name);
    const MMLayout *layout = cls->definition ? mm_layout(cls) : NULL;
    for (int k = 0; layout && k < layout->entry_count; k++) {
        const MMMember *member = layout->entries[k].member;
        if (is_method(member) && member->access == MM_PUBLIC && !member->is_hidden)
            append_name(names, member->name);
    }
    const char *stem = strrchr(cls->type.name, '.');
    append_name(names, stem ? stem + 1 : cls->type.name);
    sort_names(da_unshare(names));
    call->out[0] = *names;
}

static void append_ancestors(DArray **names, const MMClass *cls) {
    const MMLayout *layout = cls->definition ? mm_layout(cls) : NULL;
    for (int k = 0; layout && k < layout->parent_count; k++) {
        const char *name = layout->parents[k]->type.name;
        append_name(names, strcmp(name, "matlab.internal.Exception") == 0 ? "MException" : name);
        append_ancestors(names, layout->parents[k]);
    }
}

void mm_builtin_superclasses(const MMCall *call) {
    const MMClass *cls = class_argument(call);
    DArray **names = new_names();
    append_ancestors(names, cls);
    if (cls->is_handle)
        append_name(names, "handle");
    call->out[0] = *names;
}

void mm_builtin_enumeration(const MMCall *call) {
    const MMClass *cls = class_argument(call);
    MMLayout *layout = cls->definition ? mm_layout(cls) : NULL;
    if (!layout || !layout->is_enumeration)
        mm_fail(call, "MATLAB:class:NotAnEnumeration", "%s is no enumeration", cls->type.name);
    DArray **names = new_names(), **members = mm_temporary_slot(NULL);
    for (MMEntry *entry = layout->entries; entry < layout->entries + layout->entry_count; entry++) {
        if (entry->member->kind != MM_ENUMERATED)
            continue;
        append_name(names, entry->member->name);
        da_assign(members, 2, (DaSubscript[]){{NULL, (*names)->rows, 1, 1}, {NULL, 1, 1, 1}},
                  mm_constant_value(entry));
    }
    call->out[0] = *members;
    if (call->nargout > 1)
        call->out[1] = *names;
}
