/* A function's entry and exit, for one signature. */
#include <string.h>

#include "translator/matlab/lower/lowering.h"

static void add_input(Lowering *lowering, Op op, const char *name, int index, bool is_sure) {
    Variable *variable = strcmp(name, "~") == 0 ? ir_hidden(lowering->body, "ignored")
                                                : find_variable(lowering, name);
    add_value(lowering, op, variable, 0, NULL)->index = index;
    variable->maybe_assigned = true;
    if (is_sure)
        note_assigned(lowering, variable);
}

static void add_varargin(Lowering *lowering) {
    int first = lowering->function->parameters.count;
    VariableList extras = {0};
    for (int k = first; k < lowering->spec->nargin; k++) {
        PUSH(lowering->arena, extras, ir_hidden(lowering->body, "extra"));
        add_value(lowering, OP_PARAMETER, extras.items[k - first], 0, NULL)->index = k;
    }
    Variable *varargin = find_variable(lowering, "varargin");
    add_value(lowering, OP_VARARGIN, varargin, extras.count, extras.items)->index = first;
    note_assigned(lowering, varargin);
}

static void lower_inputs(Lowering *lowering) {
    const Function *function = lowering->function;
    const Spec *spec = lowering->spec;
    FOR_EACH (name, function->parameters) {
        if (spec->is_general || name_index < spec->nargin)
            add_input(lowering, OP_PARAMETER, name, name_index, !spec->is_general);
        else if (find_variable(lowering, name))
            find_variable(lowering, name)->maybe_assigned = true;
    }
    if (function->has_varargin)
        add_varargin(lowering);
    FOR_EACH (name, function->captures)
        add_input(lowering, OP_CAPTURE, name, name_index, false);
    link_shared_variables(lowering);

    Variable *world = find_variable(lowering, "MPI_COMM_WORLD");
    if (world && function->kind == FUNCTION_SCRIPT) {
        add_value(lowering, OP_GLOBAL, NULL, 1, &world);
        world->maybe_assigned = lowering->program->uses_mpi = true;
    }
    end_statement(lowering);
}

/* The general form returns every output, then varargout; the runtime takes those asked for. */
static void lower_return(Lowering *lowering) {
    const Function *function = lowering->function;
    const Spec *spec = lowering->spec;
    VariableList results = {0};
    FOR_EACH (name, function->outputs) {
        if (!spec->is_general && name_index >= spec->result_count)
            break;
        Variable *variable = find_variable(lowering, name);
        if (!spec->is_general && name_index < spec->nargout)
            add_instr(lowering, OP_REQUIRE, 1, &variable, 0)->index = 1;
        PUSH(lowering->arena, results, variable);
    }
    if (function->has_varargout)
        PUSH(lowering->arena, results, find_variable(lowering, "varargout"));
    add_instr(lowering, OP_RETURN, results.count, results.items, 0);
}

/* The body of an anonymous function is asked for as many values as the function is. */
static void lower_lambda_body(Lowering *lowering) {
    Variable *result = new_temporary(lowering);
    Outputs outputs = {.nargout = 1, .results = &result, .take = TAKE_FIRST};
    if (lowering->spec->is_general) {
        Variable *count = result_of(add_value(lowering, OP_NARGOUT, NULL, 0, NULL));
        outputs = (Outputs){NARGOUT_DYNAMIC, count, &result, TAKE_ALL};
    }
    lower_outputs(lowering, lowering->function->lambda->base, outputs);
    add_instr(lowering, OP_RETURN, 1, &result, 0);
}

void lower_body(Lowering *lowering) {
    Function *function = lowering->function = lowering->spec->function;
    lowering->body = &lowering->spec->body;
    lowering->arena = &lowering->body->arena;
    lowering->file = function->file;
    lowering->position = function->position;
    declare_variables(lowering);
    start_block(lowering, new_block(lowering, "entry"));
    lower_inputs(lowering);
    if (function->kind == FUNCTION_LAMBDA) {
        lower_lambda_body(lowering);
        return;
    }
    Block *exit = new_block(lowering, "return");
    lowering->on_return = (Exit){exit, NULL};
    lower_statements(lowering,
                     function->syntax ? function->syntax->body : function->file->syntax->script);
    start_block(lowering, exit);
    if (function->syntax)
        lower_statements(lowering, function->syntax->epilogue);
    lower_return(lowering);
}

void lower(Program *program, Spec *spec) {
    Lowering lowering = {.program = program, .spec = spec};
    lower_body(&lowering);
    keep_variables(&lowering);
}
