/* Assignment to a part of an object. A plain property is updated where it lies. One that has a
 * getter, a setter or a validation is read, changed aside and set again. */
#include "darray/container.h"
#include "darray/error.h"
#include "runtime/matlab/core/subscript.h"
#include "runtime/matlab/objects/dispatch.h"
#include "runtime/matlab/objects/member.h"

static DArray *one_value(const MMUpdate *update) {
    return update->values ? update->values[0] : da_empty();
}

/* The part after the steps from `step` on have changed it (borrowed). It may be NULL at first. */
static DArray *changed(DArray *part, const MMStep *step, const MMUpdate *update) {
    DArray **slot = mm_temporary_slot(part);
    mm_update_part(slot, step, update);
    return *slot;
}

/* A change inside a handle is no change to what holds the handle. */
static bool changes_only_within(const DArray *part, const MMStep *step, const MMUpdate *update) {
    const MMClass *cls = part ? mm_class_of(part) : NULL;
    return cls && cls->is_handle && step < update->end &&
           (step->kind == MM_FIELD || cls->paren ||
            (step + 1 < update->end && part->numel > 0 &&
             mm_quick_offset(part, step->count, step->subscripts) >= 0));
}

static DArray **stored_place(DArray **slot, int64_t element, int field) {
    if (mm_class_of(*slot)->is_handle)
        return &da_slots(da_hold(mm_state(*slot, element)))[field];
    return da_field_slot(da_unshare(slot), element, field);
}

static void update_stored(DArray **slot, int64_t element, int field, const MMStep *step,
                          const MMUpdate *update) {
    if (mm_class_of(*slot)->is_handle)
        mm_update_part(stored_place(slot, element, field), step, update);
    else
        mm_update_slot(slot, element * da_field_count(*slot) + field, step, update);
}

static void call_setter(DArray **slot, int64_t element, const MMMember *member, DArray *value) {
    const MMClass *cls = mm_class_of(*slot);
    DArray *args[] = {mm_object_at(*slot, element), value}, *result;
    mm_call(member->setter, 2, args, !cls->is_handle, &result);
    if (cls->is_handle)
        return;
    if (mm_class_of(result) != cls || result->numel != 1)
        da_fail("MATLAB:class:InvalidSetter", "%s must return its object.", member->setter->name);
    da_assign(slot, 1, &(DaSubscript){NULL, element + 1, 1, 1}, result);
}

static void check_settable(const MMEntry *entry) {
    const MMMember *member = entry->member;
    bool is_allowed = member->set_access == MM_IMMUTABLE
                          ? mm_is_running(entry->owner->definition->constructor, entry->owner)
                          : mm_has_access(entry->owner, member->set_access, mm_running_class());
    if (!is_allowed || member->kind == MM_CONSTANT || member->kind == MM_ENUMERATED)
        da_fail("MATLAB:class:SetProhibited", "The property '%s' of class %s is read-only here.",
                member->name, entry->owner->type.name);
    if (member->kind == MM_DEPENDENT && !member->setter)
        da_fail("MATLAB:class:noSetMethod", "The dependent property '%s' has no set method.",
                member->name);
}

/* Whether an update surely keeps the declared size and class, so that it needs no copy to check. */
static bool keeps_form(const MMMember *member, const DArray *part, const MMStep *step,
                       const MMUpdate *update) {
    if (!part || member->has_validators || !update->values || update->count != 1)
        return false;
    if (step->kind == MM_FIELD)
        return part->cls == DA_STRUCT;
    bool appends = member->may_grow && part->numel > 1 && step->count == 1 &&
                   mm_quick_position(step->subscripts, part->numel + 1) >= 0;
    return part->cls != DA_SPARSE &&
           (appends || mm_quick_offset(part, step->count, step->subscripts) >= 0);
}

static void update_property(DArray **slot, int64_t element, const MMStep *step,
                            const MMUpdate *update) {
    MMEntry *entry = mm_find_entry(mm_class_of(*slot), step->field);
    if (!entry || entry->member->kind == MM_METHOD || entry->member->kind == MM_STATIC)
        da_fail("MATLAB:noPublicFieldForClass", "Unrecognized property '%s' for class '%s'.",
                step->field, da_class_of(*slot));
    const MMMember *member = entry->member;
    bool is_last = step + 1 == update->end;
    if (mm_is_deleted(*slot, element))
        da_fail("MATLAB:class:InvalidHandle", "Invalid or deleted object.");
    DArray *part = is_last ? NULL : mm_get_property(*slot, element, entry);
    if (changes_only_within(part, step + 1, update) &&
        mm_has_access(entry->owner, member->access, mm_running_class())) {
        changed(part, step + 1, update);
        return;
    }
    check_settable(entry);
    bool has_setter =
        member->setter && (entry->field < 0 || !mm_is_running(member->setter, entry->owner));
    if (!has_setter && (is_last || !member->getter) &&
        (!member->check || keeps_form(member, part, step + 1, update))) {
        update_stored(slot, element, entry->field, step + 1, update);
        return;
    }
    DArray *value = is_last ? one_value(update) : changed(part, step + 1, update);
    if (member->check)
        value = mm_call1(member->check, 1, &value);
    if (has_setter)
        call_setter(slot, element, member, value);
    else
        da_store(stored_place(slot, element, entry->field), value);
}

static void update_folder_class_field(DArray **slot, int64_t element, const MMStep *step,
                                      const MMUpdate *update) {
    const MMClass *insider = mm_insider(*slot);
    if (!insider)
        da_fail("MATLAB:class:FieldAccess",
                "The field '%s' of class %s can be set only in the class's own methods.",
                step->field, da_class_of(*slot));
    bool is_own = insider == mm_class_of(*slot);
    int field = is_own ? da_find_field(*slot, step->field) : mm_parent_field(*slot, insider);
    if (field < 0)
        da_fail("MATLAB:class:AddField", "Class %s has no field '%s', and cannot gain one.",
                da_class_of(*slot), step->field);
    update_stored(slot, element, field, step + is_own, update);
}

static void update_built_in_property(DArray *object, const MMStep *step, const MMUpdate *update) {
    const MMClass *cls = mm_class_of(object);
    DArray *value = one_value(update);
    if (step + 1 < update->end) {
        DArray *part = mm_plain_step(object, step, MM_THEN_MORE, 1);
        bool is_done = changes_only_within(part, step + 1, update);
        value = changed(part, step + 1, update);
        if (is_done)
            return;
    }
    if (!cls->set || !cls->set(object, step->field, value))
        da_fail("MATLAB:class:SetProhibited", "The property '%s' of class %s cannot be set.",
                step->field, cls->type.name);
}

static void update_member(DArray **slot, int64_t element, const MMStep *step,
                          const MMUpdate *update) {
    const MMDefinition *definition = mm_class_of(*slot)->definition;
    if (!definition)
        update_built_in_property(da_hold(mm_object_at(*slot, element)), step, update);
    else if (definition->is_classdef)
        update_property(slot, element, step, update);
    else
        update_folder_class_field(slot, element, step, update);
}

/* map(key) = [] stores an empty array, and removes nothing. */
static void update_by_key(DArray *object, const MMStep *step, const MMUpdate *update) {
    const MMClass *cls = mm_class_of(object);
    bool is_last = step + 1 == update->end;
    if (!cls->set_paren)
        da_fail("MATLAB:class:SetProhibited", "Class %s does not allow this assignment.",
                cls->type.name);
    int count;
    DArray *const *keys = mm_step_arguments(step, &count);
    DArray *value = !is_last ? changed(cls->paren(object, count, keys, true), step + 1, update)
                    : update->values ? update->values[0]
                                     : da_empty();
    cls->set_paren(object, count, keys, value);
}

/* That of a class written in C is a method of the class's own name, if it has one. */
static const MMFunction *constructor_of(const MMClass *cls) {
    return cls->definition ? cls->definition->constructor : mm_find_method(cls, cls->type.name);
}

/* After growth, the elements that were neither there nor assigned are blank. `marks` has had the
 * same growth, and is false at just those. */
static void fill_gaps(DArray *objects, const DArray *marks) {
    const MMClass *cls = mm_class_of(objects);
    DArray *model = NULL;
    for (int64_t k = 0; k < marks->numel; k++) {
        if (((const uint8_t *)marks->data)[k])
            continue;
        if (!constructor_of(cls))
            da_fail("Isthmus:unsupported", "An array of class %s cannot have gaps.",
                    cls->type.name);
        bool is_shared = !model || !cls->definition || mm_layout(cls)->is_enumeration;
        if (!model)
            model =
                cls->definition ? mm_default_object(cls) : mm_call1(constructor_of(cls), 0, NULL);
        DArray *filler = is_shared ? model : mm_clone_object(model);
        if (!da_same_fields(filler, objects))
            da_fail("MATLAB:class:FieldMismatch", "Objects of class %s differ in their fields.",
                    cls->type.name);
        da_copy_elements(objects, k, filler, 0, 1);
    }
}

/* Whether an assignment surely leaves no gap: it goes inside, or just past the end of a vector. */
static bool leaves_no_gap(const DArray *array, const MMStep *step) {
    if (step->count == 1 && mm_quick_position(step->subscripts, array->numel + 1) >= 0)
        return true;
    MMStep corner = mm_corner_of(array, step, -1);
    return da_element_offset(array, corner.count, corner.subscripts) >= 0;
}

static DArray *all_true(const DArray *model) {
    DArray *marks = da_new(DA_LOGICAL, false, model->ndims, model->dims);
    for (int64_t k = 0; k < marks->numel; k++)
        ((uint8_t *)marks->data)[k] = 1;
    return marks;
}

void mm_assign_objects(DArray **slot, const MMStep *step, DArray *objects) {
    MMStep paren = mm_spread_step(step);
    DArray *array = *slot ? *slot : da_empty();
    if (array->cls != DA_OBJECT && (array->numel > 0 || !da_is_plain(array))) {
        DArray *converted = mm_convert_object(objects, da_class_of(array));
        da_assign(slot, paren.count, paren.subscripts, converted ? converted : objects);
        return;
    }
    bool is_gapless = leaves_no_gap(array, &paren);
    if (mm_class_of(objects)->paren && (!is_gapless || array->numel > 0))
        da_fail("Isthmus:unsupported", "Objects of class %s form no arrays; use a cell array.",
                da_class_of(objects));
    if (is_gapless) {
        da_assign(slot, paren.count, paren.subscripts, objects);
        return;
    }
    DArray **marks = mm_temporary_slot(all_true(array)), **grown = mm_temporary_slot(*slot);
    da_assign(marks, paren.count, paren.subscripts, all_true(objects));
    da_assign(grown, paren.count, paren.subscripts, objects);
    fill_gaps(da_unshare(grown), *marks);
    da_store(slot, *grown);
}

/* A value of another class goes through the constructor. */
static void update_elements(DArray **slot, const MMStep *step, const MMUpdate *update) {
    const MMClass *cls = mm_class_of(*slot);
    if (!update->values) {
        MMStep paren = mm_spread_step(step);
        da_delete(slot, paren.count, paren.subscripts);
        return;
    }
    DArray *value = update->values[0];
    if (value->cls != DA_OBJECT && constructor_of(cls))
        value = mm_call1(constructor_of(cls), 1, &value);
    if (value->cls != DA_OBJECT)
        da_fail("MATLAB:UnableToConvert", "Cannot convert class %s to %s.", da_class_of(value),
                cls->type.name);
    mm_assign_objects(slot, step, value);
}

/* objects(subscripts).name..., for one element. */
static void update_in_element(DArray **slot, const MMStep *step, const MMUpdate *update) {
    int64_t offset = mm_quick_offset(*slot, step->count, step->subscripts);
    if (offset < 0) {
        MMStep paren = mm_spread_step(step);
        MMStep corner = mm_corner_of(*slot, &paren, 1);
        offset = da_element_offset(*slot, corner.count, corner.subscripts);
    }
    if (offset >= 0) {
        update_member(slot, offset, step + 1, update);
        return;
    }
    if (!mm_class_of(*slot)->definition)
        da_fail("MATLAB:badsubscript", "Index exceeds the size of the %s array.",
                da_class_of(*slot));
    DArray **element = mm_temporary_slot(mm_default_object(mm_class_of(*slot)));
    update_member(element, 0, step + 1, update);
    mm_assign_objects(slot, step, *element);
}

/* [objects.name] = values */
static void spread_over_objects(DArray **slot, const MMStep *step, const MMUpdate *update) {
    mm_check_target_count((*slot)->numel, update->count);
    DArray **copy = mm_temporary_slot(*slot);
    for (int64_t k = 0; k < update->count; k++)
        update_member(copy, k, step, &(MMUpdate){update->end, &update->values[k], 1});
    da_store(slot, *copy);
}

void mm_update_plainly(DArray **slot, const MMStep *step, const MMUpdate *update) {
    bool spreads = update->count != 1;
    if (step->kind == MM_BRACE) {
        da_fail("MATLAB:cellAssToNonCell", "Cannot assign with braces to a value of class %s.",
                da_class_of(*slot));
    } else if (step->kind == MM_FIELD && spreads && step + 1 == update->end) {
        spread_over_objects(slot, step, update);
    } else if (step->kind == MM_FIELD) {
        if ((*slot)->numel != 1)
            da_fail("MATLAB:scalarStrucRequired",
                    "Assigning the property '%s' needs one object, not a %s array.", step->field,
                    da_shape_text(*slot));
        update_member(slot, 0, step, update);
    } else if (mm_class_of(*slot)->paren) {
        update_by_key(da_hold(*slot), step, update);
    } else if (step + 1 == update->end) {
        update_elements(slot, step, update);
    } else if (step[1].kind != MM_FIELD) {
        da_fail("MATLAB:index:invalidChain", "In an assignment, only a field can follow ().");
    } else if (spreads && step + 2 == update->end) {
        DArray **part = mm_temporary_slot(mm_plain_step(*slot, step, MM_THEN_MORE, 1));
        spread_over_objects(part, step + 1, update);
        mm_assign_objects(slot, step, *part);
    } else {
        update_in_element(slot, step, update);
    }
}

MMAssignment mm_assignment;

static void call_subsasgn(DArray **slot, const MMStep *step, const MMUpdate *update) {
    const MMClass *cls = mm_class_of(*slot);
    const MMFunction *method = mm_find_method(cls, "subsasgn");
    DArray **args = da_scratch(update->count + 2, sizeof(DArray *)), *result;
    args[0] = da_hold(*slot);
    args[1] = mm_steps_value((int)(update->end - step), step);
    for (int64_t k = 0; k < update->count; k++)
        args[k + 2] = update->values ? update->values[k] : da_empty();
    mm_assignment = (MMAssignment){mm_frame, slot};
    mm_call(method, (int)update->count + 2, args, !cls->is_handle || method->max_out > 0, &result);
    if (result)
        da_store(slot, result);
}

void mm_update_object(DArray **slot, const MMStep *step, const MMUpdate *update) {
    const MMClass *cls = mm_class_of(*slot);
    if (cls->definition && mm_layout(cls)->has_subsasgn && !mm_insider(*slot))
        call_subsasgn(slot, step, update);
    else
        mm_update_plainly(slot, step, update);
}
