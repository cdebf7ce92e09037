/* Nested functions. A function that has some makes a workspace object on entry. It and they link
 * the variables that they share to places in it, as globals are linked. A nested function is called
 * through a handle, which captures the workspaces of all the functions around it. */
#include "translator/matlab/lower/lowering.h"

/* It is opaque so that it stays in its slot for as long as the links last. */
static void declare_workspace(Lowering *lowering, const char *name) {
    Variable *variable = ir_variable(lowering->body, VARIABLE_HIDDEN, name);
    table_set(lowering->arena, &lowering->variables, name, variable);
    make_opaque(lowering, variable);
}

void declare_shared_variables(Lowering *lowering) {
    const Function *function = lowering->function;
    if (function->kind != FUNCTION_USER)
        return;
    FOR_EACH (name, function->captures)
        declare_workspace(lowering, name);
    if (function->workspace)
        declare_workspace(lowering, function->workspace);
    FOR_EACH (shared, function->shared) {
        Variable *variable = declare_variable(lowering, shared.name);
        make_opaque(lowering, variable);
        variable->is_shared = !shared.declaration;
        variable->maybe_assigned = true;
    }
}

void link_shared_variables(Lowering *lowering) {
    const Function *function = lowering->function;
    if (function->workspace) {
        Variable *size = add_number(lowering, NULL, DA_DOUBLE, function->workspace_size);
        assign_variable(lowering, find_variable(lowering, function->workspace),
                        add_operator(lowering, "_workspace", (VariableList){&size, 1, 1}));
    }
    FOR_EACH (shared, function->shared) {
        Variable *args[] = {find_variable(lowering, shared.name),
                            find_variable(lowering, shared.workspace)};
        if (!shared.declaration)
            add_value(lowering, OP_SHARE, NULL, 2, args)->index = shared.place;
        else if (shared.owner != function)
            add_value(lowering, shared.declaration->kind == STMT_GLOBAL ? OP_GLOBAL : OP_PERSISTENT,
                      NULL, 1, args);
    }
}

Variable *add_function_handle(Lowering *lowering, Function *function) {
    VariableList captures = {0};
    FOR_EACH (name, function->captures)
        PUSH(lowering->arena, captures, find_variable(lowering, name));
    return add_handle(lowering, function, captures);
}

/* Workspaces do not change, so a loop's calls can share one handle. */
Variable *handle_for_call(Lowering *lowering, Function *function) {
    Variable *temporary = add_function_handle(lowering, function);
    const Loop *loop = lowering->loop;
    if (!loop || !lowering->program->options->optimise)
        return temporary;
    while (loop->parent)
        loop = loop->parent;
    Instr *making = lowering->block->last, *entry = loop->preheader->last;
    making->results[0].variable = ir_hidden(lowering->body, function->name);
    ir_remove(making);
    ir_insert_before(entry, making);
    ir_insert_before(entry, ir_instr_like(lowering->body, making, OP_DRAIN, 0, 0));
    return result_of(making);
}
