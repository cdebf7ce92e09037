/* cellfun, arrayfun and structfun: one loop that calls a function on each element and collects its
 * outputs. The temporaries of each call are drained, so the results grow in the slots of a cell. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "darray/sparse/sparse.h"
#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/containers/queries.h"
#include "runtime/matlab/core/class.h"
#include "runtime/matlab/core/exception.h"
#include "runtime/matlab/core/frame.h"

typedef struct Mapping {
    const MMCall *call;
    DArray *callee, *handler; /* handles; there may be no handler */
    bool is_uniform, opens_cells;
    int input_count;
    DArray *const *inputs;
    DArray **args;    /* of one call; args[-1] is for the handler's first argument */
    DArray **outputs; /* of one call */
    DArray *results;  /* a cell, with a slot for each output */
} Mapping;

/* `kind` completes an identifier such as MATLAB:cellfun:NotAScalarOutput. */
static const char *identifier(const MMCall *call, const char *kind) {
    enum { ROOM = 80 };
    char *text = da_scratch(ROOM, 1);
    snprintf(text, ROOM, "MATLAB:%s:%s", call->function->name, kind);
    return text;
}

/* Held, since the function may overwrite the variable that it came from. */
static DArray *handle_argument(const MMCall *call, int index) {
    DArray *callee = call->args[index];
    return callee->cls == DA_HANDLE ? da_hold(callee) : mm_handle(mm_function_of(callee), NULL);
}

static bool abbreviates(const DArray *value, const char *option) {
    if (!da_is_text(value))
        return false;
    const char *text = da_utf8(value);
    return strlen(text) >= 2 && strncasecmp(text, option, strlen(text)) == 0;
}

static Mapping read_arguments(const MMCall *call) {
    Mapping mapping = {.call = call, .is_uniform = true, .inputs = call->args + 1};
    mapping.callee = handle_argument(call, 0);
    int end = call->nargin;
    while (end >= 4 && (abbreviates(call->args[end - 2], "UniformOutput") ||
                        abbreviates(call->args[end - 2], "ErrorHandler")))
        end -= 2;
    for (int k = end; k < call->nargin; k += 2) {
        if (abbreviates(call->args[k], "UniformOutput"))
            mapping.is_uniform = mm_arg_flag(call, k + 1);
        else
            mapping.handler = handle_argument(call, k + 1);
    }
    mapping.input_count = end - 1;
    return mapping;
}

static void hold_inputs(const Mapping *mapping) {
    const MMCall *call = mapping->call;
    for (int k = 0; k < mapping->input_count; k++) {
        const DArray *input = da_hold(mapping->inputs[k]);
        if (mapping->opens_cells && input->cls != DA_CELL && input->cls != DA_STRING)
            mm_fail(call, identifier(call, "NotACell"),
                    "argument %d must be a cell array or an option, not a %s", k + 2,
                    da_class_of(input));
        if (!da_same_shape(input, mapping->inputs[0]))
            mm_fail(call, identifier(call, "InputSizeMismatch"),
                    "all inputs must have one size, not %s and %s",
                    da_shape_text(mapping->inputs[0]), da_shape_text(input));
    }
}

static DArray *describe_failure(const DArray *exception, int64_t index) {
    DArray *failure = da_new_struct(0, NULL, 2, (int64_t[]){1, 1});
    da_set_field(failure, "message", mm_exception_field(exception, MM_MESSAGE));
    da_set_field(failure, "identifier", mm_exception_field(exception, MM_IDENTIFIER));
    da_set_field(failure, "index", da_scalar((double)index + 1));
    return failure;
}

static void call_guarded(const Mapping *mapping, int64_t index) {
    int nargout = mapping->call->nargout;
    MMTry attempt;
    mm_try_begin(&attempt);
    if (setjmp(attempt.jump.jump)) {
        mapping->args[-1] = describe_failure(mm_catch(&attempt), index);
        mm_feval(mapping->handler, mapping->input_count + 1, mapping->args - 1, nargout,
                 mapping->outputs);
        return;
    }
    mm_feval(mapping->callee, mapping->input_count, mapping->args, nargout, mapping->outputs);
    mm_try_end(&attempt);
}

static void call_on_element(const Mapping *mapping, int64_t index) {
    for (int k = 0; k < mapping->input_count; k++) {
        DArray *input = mapping->inputs[k];
        mapping->args[k] = mapping->opens_cells
                               ? da_slots(input)[index]
                               : da_index(input, 1, &(DaSubscript){NULL, index + 1, 1, 1});
    }
    if (mapping->handler)
        call_guarded(mapping, index);
    else
        mm_feval(mapping->callee, mapping->input_count, mapping->args, mapping->call->nargout,
                 mapping->outputs);
}

static bool forms_arrays(const DArray *value) {
    const MMClass *cls = mm_class_of(value);
    return cls && !cls->paren && !cls->type.destroy;
}

static void collect_scalar(const Mapping *mapping, DArray **slot, int64_t index, DArray *value) {
    const MMCall *call = mapping->call;
    const DArray *guide = mapping->inputs[0];
    if (value->numel == 1)
        value = da_full(value);
    if (value->numel != 1 || (value->cls > DA_STRUCT && !forms_arrays(value)))
        mm_fail(call, identifier(call, "NotAScalarOutput"),
                "the output at index %" PRId64 " is a %s %s; set 'UniformOutput' to false",
                index + 1, da_shape_text(value), da_class_of(value));
    if (index == 0)
        da_store(slot, da_new_like(value, guide->ndims, guide->dims));
    if (value->cls != (*slot)->cls || mm_class_of(value) != mm_class_of(*slot))
        mm_fail(call, identifier(call, "MismatchInOutputTypes"),
                "the output at index %" PRId64 " is of class %s, but the first was %s", index + 1,
                da_class_of(value), da_class_of(*slot));
    if (value->cls >= DA_STRUCT && !(value = da_match_fields(value, *slot)))
        mm_fail(call, identifier(call, "MismatchInOutputTypes"),
                "the output at index %" PRId64 " has other fields than the first", index + 1);
    if (value->is_complex && !(*slot)->is_complex)
        da_store(slot, da_to_complex(*slot));
    da_copy_elements(*slot, index, (*slot)->is_complex ? da_to_complex(value) : value, 0, 1);
}

static void collect(const Mapping *mapping, int64_t index) {
    for (int64_t k = 0; k < mapping->results->numel; k++) {
        DArray **slot = &da_slots(mapping->results)[k];
        if (mapping->is_uniform)
            collect_scalar(mapping, slot, index, mapping->outputs[k]);
        else
            da_store(&da_slots(*slot)[index], mapping->outputs[k]);
    }
}

/* Sets the call's outputs, unless it asked for none and the function gave none. */
static void run(Mapping *mapping) {
    const MMCall *call = mapping->call;
    hold_inputs(mapping);
    const DArray *guide = mapping->inputs[0];
    int places = call->nargout > 1 ? call->nargout : 1;
    mapping->args = (DArray **)da_scratch(mapping->input_count + 1, sizeof(DArray *)) + 1;
    mapping->outputs = da_scratch(places, sizeof(DArray *));
    mapping->results = da_new_matrix(DA_CELL, 1, places);
    for (int k = 0; k < places && (!mapping->is_uniform || guide->numel == 0); k++)
        da_store(&da_slots(mapping->results)[k], da_new(mapping->is_uniform ? DA_DOUBLE : DA_CELL,
                                                        false, guide->ndims, guide->dims));
    bool has_outputs = true;
    size_t mark = da_mark();
    for (int64_t index = 0; index < guide->numel; index++) {
        call_on_element(mapping, index);
        if (index > 0 && has_outputs != (mapping->outputs[0] != NULL))
            mm_fail(call, identifier(call, "MismatchInOutputs"),
                    "the function returned a value for some elements but not for others");
        has_outputs = mapping->outputs[0] != NULL;
        if (has_outputs)
            collect(mapping, index);
        da_drain(mark);
    }
    for (int k = 0; has_outputs && k < places; k++)
        call->out[k] = da_narrow(da_slots(mapping->results)[k]);
}

void mm_builtin_cellfun(const MMCall *call) {
    call->out[0] = mm_query_cells(call);
    if (call->out[0])
        return;
    Mapping mapping = read_arguments(call);
    mapping.opens_cells = true;
    run(&mapping);
}

void mm_builtin_arrayfun(const MMCall *call) {
    Mapping mapping = read_arguments(call);
    run(&mapping);
}

void mm_builtin_structfun(const MMCall *call) {
    Mapping mapping = read_arguments(call);
    const DArray *source = da_hold(call->args[1]);
    if (source->cls != DA_STRUCT || source->numel != 1 || mapping.input_count != 1)
        mm_fail(call, identifier(call, "NotAScalarStruct"), "the input must be one 1x1 struct");
    int count = da_field_count(source);
    DArray *column = da_transpose(da_cell_of(count, da_slots(source)), false);
    mapping.inputs = &column;
    mapping.opens_cells = true;
    run(&mapping);
    for (int k = 0; !mapping.is_uniform && call->out[0] && k < mapping.results->numel; k++) {
        DArray *result = da_new_like(source, source->ndims, source->dims);
        for (int field = 0; field < count; field++)
            da_store(da_field_slot(result, 0, field), da_slots(call->out[k])[field]);
        call->out[k] = result;
    }
}
