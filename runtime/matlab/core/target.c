/* Questions about the target of an assignment, asked before it is made. A part that does not exist
 * yet counts as [], and a path that is wrong is left for the assignment to refuse. */
#include "darray/container.h"
#include "runtime/matlab/core/access.h"
#include "runtime/matlab/core/subscript.h"
#include "runtime/matlab/objects/member.h"

/* The offset of the one existing element that a step selects, or -1. */
static int64_t existing_offset(const DArray *base, const MMStep *step) {
    int64_t offset = mm_quick_offset(base, step->count, step->subscripts);
    if (offset >= 0)
        return offset;
    int count = step->count;
    const DaSubscript *subscripts = mm_spread_subscripts(&count, step->subscripts);
    if (count == 0)
        return -1;
    DaSubscript *scalars = da_scratch(count, sizeof *scalars);
    for (int k = 0; k < count; k++) {
        MMSelection selection = mm_selection(base, k, count, subscripts);
        if (selection.count != 1)
            return -1;
        scalars[k] = (DaSubscript){NULL, selection.highest, 1, 1};
    }
    return da_element_offset(base, count, scalars);
}

static DArray *field_at(const DArray *base, int64_t element, const char *name) {
    int field = base->cls == DA_STRUCT && element >= 0 ? da_find_field(base, name) : -1;
    return field < 0 ? NULL : *da_field_slot(base, element, field);
}

static DArray *part_of_object(DArray *object, const MMStep *step, bool is_for_end) {
    const MMClass *cls = mm_class_of(object);
    if (mm_defers_reading(object))
        return is_for_end ? mm_object_step(object, step, MM_THEN_MORE, 1) : NULL;
    if (step->kind == MM_FIELD)
        return object->numel == 1 ? mm_single(mm_object_step(object, step, MM_LAST, 1)) : NULL;
    if (step->kind == MM_BRACE)
        return NULL;
    if (cls->paren) {
        int count;
        DArray *const *keys = mm_step_arguments(step, &count);
        return cls->paren(object, count, keys, true);
    }
    int64_t offset = existing_offset(object, step);
    return offset < 0 ? NULL : mm_object_at(object, offset);
}

/* The part that the steps lead to (borrowed), or NULL. Only an `end` is worth a call of subsref. */
static DArray *existing_part(DArray *part, int step_count, const MMStep *steps, bool is_for_end) {
    for (int k = 0; part && k < step_count; k++) {
        const MMStep *step = &steps[k];
        if (part->cls == DA_OBJECT) {
            part = part_of_object(part, step, is_for_end);
        } else if (step->kind == MM_FIELD) {
            part = field_at(part, part->numel == 1 ? 0 : -1, step->field);
        } else if (step->kind == MM_BRACE) {
            int64_t offset = part->cls == DA_CELL ? existing_offset(part, step) : -1;
            part = offset < 0 ? NULL : da_slots(part)[offset];
        } else if (k + 1 < step_count && step[1].kind == MM_FIELD) {
            part = field_at(part, existing_offset(part, step), steps[++k].field);
        } else {
            part = NULL;
        }
    }
    return part;
}

static int64_t selected_count(DArray *root, int step_count, const MMStep *steps) {
    const MMStep *last = &steps[step_count - 1];
    int count = last->count;
    const DaSubscript *subscripts = mm_spread_subscripts(&count, last->subscripts);
    if (count == 0)
        return 1;
    return da_selection_size(existing_part(root, step_count - 1, steps, false), count, subscripts);
}

int64_t mm_target_count(DArray *root, int step_count, const MMStep *steps) {
    if (step_count == 0 || steps[step_count - 1].kind == MM_PAREN)
        return 1;
    if (steps[step_count - 1].kind == MM_BRACE)
        return selected_count(root, step_count, steps);
    if (step_count > 1 && steps[step_count - 2].kind == MM_PAREN)
        return selected_count(root, step_count - 1, steps);
    const DArray *base = existing_part(root, step_count - 1, steps, false);
    bool has_elements =
        base && (base->cls == DA_STRUCT || (base->cls == DA_OBJECT && !mm_defers_reading(base)));
    return has_elements ? base->numel : 1;
}

int64_t mm_target_end(DArray *root, int step_count, const MMStep *steps, int position, int count) {
    return mm_end_of(existing_part(root, step_count, steps, true), position, count);
}
