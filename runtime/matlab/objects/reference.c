/* A class's subsref gets a whole chain of indexing at once, but code is compiled step by step. So a
 * step that is not the last gives a *reference*: the object and the steps so far. It lives only
 * until the next step, or until an `end` needs to know what it stands for. */
#include <string.h>

#include "darray/container.h"
#include "darray/error.h"
#include "darray/text.h"
#include "runtime/matlab/core/subscript.h"
#include "runtime/matlab/objects/dispatch.h"
#include "runtime/matlab/objects/member.h"

enum { TYPE, SUBS };
enum { BASE, STEPS };

static const MMClass reference_class = {.type.name = "reference"};
static const char *const step_types[] = {[MM_PAREN] = "()", [MM_BRACE] = "{}", [MM_FIELD] = "."};

DArray *const *mm_step_arguments(const MMStep *step, int *count) {
    DArray **args = da_scratch(step->count + MM_ROOM, sizeof(DArray *));
    for (int k = 0; k < step->count; k++)
        args[k] = mm_subscript_value(&step->subscripts[k]);
    *count = step->count;
    return mm_spread(count, args, args + step->count);
}

static DArray *new_steps(int64_t count) {
    return da_new_struct(2, (const char *[]){"type", "subs"}, 2, (int64_t[]){1, count});
}

static void put_step(DArray *steps, int64_t index, const MMStep *step) {
    da_store(da_field_slot(steps, index, TYPE), da_text(step_types[step->kind]));
    int count = 0;
    DArray *const *args = step->kind == MM_FIELD ? NULL : mm_step_arguments(step, &count);
    da_store(da_field_slot(steps, index, SUBS),
             args ? da_cell_of(count, args) : da_text(step->field));
}

DArray *mm_steps_value(int count, const MMStep *steps) {
    DArray *value = new_steps(count);
    for (int k = 0; k < count; k++)
        put_step(value, k, &steps[k]);
    return value;
}

static _Noreturn void fail_steps(const char *fault) {
    da_fail("MATLAB:subsArgNotStruc", "The subscripts are malformed: %s.", fault);
}

static MMStep step_of(const DArray *type, DArray *subs) {
    MMStep step = {MM_PAREN, 0, NULL, NULL};
    const char *text = da_is_text(type) ? da_utf8(type) : "";
    while (step.kind < MM_FIELD && strcmp(text, step_types[step.kind]) != 0)
        step.kind++;
    if (strcmp(text, step_types[step.kind]) != 0)
        fail_steps("a type must be '()', '{}' or '.'");
    if (step.kind == MM_FIELD) {
        step.field =
            mm_field_name(subs->cls == DA_CELL && subs->numel == 1 ? *da_slots(subs) : subs);
        return step;
    }
    if (da_is_text(subs) && strcmp(da_utf8(subs), ":") == 0)
        subs = da_cell_of(1, &subs);
    if (subs->cls != DA_CELL || subs->numel >= MM_MANY)
        fail_steps("the subs of () and {} must be a cell array or ':'");
    DaSubscript *subscripts = da_scratch(subs->numel, sizeof *subscripts);
    for (int64_t k = 0; k < subs->numel; k++)
        subscripts[k] = (DaSubscript){.value = da_slots(subs)[k]};
    step.count = (int)subs->numel;
    step.subscripts = subscripts;
    return step;
}

const MMStep *mm_steps_of(const DArray *value, int *count) {
    int type = value->cls == DA_STRUCT ? da_find_field(value, "type") : -1;
    int subs = value->cls == DA_STRUCT ? da_find_field(value, "subs") : -1;
    if (type < 0 || subs < 0 || value->numel > DA_MAX_NESTING)
        fail_steps("they must be a struct array with the fields type and subs");
    *count = (int)value->numel;
    MMStep *steps = da_scratch(*count, sizeof *steps);
    for (int k = 0; k < *count; k++)
        steps[k] = step_of(*da_field_slot(value, k, type), *da_field_slot(value, k, subs));
    return steps;
}

bool mm_defers_reading(const DArray *object) {
    const MMClass *cls = mm_class_of(object);
    return cls == &reference_class ||
           (cls->definition && mm_layout(cls)->has_subsref && !mm_insider(object));
}

/* A class may say that braces or a dot give it several values, as they do a cell or a struct. */
static int count_outputs(DArray *object, DArray *steps, int nargout) {
    const char *last = da_utf8(*da_field_slot(steps, steps->numel - 1, TYPE));
    if (nargout > 1 || *last == '(')
        return nargout;
    DArray *context = da_text(nargout == 0 ? "Statement" : "Expression");
    const DArray *count =
        mm_try_method("numArgumentsFromSubscript", 3, (DArray *[]){object, steps, context});
    if (!count)
        return nargout;
    if (!da_is_numeric(count) || count->numel != 1 ||
        !(da_real_at(count, 0) >= 0 && da_real_at(count, 0) < MM_MANY))
        da_fail("MATLAB:numArgumentsFromSubscript", "numArgumentsFromSubscript must give a count.");
    return (int)da_real_at(count, 0);
}

static DArray *call_subsref(DArray *object, DArray *steps, int nargout) {
    nargout = count_outputs(object, steps, nargout);
    DArray **out = mm_output_places(nargout);
    mm_call(mm_find_method(mm_class_of(object), "subsref"), 2, (DArray *[]){object, steps}, nargout,
            out);
    return mm_outputs_as_list(nargout, out);
}

DArray *mm_deferred_step(DArray *object, const MMStep *step, MMSequel sequel, int nargout) {
    const DArray *earlier = NULL;
    if (mm_class_of(object) == &reference_class) {
        earlier = da_slots(object)[STEPS];
        object = da_slots(object)[BASE];
    }
    int64_t count = earlier ? earlier->numel : 0;
    DArray *steps = new_steps(count + 1);
    if (earlier)
        da_copy_elements(steps, 0, earlier, 0, count);
    put_step(steps, count, step);
    if (sequel == MM_LAST)
        return call_subsref(object, steps, nargout);
    DArray *reference = da_new_object(&reference_class.type, 2, (const char *[]){"base", "steps"});
    da_store(&da_slots(reference)[BASE], object);
    da_store(&da_slots(reference)[STEPS], steps);
    return reference;
}

DArray *mm_settle(DArray *value) {
    if (mm_class_of(value) != &reference_class)
        return value;
    return mm_single(call_subsref(da_slots(value)[BASE], da_slots(value)[STEPS], 1));
}
