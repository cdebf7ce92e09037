/* Assignments. An indexed one redefines its whole variable, so SSA sees every change. */
#include "translator/matlab/lower/lowering.h"
#include "translator/matlab/resolve/walk.h"

void assign_variable(Lowering *lowering, Variable *variable, Variable *value) {
    Instr *last = lowering->block ? lowering->block->last : NULL;
    /* The instruction that has just made a temporary can as well define the variable. A field that
     * is guessed to be a scalar must not stay shared with the variable's slot. */
    if (last && last->result_count == 1 && result_of(last) == value && !last->shares_workspace &&
        value->kind == VARIABLE_TEMPORARY && !variable->opaque &&
        !((lowering->loop || lowering->spec->is_hot) && reads_a_place(last)))
        last->results[0].variable = variable;
    else
        add_copy(lowering, variable, value);
    note_assigned(lowering, variable);
}

static void lower_target(Lowering *lowering, const Expr *target, Path *path) {
    if (target->kind == EXPR_NAME) {
        path->base = find_variable(lowering, target->text);
        return;
    }
    lower_target(lowering, target->base, path);
    lower_step(lowering, target, path, true);
}

static void add_update(Lowering *lowering, Op op, const Path *path, int extra_count,
                       Variable *const *extras) {
    add_path_instr(lowering, op, path, extra_count, extras, 1)->results[0].variable = path->base;
    if (op == OP_STORE_LIST) /* a list of no values may assign nothing */
        path->base->maybe_assigned = true;
    else
        note_assigned(lowering, path->base);
}

static void assign_path(Lowering *lowering, const Path *path, Variable *value) {
    if (path->steps.count == 0)
        assign_variable(lowering, path->base, value);
    else
        add_update(lowering, OP_STORE, path, 1, &value);
}

static void echo_targets(Lowering *lowering, const Stmt *stmt) {
    FOR_EACH (target, stmt->targets) {
        const char *name = root_name(target);
        if (stmt->echo && name)
            add_instr(lowering, OP_ECHO, 1, (Variable *[]){find_variable(lowering, name)}, 0)
                ->text = name;
    }
}

static bool is_deletion(const Expr *target, const Expr *value) {
    return target->kind == EXPR_PAREN && ((value->kind == EXPR_MATRIX && value->items.count == 0) ||
                                          (value->kind == EXPR_CHARS && value->length == 0));
}

void lower_assignment(Lowering *lowering, const Stmt *stmt) {
    const Expr *target = stmt->targets.items[0];
    Path path = {0};
    if (is_deletion(target, stmt->value)) {
        lower_target(lowering, target, &path);
        add_update(lowering, OP_DELETE, &path, 0, NULL);
    } else {
        Variable *value = lower_taking(lowering, stmt->value, TAKE_FIRST);
        if (target->kind != EXPR_IGNORE) {
            lower_target(lowering, target, &path);
            assign_path(lowering, &path, value);
        }
    }
    echo_targets(lowering, stmt);
}

typedef struct Targets {
    int count;
    Path *paths;       /* with no base for ~ */
    Variable **counts; /* of the values that a target takes, if that can be other than one */
    bool has_steps, has_lists;
    VariableList held;
} Targets;

/* An indexed store ends the statement's temporaries, and may change what a later subscript read. */
static Variable *hold(Lowering *lowering, Targets *targets, Variable *value) {
    Variable *held = ir_hidden(lowering->body, "held");
    add_copy(lowering, held, value);
    PUSH(lowering->arena, targets->held, held);
    return held;
}

static Targets lower_targets(Lowering *lowering, ExprList exprs) {
    Targets targets = {.count = exprs.count};
    targets.paths = NEW_ARRAY(lowering->arena, Path, exprs.count);
    targets.counts = NEW_ARRAY(lowering->arena, Variable *, exprs.count);
    FOR_EACH (expr, exprs) {
        Path *path = &targets.paths[expr_index];
        if (expr->kind != EXPR_IGNORE)
            lower_target(lowering, expr, path);
        for (int k = 0; k < path->subscripts.count; k++)
            path->subscripts.items[k] = hold(lowering, &targets, path->subscripts.items[k]);
        targets.has_steps |= path->steps.count > 0;
        if (path->steps.count > 0 && expr->kind != EXPR_PAREN) {
            targets.has_lists = true;
            targets.counts[expr_index] = ir_hidden(lowering->body, "count");
            add_path_instr(lowering, OP_TARGET_COUNT, path, 0, NULL, 1)->results[0].variable =
                targets.counts[expr_index];
        }
    }
    return targets;
}

static void assign_fixed(Lowering *lowering, Targets *targets, const Expr *value) {
    Outputs outputs = {.nargout = targets->count,
                       .take = targets->count > 1 ? TAKE_ALL : TAKE_FIRST};
    outputs.results = NEW_ARRAY(lowering->arena, Variable *, targets->count);
    for (int k = 0; k < targets->count; k++)
        outputs.results[k] = new_temporary(lowering);
    lower_outputs(lowering, value, outputs);
    for (int k = 0; k < targets->count && targets->has_steps; k++)
        outputs.results[k] = hold(lowering, targets, outputs.results[k]);
    for (int k = 0; k < targets->count; k++)
        if (targets->paths[k].base)
            assign_path(lowering, &targets->paths[k], outputs.results[k]);
}

static void add_count(Lowering *lowering, Variable *total, Variable *count) {
    if (!count)
        count = add_number(lowering, NULL, DA_DOUBLE, 1);
    add_value(lowering, OP_ADD, total, 2, (Variable *[]){total, count});
}

static void assign_lists(Lowering *lowering, Targets *targets, const Expr *value) {
    Variable *total = add_number(lowering, ir_hidden(lowering->body, "total"), DA_DOUBLE, 0);
    for (int k = 0; k < targets->count; k++)
        add_count(lowering, total, targets->counts[k]);
    Variable *list = new_temporary(lowering);
    lower_outputs(lowering, value, (Outputs){NARGOUT_DYNAMIC, total, &list, TAKE_ALL});
    Variable *source[] = {hold(lowering, targets, list), add_number(lowering, total, DA_DOUBLE, 0)};
    for (int k = 0; k < targets->count; k++) {
        const Path *path = &targets->paths[k];
        if (targets->counts[k])
            add_update(lowering, OP_STORE_LIST, path, 2, source);
        else if (path->base)
            assign_path(lowering, path, add_binary(lowering, OP_LIST_ITEM, source[0], source[1]));
        add_count(lowering, total, targets->counts[k]);
    }
}

void lower_multiple_assignment(Lowering *lowering, const Stmt *stmt) {
    Targets targets = lower_targets(lowering, stmt->targets);
    if (targets.has_lists)
        assign_lists(lowering, &targets, stmt->value);
    else
        assign_fixed(lowering, &targets, stmt->value);
    FOR_EACH (held, targets.held)
        add_value(lowering, OP_CLEAR, held, 0, NULL);
    echo_targets(lowering, stmt);
}
