/* Reading a part of an object: an element, a property, or a method after a dot. */
#include <string.h>

#include "darray/container.h"
#include "darray/error.h"
#include "runtime/matlab/core/frame.h"
#include "runtime/matlab/core/program.h"
#include "runtime/matlab/core/subscript.h"
#include "runtime/matlab/objects/dispatch.h"
#include "runtime/matlab/objects/member.h"

void mm_fail_member(const DArray *object, const char *name) {
    da_fail("MATLAB:noSuchMethodOrField", "Unrecognized method or property '%s' for class '%s'.",
            name, da_class_of(object));
}

const MMClass *mm_insider(const DArray *object) {
    const MMClass *running = mm_running_class();
    return running && mm_class_derives(mm_class_of(object), running) ? running : NULL;
}

bool mm_is_running(const MMFunction *accessor, const MMClass *owner) {
    return mm_running_class() == owner && strcmp(mm_frame->info->name, accessor->name) == 0;
}

DArray *mm_object_at(DArray *objects, int64_t element) {
    if (objects->numel == 1)
        return objects;
    return da_index(objects, 1, &(DaSubscript){NULL, element + 1, 1, 1});
}

DArray *mm_get_property(DArray *object, int64_t element, MMEntry *entry) {
    const MMMember *member = entry->member;
    if (member->kind == MM_CONSTANT || member->kind == MM_ENUMERATED)
        return mm_constant_value(entry);
    if (mm_is_deleted(object, element))
        da_fail("MATLAB:class:InvalidHandle", "Invalid or deleted object.");
    if (member->getter && (entry->field < 0 || !mm_is_running(member->getter, entry->owner)))
        return mm_call1(member->getter, 1, (DArray *[]){mm_object_at(object, element)});
    if (entry->field < 0)
        da_fail("MATLAB:class:noGetMethod", "The dependent property '%s' has no get method.",
                member->name);
    const DArray *fields = mm_fields_of(object, &element);
    return *da_field_slot(fields, element, entry->field);
}

/* The captures are the object and a handle to the method. */
static void call_bound(const MMCall *call) {
    DArray **args = da_scratch(call->nargin + 1, sizeof(DArray *));
    args[0] = call->captures[0];
    for (int k = 0; k < call->nargin; k++)
        args[k + 1] = call->args[k];
    mm_call_exactly(call->captures[1]->function, call->nargin + 1, args, call->nargout, call->out);
}

static DArray *bound_method(DArray *object, const MMFunction *method) {
    static const MMFunction bound = {.name = "method",
                                     .entry = call_bound,
                                     .max_in = MM_MANY,
                                     .max_out = MM_MANY,
                                     .scope = "",
                                     .capture_count = 2};
    return mm_handle(&bound, (DArray *[]){object, mm_handle(method, NULL)});
}

/* `object` is NULL for a static method. */
static DArray *use_method(DArray *object, const MMFunction *method, MMSequel sequel, int nargout) {
    if (sequel == MM_THEN_PAREN)
        return object ? bound_method(object, method) : mm_handle(method, NULL);
    DArray **out = mm_output_places(nargout);
    mm_call_exactly(method, object != NULL, &object, nargout, out);
    return mm_outputs_as_list(nargout, out);
}

static DArray *method_of(DArray *object, const char *name, MMSequel sequel, int nargout) {
    const MMFunction *method = mm_method_for(name, 1, &object);
    if (!method && mm_class_of(object)->is_handle &&
        (strcmp(name, "addlistener") == 0 || strcmp(name, "notify") == 0))
        method = mm_find_function(name);
    if (!method)
        mm_fail_member(object, name);
    return use_method(object, method, sequel, nargout);
}

static DArray *new_list(int64_t count) {
    return da_new_matrix(DA_LIST, 1, count);
}

static DArray *classdef_member(DArray *object, const char *name, MMSequel sequel, int nargout) {
    MMEntry *entry = mm_find_entry(mm_class_of(object), name);
    if (!entry || entry->member->kind == MM_METHOD)
        return method_of(object, name, sequel, nargout);
    if (!mm_has_access(entry->owner, entry->member->access, mm_running_class()))
        da_fail("MATLAB:class:GetProhibited", "The member '%s' of class %s is not public.", name,
                entry->owner->type.name);
    if (entry->member->kind == MM_STATIC)
        return use_method(NULL, entry->member->function, sequel, nargout);
    if (object->numel == 1 || entry->member->kind == MM_CONSTANT)
        return da_hold(mm_get_property(object, 0, entry));
    DArray *list = new_list(object->numel);
    for (int64_t k = 0; k < object->numel; k++)
        da_store(&da_slots(list)[k], mm_get_property(object, k, entry));
    return list;
}

int mm_parent_field(const DArray *object, const MMClass *ancestor) {
    const MMLayout *layout = mm_layout(mm_class_of(object));
    for (int k = 0; k < layout->parent_count; k++) {
        int field = da_find_field(object, layout->parents[k]->type.name);
        if (field >= 0 && mm_class_derives(layout->parents[k], ancestor))
            return field;
    }
    mm_fail_member(object, ancestor->type.name);
}

/* The method of a parent sees the part of the object that the parent made. */
static DArray *folder_class_field(DArray *object, const MMStep *step) {
    const MMClass *insider = mm_insider(object);
    if (!insider)
        da_fail("MATLAB:class:FieldAccess",
                "The field '%s' of class %s can be used only in the class's own methods.",
                step->field, da_class_of(object));
    bool is_own = insider == mm_class_of(object);
    int field = is_own ? da_find_field(object, step->field) : mm_parent_field(object, insider);
    if (field < 0)
        da_fail("MATLAB:nonExistentField", "Unrecognized field name \"%s\".", step->field);
    DArray *list = object->numel == 1 ? NULL : new_list(object->numel);
    for (int64_t k = 0; k < object->numel; k++) {
        DArray *content = *da_field_slot(object, k, field);
        content = is_own ? content : mm_step(content, step, MM_LAST, 1);
        if (!list)
            return da_hold(content);
        da_store(&da_slots(list)[k], content);
    }
    return list;
}

/* A class written in C that has no getter shows its fields. */
static DArray *built_in_property(DArray *object, int64_t element, const char *name) {
    const MMClass *cls = mm_class_of(object);
    if (cls->get)
        return cls->get(mm_object_at(object, element), name);
    int field = cls->is_handle ? -1 : da_find_field(object, name);
    return field < 0 ? NULL : *da_field_slot(object, element, field);
}

static DArray *built_in_member(DArray *object, const char *name, MMSequel sequel, int nargout) {
    DArray *list = object->numel == 1 ? NULL : new_list(object->numel);
    for (int64_t k = 0; k < object->numel; k++) {
        DArray *property = built_in_property(object, k, name);
        if (!property)
            return method_of(object, name, sequel, nargout);
        if (!list)
            return da_hold(property);
        da_store(&da_slots(list)[k], property);
    }
    return list;
}

static DArray *elements_of(DArray *object, const MMStep *step) {
    int count = step->count;
    if (mm_class_of(object)->paren) {
        DArray *const *keys = mm_step_arguments(step, &count);
        return da_hold(count > 0 ? mm_class_of(object)->paren(object, count, keys, false) : object);
    }
    const DaSubscript *subscripts = mm_spread_subscripts(&count, step->subscripts);
    return count == 0 ? da_hold(object) : da_index(object, count, subscripts);
}

DArray *mm_plain_step(DArray *object, const MMStep *step, MMSequel sequel, int nargout) {
    const MMDefinition *definition = mm_class_of(object)->definition;
    if (step->kind == MM_BRACE)
        da_fail("MATLAB:cellRefFromNonCell", "Brace indexing is not supported for class %s.",
                da_class_of(object));
    if (step->kind == MM_PAREN)
        return elements_of(object, step);
    if (!definition)
        return built_in_member(object, step->field, sequel, nargout);
    return definition->is_classdef ? classdef_member(object, step->field, sequel, nargout)
                                   : folder_class_field(object, step);
}

DArray *mm_object_step(DArray *object, const MMStep *step, MMSequel sequel, int nargout) {
    return mm_defers_reading(object) ? mm_deferred_step(object, step, sequel, nargout)
                                     : mm_plain_step(object, step, sequel, nargout);
}
