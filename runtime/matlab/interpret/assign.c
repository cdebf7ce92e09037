/* Assignments. A store ends its statement and so drains the pool; what must outlast that, the steps
 * of the targets and the values not yet stored, is protected first. */
#include "runtime/matlab/core/language.h"
#include "runtime/matlab/interpret/interpreter.h"
#include "translator/matlab/resolve/walk.h"

typedef struct Target {
    const char *name; /* NULL for ~ */
    MMStep *steps;
    int step_count;
    bool takes_list;
    int64_t value_count;
} Target;

static Target new_target(const Expr *expr) {
    int count = 0;
    for (const Expr *link = expr; link->base; link = link->base)
        count++;
    return (Target){root_name(expr), count ? da_scratch(count, sizeof(MMStep)) : NULL, 0,
                    count > 0 && expr->kind != EXPR_PAREN, 1};
}

static void evaluate_steps(Run *run, const Expr *expr, Target *target) {
    if (!expr->base)
        return;
    evaluate_steps(run, expr->base, target);
    DArray *root = mm_get_variable(mm_frame, target->name);
    EndContext end = {root ? da_hold(root) : NULL, target->steps, target->step_count, 0, 0};
    MMStep step = mm_evaluate_step(run, expr, end);
    target->steps[target->step_count++] = step;
    /* Still held, the variable would be copied by its own update. */
    if (root)
        da_release(mm_claim(root));
}

static void store(const Target *target, DArray *value) {
    DArray **place = mm_variable_place(mm_frame, target->name);
    if (target->step_count == 0)
        mm_set(place, value);
    else
        mm_assign(place, target->step_count, target->steps, value);
}

static void echo_targets(const Stmt *stmt) {
    FOR_EACH (target, stmt->targets) {
        const char *name = stmt->echo ? root_name(target) : NULL;
        DArray *value = name ? mm_get_variable(mm_frame, name) : NULL;
        if (value)
            mm_echo(name, da_hold(value));
    }
}

static bool is_deletion(const Expr *target, const Expr *value) {
    return target->kind == EXPR_PAREN && ((value->kind == EXPR_MATRIX && value->items.count == 0) ||
                                          (value->kind == EXPR_CHARS && value->length == 0));
}

void mm_run_assignment(Run *run, const Stmt *stmt) {
    const Expr *expr = stmt->targets.items[0];
    Target target = new_target(expr);
    DArray *value = mm_list_item(mm_evaluate_cleanly(run, stmt->value, 1), 0);
    evaluate_steps(run, expr, &target);
    size_t outer = mm_protect();
    if (is_deletion(expr, stmt->value))
        mm_delete(mm_variable_place(mm_frame, target.name), target.step_count, target.steps);
    else if (target.name)
        store(&target, value);
    mm_unprotect(outer);
    echo_targets(stmt);
}

static void store_list(const Target *target, DArray *list, int64_t first) {
    DArray **place = mm_variable_place(mm_frame, target->name);
    /* Only a call that was asked for nothing can leave a first target nothing to take. */
    if (first == 0 && list->cls != DA_LIST && target->value_count == 0)
        mm_assign_optional(place, target->step_count, target->steps, list);
    else
        mm_assign_list(place, target->step_count, target->steps, list, first);
}

void mm_run_multiple_assignment(Run *run, const Stmt *stmt) {
    Target *targets = da_scratch(stmt->targets.count, sizeof *targets);
    int64_t total = 0;
    FOR_EACH (expr, stmt->targets) {
        Target *target = &targets[expr_index];
        *target = new_target(expr);
        evaluate_steps(run, expr, target);
        if (target->takes_list)
            target->value_count = mm_target_count(mm_get_variable(mm_frame, target->name),
                                                  target->step_count, target->steps);
        total += target->value_count;
    }
    if (total >= MM_MANY)
        da_fail("MATLAB:TooManyOutputs", "Too many output arguments.");
    DArray *list = mm_evaluate_cleanly(run, stmt->value, (int)total);
    if (total > 0) /* too few values assign nothing */
        mm_list_item(list, total - 1);
    size_t outer = mm_protect();
    int64_t first = 0;
    for (const Target *target = targets; target < targets + stmt->targets.count; target++) {
        if (target->takes_list)
            store_list(target, list, first);
        else if (target->name)
            store(target, mm_list_item(list, first));
        first += target->value_count;
    }
    mm_unprotect(outer);
    echo_targets(stmt);
}
