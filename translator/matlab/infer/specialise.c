/* Inference across functions. A function gets one form for each signature that it is called with,
 * up to a cap. A form's results start at "it never returns" and only grow; when they do, its
 * callers are analysed again. So recursion needs no special case. */
#include "translator/matlab/infer/infer.h"
#include "translator/matlab/infer/small.h"
#include "translator/matlab/optimise/effects.h"
#include "translator/matlab/optimise/optimise.h"

enum { MAX_SPECS_PER_FUNCTION = 12, MAX_ANALYSIS_DEPTH = 100 };
/* Forms for small shapes are counted apart. A call outside any loop gets one only if there are few.
 */
enum { MAX_SHAPED_SPECS = 8, FEW_SHAPED_SPECS = 2 };

typedef enum Detail { DETAIL_SHAPES, DETAIL_CLASSES, DETAIL_NONE } Detail;

static Type coarsen_keeping_shape(Type type) {
    return with_small_dims(type_coarsen(type), type);
}

static void mark_stale(Program *program, Spec *spec) {
    if (!spec->is_stale)
        PUSH(program->arena, program->stale, spec);
    spec->is_stale = true;
}

static Spec *new_spec(Program *program, Spec model) {
    Spec *spec = NEW(program->arena, Spec);
    *spec = model;
    spec->results = NEW_ARRAY(program->arena, Type, spec->result_count);
    PUSH(program->arena, program->specs, spec);
    mark_stale(program, spec);
    return spec;
}

static void heat(Program *program, Spec *spec) {
    if (!spec->is_hot && !spec->function->file->is_library) {
        spec->is_hot = true;
        mark_stale(program, spec);
    }
}

/* Anonymous and nested functions are mostly there to be called again and again. */
static void need_general(Program *program, Function *function, bool is_hot) {
    if (!function->file)
        return;
    if (!function->general)
        function->general = new_spec(program, (Spec){.function = function, .is_general = true});
    if (is_hot || function->lambda || function->outer)
        heat(program, function->general);
}

static void publish_results(Program *program, Spec *spec) {
    spec->reaches_places |= body_reaches_places(program, &spec->body);
    bool changed = spec->keeps_to_itself && spec->reaches_places;
    spec->keeps_to_itself = !spec->reaches_places;
    spec->is_worth_splicing = gains_from_splicing(&spec->body);
    FOR_EACH (block, spec->body.blocks) {
        const Instr *exit = block->last;
        if (exit->op != OP_RETURN)
            continue;
        changed |= !spec->returns;
        spec->returns = true;
        for (int k = 0; k < spec->result_count; k++) {
            Type type = k < spec->nargout ? arg_type(exit, k) : exit->args[k].value->type;
            type = coarsen_keeping_shape(type_join(spec->results[k], type));
            changed |= !type_equal(type, spec->results[k]);
            spec->results[k] = type;
        }
    }
    if (changed)
        FOR_EACH (caller, spec->callers)
            mark_stale(program, caller);
}

static void analyse(Program *program, Spec *spec) {
    spec->is_active = true;
    program->analysis_depth++;
    while (spec->is_stale) {
        spec->is_stale = false;
        build_body(program, spec);
        publish_results(program, spec);
    }
    program->analysis_depth--;
    spec->is_active = false;
}

static bool can_call_directly(const Program *program, const Instr *call, bool is_hot) {
    const Function *function = call->function;
    if (!program->options->optimise || !function->file || may_dispatch(call) ||
        function->has_varargout)
        return false;
    if (function->has_varargin ? !is_hot || function->file->is_library
                               : call_arg_count(call) > function->parameters.count)
        return false;
    for (int k = 0; k < call->arg_count; k++)
        if (arg_type(call, k).classes & CLASSES_LIST)
            return false;
    if (function->kind == FUNCTION_LAMBDA)
        return call->nargout == 1;
    return call->nargout >= 0 && call->nargout <= function->outputs.count;
}

static Type parameter_type(const Instr *call, int index, Detail detail) {
    Type type = arg_type(call, call_first_arg(call) + index);
    if (detail == DETAIL_SHAPES)
        return coarsen_keeping_shape(type);
    return detail == DETAIL_CLASSES ? type_coarsen(type) : type_any();
}

static Spec *find_spec(const Instr *call, Detail detail) {
    FOR_EACH (spec, call->function->specs) {
        bool matches = spec->nargin == call_arg_count(call) && spec->nargout == call->nargout;
        for (int k = 0; k < spec->nargin && matches; k++)
            matches = type_equal(spec->parameters[k], parameter_type(call, k, detail));
        if (matches)
            return spec;
    }
    return NULL;
}

static Spec *add_spec(Program *program, const Instr *call, Detail detail) {
    Function *function = call->function;
    Spec model = {.function = function, .nargin = call_arg_count(call), .nargout = call->nargout};
    model.result_count = call->nargout > 0 ? call->nargout : function->outputs.count > 0;
    model.parameters = NEW_ARRAY(program->arena, Type, model.nargin);
    for (int k = 0; k < model.nargin; k++) {
        model.parameters[k] = parameter_type(call, k, detail);
        model.keeps_shapes |= !type_equal(model.parameters[k], type_coarsen(model.parameters[k]));
    }
    Spec *spec = new_spec(program, model);
    PUSH(program->arena, function->specs, spec);
    return spec;
}

static int count_specs(const Function *function, bool keeps_shapes) {
    int count = 0;
    FOR_EACH (spec, function->specs)
        count += spec->keeps_shapes == keeps_shapes;
    return count;
}

static bool wants_shapes(const Spec *caller, const Instr *call) {
    bool has_shapes = false;
    for (int k = 0; k < call_arg_count(call); k++)
        has_shapes |= !type_equal(parameter_type(call, k, DETAIL_SHAPES),
                                  parameter_type(call, k, DETAIL_CLASSES));
    bool may_repeat = call->block->loop || caller->keeps_shapes;
    return has_shapes && !call->function->file->is_library &&
           count_specs(call->function, true) < (may_repeat ? MAX_SHAPED_SPECS : FEW_SHAPED_SPECS);
}

static Spec *choose_spec(Program *program, const Spec *caller, const Instr *call) {
    Spec *spec = find_spec(call, DETAIL_SHAPES);
    if (!spec && wants_shapes(caller, call))
        return add_spec(program, call, DETAIL_SHAPES);
    bool is_capped = count_specs(call->function, false) >= MAX_SPECS_PER_FUNCTION;
    if (!spec)
        spec = find_spec(call, DETAIL_CLASSES);
    if (!spec && is_capped)
        spec = find_spec(call, DETAIL_NONE);
    return spec ? spec : add_spec(program, call, is_capped ? DETAIL_NONE : DETAIL_CLASSES);
}

Spec *specialise_call(Program *program, Spec *caller, const Instr *call) {
    bool is_hot = call->block->loop || caller->is_hot || call->function == caller->function;
    if (!can_call_directly(program, call, is_hot)) {
        const Function *callee = call->function;
        need_general(program, call->function,
                     is_hot && (callee->has_varargin || callee->has_varargout));
        return NULL;
    }
    Spec *spec = choose_spec(program, caller, call);
    if (is_hot)
        heat(program, spec);
    if (!spec->is_active && program->analysis_depth < MAX_ANALYSIS_DEPTH)
        analyse(program, spec);
    if (spec->callers.count == 0 || spec->callers.items[spec->callers.count - 1] != caller)
        PUSH(program->arena, spec->callers, caller);
    return spec;
}

static void mark_with_hosts(Program *program, Spec *spec) {
    mark_stale(program, spec);
    for (int k = 0; spec->is_spliced && k < spec->callers.count; k++)
        mark_stale(program, spec->callers.items[k]);
}

void specialise_captures(Program *program, const Instr *handle) {
    Function *lambda = handle->function;
    for (int k = 0; k < handle->arg_count; k++) {
        Type type =
            coarsen_keeping_shape(type_join(lambda->capture_types[k], handle->args[k].value->type));
        if (!type_equal(type, lambda->capture_types[k]))
            FOR_EACH (spec, lambda->specs)
                mark_with_hosts(program, spec);
        lambda->capture_types[k] = type;
    }
}

void specialise_program(Program *program) {
    need_general(program, program->main, false);
    FOR_EACH (function, program->reached)
        if (function->has_handle)
            need_general(program, function, false);
    FOR_EACH (spec, program->stale)
        analyse(program, spec);
}
