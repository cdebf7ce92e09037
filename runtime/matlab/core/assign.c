/* Assignment to part of a variable, as in a.b(2).c{3} = v.
 *
 * The walk goes down through the parts that exist, making each writable, which changes no value.
 * Where a part is missing, the rest of the path is built aside and then put in with one step. So
 * the only change comes last, after every check, and an error leaves the variable as it was. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "darray/container.h"
#include "darray/error.h"
#include "darray/text.h"
#include "runtime/matlab/core/frame.h"
#include "runtime/matlab/core/subscript.h"
#include "runtime/matlab/objects/member.h"

/* An unassigned variable and [] may become a cell or a struct. */
static bool is_blank(const DArray *value) {
    return !value || (value->numel == 0 && da_is_plain(value));
}

static bool is_empty_cell(const DArray *value) {
    return value && value->cls == DA_CELL && value->numel == 0;
}

DArray **mm_temporary_slot(DArray *value) {
    DArray **slot = da_slots(da_new_matrix(DA_CELL, 1, 1));
    da_store(slot, value);
    return slot;
}

/* What the steps from `step` on make of an unassigned variable (borrowed). */
static DArray *build_part(const MMStep *step, const MMUpdate *update) {
    if (step == update->end && update->values)
        return update->values[0];
    DArray **slot = mm_temporary_slot(NULL);
    mm_update_part(slot, step, update);
    return *slot;
}

static void check_new_field(const char *name) {
    bool is_valid = isalpha((unsigned char)name[0]);
    for (const char *next = name; is_valid && *next; next++)
        is_valid = isalnum((unsigned char)*next) || *next == '_';
    if (!is_valid)
        da_fail("MATLAB:AddField:InvalidFieldName", "Invalid field name: '%s'.", name);
}

/* The number of the field, or -1 if it is still to be added. */
static int field_to_update(const DArray *base, const char *name) {
    if (base->cls != DA_STRUCT)
        da_fail("MATLAB:structAssToNonStruct",
                "Cannot assign the field '%s' of a value of class %s.", name, da_class_of(base));
    int field = da_find_field(base, name);
    if (field < 0)
        check_new_field(name);
    return field;
}

void mm_check_target_count(int64_t selected, int64_t given) {
    if (selected != given)
        da_fail("MATLAB:index:expected_one_output_for_assignment",
                "The left side selects %" PRId64 " elements, where %" PRId64 " %s needed.",
                selected, given, given == 1 ? "is" : "are");
}

MMStep mm_corner_of(const DArray *base, const MMStep *step, int64_t expected) {
    DaSubscript *corner = da_scratch(step->count, sizeof *corner);
    int64_t selected = 1;
    for (int k = 0; k < step->count; k++) {
        MMSelection selection = mm_selection(base, k, step->count, step->subscripts);
        if (__builtin_mul_overflow(selected, selection.count, &selected))
            selected = INT64_MAX;
        corner[k] = (DaSubscript){NULL, selection.highest, 1, 1};
    }
    if (expected >= 0)
        mm_check_target_count(selected, expected);
    return (MMStep){step->kind, step->count, corner, NULL};
}

MMStep mm_spread_step(const MMStep *step) {
    MMStep spread = *step;
    spread.subscripts = mm_spread_subscripts(&spread.count, step->subscripts);
    if (spread.count == 0)
        da_fail("MATLAB:badsubscript", "An indexed assignment needs at least one subscript.");
    return spread;
}

/* The offset of the one element that a step selects, or -1 if it lies outside; `corner` then has
 * its subscripts. */
static int64_t locate(const DArray *base, const MMStep *step, MMStep *corner) {
    int64_t offset = mm_quick_offset(base, step->count, step->subscripts);
    if (offset >= 0)
        return offset;
    *corner = mm_spread_step(step);
    *corner = mm_corner_of(base, corner, 1);
    return da_element_offset(base, corner->count, corner->subscripts);
}

static void set_field(DArray **slot, int64_t element, const char *name, DArray *value) {
    DArray *base = da_unshare(slot);
    da_store(da_field_slot(base, element, da_add_field(base, name)), value);
}

/* Grows a struct array to reach the corner, and returns that element's offset. */
static int64_t grow_to(DArray **slot, const MMStep *corner) {
    DArray *element = da_new_like(*slot, 2, (int64_t[]){1, 1});
    da_assign(slot, corner->count, corner->subscripts, element);
    return da_element_offset(*slot, corner->count, corner->subscripts);
}

/* [s.name] = values */
static void spread_over_field(DArray **slot, const char *name, const MMUpdate *update) {
    mm_check_target_count((*slot)->numel, update->count);
    DArray *base = da_unshare(slot);
    int field = da_add_field(base, name);
    for (int64_t k = 0; k < update->count; k++)
        da_store(da_field_slot(base, k, field), update->values[k]);
}

static bool spreads_at(const MMStep *step, const MMUpdate *update) {
    return update->count != 1 && step + 1 == update->end;
}

/* An object's methods may replace the variable under way, so its container is kept alive. */
void mm_update_slot(DArray **slot, int64_t index, const MMStep *step, const MMUpdate *update) {
    DArray **place = &da_slots(da_unshare(slot))[index];
    if (step < update->end && *place && (*place)->cls == DA_OBJECT)
        da_hold(*slot);
    mm_update_part(place, step, update);
}

static void update_field(DArray **slot, const MMStep *step, const MMUpdate *update) {
    int field = field_to_update(*slot, step->field);
    if (spreads_at(step, update)) {
        spread_over_field(slot, step->field, update);
        return;
    }
    if ((*slot)->numel != 1)
        da_fail("MATLAB:scalarStrucRequired",
                "Assigning the field '%s' needs one struct, not a %s array.", step->field,
                da_shape_text(*slot));
    if (field >= 0)
        mm_update_slot(slot, field, step + 1, update);
    else
        set_field(slot, 0, step->field, build_part(step + 1, update));
}

/* [s(subscripts).name] = values */
static void spread_over_elements(DArray **slot, const MMStep *step, const MMUpdate *update) {
    MMStep paren = mm_spread_step(step);
    MMStep corner = mm_corner_of(*slot, &paren, update->count);
    if (update->count == 0)
        return;
    if (da_element_offset(*slot, corner.count, corner.subscripts) < 0)
        grow_to(slot, &corner);
    da_add_field(da_unshare(slot), step[1].field);
    DArray **part = mm_temporary_slot(da_index(*slot, paren.count, paren.subscripts));
    spread_over_field(part, step[1].field, update);
    da_assign(slot, paren.count, paren.subscripts, *part);
}

/* The offset of the element that a step selects in a struct array, or -1. An unshared vector grows
 * by it if it is just past the end. */
static int64_t reach_quickly(DArray *structs, const MMStep *step) {
    int64_t offset = mm_quick_offset(structs, step->count, step->subscripts);
    if (offset >= 0 || step->count != 1)
        return offset;
    offset = mm_quick_position(step->subscripts, structs->numel + 1);
    return da_extend_container(structs, offset + 1) ? offset : -1;
}

/* s(subscripts).name, which is two steps. */
static void update_element_field(DArray **slot, const MMStep *step, const MMUpdate *update) {
    const char *name = step[1].field;
    int field = field_to_update(*slot, name);
    if (spreads_at(step + 1, update)) {
        spread_over_elements(slot, step, update);
        return;
    }
    MMStep corner = *step;
    bool cannot_fail = field >= 0 && step + 2 == update->end;
    int64_t offset = cannot_fail ? reach_quickly(*slot, step) : -1;
    if (offset < 0)
        offset = locate(*slot, step, &corner);
    if (offset >= 0 && field >= 0) {
        mm_update_slot(slot, offset * da_field_count(*slot) + field, step + 2, update);
        return;
    }
    DArray *part = build_part(step + 2, update);
    if (offset >= 0 || field >= 0) {
        set_field(slot, offset >= 0 ? offset : grow_to(slot, &corner), name, part);
        return;
    }
    /* Either of the two changes could run out of memory, and a new field moves every element. */
    DArray **copy = mm_temporary_slot(*slot);
    set_field(copy, grow_to(copy, &corner), name, part);
    da_store(slot, *copy);
}

/* [c{subscripts}] = values */
static void spread_over_cells(DArray **slot, const MMStep *step, const MMUpdate *update) {
    MMStep brace = mm_spread_step(step);
    mm_corner_of(*slot, &brace, update->count);
    if (update->count == 0)
        return;
    /* da_assign compares shapes without their ones. */
    DaShape shape = {2, {1, 1}};
    for (int k = 0, filled = 0; k < brace.count && filled < DA_MAX_DIMS; k++) {
        int64_t count = mm_selection(*slot, k, brace.count, brace.subscripts).count;
        if (count != 1)
            shape.dims[filled++] = count;
        shape.ndims = filled > 2 ? filled : 2;
    }
    DArray *cells = da_reshape(da_cell_of(update->count, update->values), shape.ndims, shape.dims);
    da_assign(slot, brace.count, brace.subscripts, cells);
}

/* s{subscripts} is the chars of one string. */
static void update_string(DArray **slot, const MMStep *step, const MMUpdate *update) {
    if (spreads_at(step, update))
        da_fail("Isthmus:unsupported", "Braces can assign only one string at a time.");
    MMStep corner = *step;
    int64_t offset = locate(*slot, step, &corner);
    DArray *old = offset >= 0 ? da_slots(*slot)[offset] : NULL;
    DArray **chars = mm_temporary_slot(old && !da_is_missing(old) ? old : da_text(""));
    mm_update_part(chars, step + 1, update);
    da_assign(slot, corner.count, corner.subscripts, da_string(*chars));
}

static void update_cell(DArray **slot, const MMStep *step, const MMUpdate *update) {
    if ((*slot)->cls == DA_STRING) {
        update_string(slot, step, update);
        return;
    }
    if ((*slot)->cls != DA_CELL)
        da_fail("MATLAB:cellAssToNonCell", "Cannot assign with braces to a value of class %s.",
                da_class_of(*slot));
    if (spreads_at(step, update)) {
        spread_over_cells(slot, step, update);
        return;
    }
    MMStep corner = *step;
    int64_t offset = locate(*slot, step, &corner);
    if (offset >= 0) {
        mm_update_slot(slot, offset, step + 1, update);
        return;
    }
    DArray *part = build_part(step + 1, update);
    da_assign(slot, corner.count, corner.subscripts, da_cell_of(1, &part));
}

/* Stores a real double in an element of an unshared array of them, if that is what is asked. */
static bool store_quickly(DArray *array, const MMStep *step, const DArray *value) {
    if (!array || array->cls != DA_DOUBLE || array->is_complex || !da_is_writable(array) ||
        value->cls != DA_DOUBLE || value->is_complex || value->numel != 1)
        return false;
    int64_t offset = mm_quick_offset(array, step->count, step->subscripts);
    if (offset >= 0)
        ((double *)array->data)[offset] = *(const double *)value->data;
    return offset >= 0;
}

/* The same for one struct, and an array of structs with its fields. */
static bool store_struct_quickly(DArray *structs, const MMStep *step, const DArray *value) {
    if (!structs || structs->cls != DA_STRUCT || structs->refs > 1 || value->cls != DA_STRUCT ||
        value->numel != 1 || !da_same_fields(structs, value))
        return false;
    int64_t offset = reach_quickly(structs, step);
    if (offset >= 0)
        da_copy_elements(structs, offset, value, 0, 1);
    return offset >= 0;
}

static void update_elements(DArray **slot, const MMStep *step, const MMUpdate *update) {
    if (update->values && (store_quickly(*slot, step, update->values[0]) ||
                           store_struct_quickly(*slot, step, update->values[0])))
        return;
    MMStep paren = mm_spread_step(step);
    if (update->values && update->values[0]->cls == DA_OBJECT)
        mm_assign_objects(slot, &paren, update->values[0]);
    else if (update->values)
        da_assign(slot, paren.count, paren.subscripts, update->values[0]);
    else
        da_delete(slot, paren.count, paren.subscripts);
}

/* The container that a step makes of a blank value, before the step is applied to it. */
static DArray *new_container(const DArray *blank, MMStepKind kind) {
    if (kind == MM_FIELD)
        return da_new_struct(0, NULL, 2, (int64_t[]){1, 1});
    DaShape shape = blank ? da_shape(blank) : (DaShape){2, {0, 0}};
    return kind == MM_BRACE ? da_new(DA_CELL, false, shape.ndims, shape.dims)
                            : da_new_struct(0, NULL, shape.ndims, shape.dims);
}

void mm_update_part(DArray **slot, const MMStep *step, const MMUpdate *update) {
    if (step == update->end) {
        da_store(slot, update->values ? update->values[0] : da_empty());
    } else if (*slot && (*slot)->cls == DA_OBJECT) {
        mm_update_object(slot, step, update);
    } else if (step->kind == MM_PAREN && step + 1 == update->end) {
        update_elements(slot, step, update);
    } else if (step->kind == MM_PAREN && step[1].kind != MM_FIELD) {
        da_fail("MATLAB:index:invalidChain", "In an assignment, only a field can follow ().");
    } else if (is_blank(*slot)) {
        DArray **container = mm_temporary_slot(new_container(*slot, step->kind));
        mm_update_part(container, step, update);
        da_store(slot, *container);
    } else if (step->kind == MM_PAREN && is_empty_cell(*slot)) {
        da_store(slot, build_part(step, update)); /* pMatlab's maps make a struct of {} */
    } else if (step->kind == MM_FIELD) {
        update_field(slot, step, update);
    } else if (step->kind == MM_BRACE) {
        update_cell(slot, step, update);
    } else {
        update_element_field(slot, step, update);
    }
}

void mm_assign_path(DArray **slot, int step_count, const MMStep *steps, DArray *value) {
    mm_update_part(slot, steps, &(MMUpdate){steps + step_count, &value, 1});
}

static void for_each_operand(int step_count, const MMStep *steps, DArray *value,
                             DArray *(*action)(DArray *)) {
    if (value)
        action(value);
    for (const MMStep *step = steps; step < steps + step_count; step++)
        for (int k = 0; step->kind != MM_FIELD && k < step->count; k++)
            if (step->subscripts[k].value)
                action(step->subscripts[k].value);
}

/* Releases the temporaries that may share a part of the variable. The others stay, for scratch
 * memory is among them, and field names are in that. The operands are held, so that one that *is* a
 * part of the variable, as in p(p) = p, makes the write go to a copy. */
static void release_sharers(int step_count, const MMStep *steps, DArray *value) {
    size_t kept = mm_frame->mark;
    for (size_t k = kept; k < da_pool.count; k++) {
        DArray *temporary = da_pool.values[k];
        if (da_is_plain(temporary) && da_is_writable(temporary)) {
            da_pool.values[k] = da_pool.values[kept];
            da_pool.values[kept++] = temporary;
        }
    }
    for_each_operand(step_count, steps, value, da_retain);
    if (da_pool.count > kept)
        da_drain(kept);
    for_each_operand(step_count, steps, value, da_disown);
}

void mm_assign(DArray **slot, int step_count, const MMStep *steps, DArray *value) {
    if (value->cls == DA_LIST)
        value = mm_list_item(value, 0);
    bool is_paren = step_count == 1 && steps->kind == MM_PAREN;
    DArray *key = is_paren && *slot ? mm_only_key(*slot, steps->count, steps->subscripts) : NULL;
    if (key && mm_class_of(*slot)->set_paren) {
        mm_class_of(*slot)->set_paren(da_hold(*slot), 1, &key, value);
    } else if (!is_paren || !store_quickly(*slot, steps, value)) {
        release_sharers(step_count, steps, value);
        mm_assign_path(slot, step_count, steps, value);
    }
    mm_drain();
}

void mm_delete(DArray **slot, int step_count, const MMStep *steps) {
    release_sharers(step_count, steps, NULL);
    mm_update_part(slot, steps, &(MMUpdate){steps + step_count, NULL, 1});
    mm_drain();
}

void mm_assign_list(DArray **slot, int step_count, const MMStep *steps, DArray *list,
                    int64_t first) {
    int64_t count = mm_target_count(*slot, step_count, steps);
    if (count == 1) {
        mm_assign(slot, step_count, steps, mm_list_item(list, first));
        return;
    }
    if (count > 0)
        mm_list_item(list, first + count - 1);
    release_sharers(step_count, steps, list);
    DArray *const *values = count > 0 ? da_slots(list) + first : &list;
    mm_update_part(slot, steps, &(MMUpdate){steps + step_count, values, count});
    mm_drain();
}

void mm_assign_optional(DArray **slot, int step_count, const MMStep *steps, DArray *value) {
    static const DaSubscript first = {NULL, 1, 1, 1};
    if (!value || steps[step_count - 1].kind != MM_BRACE) {
        mm_assign_list(slot, step_count, steps, da_list_of(0, NULL), 0);
        return;
    }
    MMStep *path = da_scratch(step_count, sizeof *path);
    memcpy(path, steps, (size_t)step_count * sizeof *path);
    path[step_count - 1] = (MMStep){MM_BRACE, 1, &first, NULL};
    mm_assign(slot, step_count, path, value);
}
