/* Names and chains of indexing. A name is a variable if it is assigned now, and else a call. */
#include <string.h>

#include "runtime/matlab/core/class.h"
#include "runtime/matlab/core/language.h"
#include "runtime/matlab/core/program.h"
#include "runtime/matlab/interpret/interpreter.h"

/* A script sees the job's communicator without declaring it. */
static DArray *variable_named(const char *name) {
    DArray *value = mm_get_variable(mm_frame, name);
    return !value && mm_job.rank >= 0 && strcmp(name, "MPI_COMM_WORLD") == 0 ? *mm_global(name)
                                                                             : value;
}

DArray *mm_evaluate_end(const Run *run) {
    const EndContext *end = run->end;
    if (!end)
        da_fail("MATLAB:m_illegal_reserved_keyword_usage",
                "'end' is not inside the subscripts of a variable.");
    int64_t extent = end->step_count == 0 ? mm_end_of(end->root, end->position, end->count)
                                          : mm_target_end(end->root, end->step_count, end->steps,
                                                          end->position, end->count);
    return da_scalar((double)extent);
}

MMStep mm_evaluate_step(Run *run, const Expr *expr, EndContext end) {
    if (expr->kind == EXPR_FIELD)
        return (MMStep){.kind = MM_FIELD, .field = expr->text};
    if (expr->kind == EXPR_DYNAMIC_FIELD)
        return (MMStep){.kind = MM_FIELD,
                        .field = mm_field_name(mm_evaluate_cleanly(run, expr->items.items[0], 1))};
    DaSubscript *subscripts = da_scratch(expr->items.count, sizeof *subscripts);
    Run inner = *run;
    inner.end = &end;
    end.count = expr->items.count;
    FOR_EACH (item, expr->items) {
        DArray *value = item->kind == EXPR_COLON ? NULL : mm_evaluate_cleanly(&inner, item, 1);
        subscripts[item_index] = (DaSubscript){.value = value, .count = value ? 0 : DA_ALL};
        int spread = value && value->cls == DA_LIST ? (int)value->numel : 1;
        end.position += spread;
        end.count += spread - 1;
    }
    return (MMStep){expr->kind == EXPR_PAREN ? MM_PAREN : MM_BRACE, expr->items.count, subscripts,
                    NULL};
}

/* The text of a or a.b.c if `a` is no variable. Else NULL. */
static const char *dotted_name(const Expr *expr) {
    if (expr->kind == EXPR_NAME)
        return variable_named(expr->text) ? NULL : expr->text;
    const char *base = expr->kind == EXPR_FIELD ? dotted_name(expr->base) : NULL;
    if (!base)
        return NULL;
    char *name = da_scratch((int64_t)(strlen(base) + strlen(expr->text) + sizeof "."), 1);
    (void)stpcpy(stpcpy(stpcpy(name, base), "."), expr->text);
    return name;
}

static const MMFunction *function_named(Run *run, const Expr *expr) {
    const char *name = dotted_name(expr);
    if (!name)
        return NULL;
    return expr->kind == EXPR_NAME ? mm_callable(run->scope, name)
                                   : mm_look_up(run->scope, name).function;
}

/* For inputname. */
static const char *const *names_of(ExprList items) {
    const char **names = (const char **)da_scratch(items.count + 1, sizeof *names);
    int count = 0;
    FOR_EACH (item, items) {
        if (item->kind == EXPR_BRACE || item->kind == EXPR_FIELD) /* it may be a list */
            break;
        bool is_variable = item->kind == EXPR_NAME && variable_named(item->text);
        names[count++] = is_variable ? item->text : "";
    }
    names[count] = NULL;
    return names;
}

/* These two built-ins depend on how they are written. Returns false for any other call. */
static bool run_special_form(const MMFunction *function, ExprList items, int nargout) {
    if (!function->file && strcmp(function->name, "import") == 0)
        da_fail("Isthmus:eval:needsCompiler",
                "'import' works only in code that is compiled; write the names in full.");
    const Expr *only = items.count == 1 && nargout == 0 ? items.items[0] : NULL;
    if (!only || only->kind != EXPR_NAME || function->file ||
        strcmp(function->name, "display") != 0 || !variable_named(only->text))
        return false;
    mm_echo(only->text, da_hold(variable_named(only->text)));
    return true;
}

static DArray *call_function(Run *run, const MMFunction *function, ExprList items, int nargout) {
    if (run_special_form(function, items, nargout))
        return da_list_of(0, NULL);
    size_t mark = da_mark();
    DArray **args = (DArray **)da_scratch(items.count, sizeof(DArray *));
    FOR_EACH (item, items) {
        if (item->kind == EXPR_END && !run->end && !function->entry)
            mm_fail_undefined(function->name);
        args[item_index] = mm_evaluate_list(run, item, 1);
    }
    DArray **out = mm_output_places(nargout);
    mm_frame->input_names = names_of(items);
    mm_call(function, items.count, args, nargout, out);
    mm_frame->input_names = NULL;
    return da_drain_keeping(mark, mm_outputs_as_list(nargout, out));
}

/* Class.member, where a static method is given as a handle; or NULL if `name` is no class. */
static DArray *class_member(const char *name, const char *member) {
    DaClass plain;
    const MMClass *cls = name ? mm_find_class(name) : NULL;
    if (!(cls && cls->definition) &&
        !(name && strcmp(member, "empty") == 0 && da_class_from_name(name, &plain)))
        return NULL;
    return mm_call1(mm_operator_named("_member"), 2, (DArray *[]){da_text(name), da_text(member)});
}

/* A constant may hold a handle too, but its function has another name. */
static bool is_static_method(const DArray *member, const char *name) {
    return member->cls == DA_HANDLE &&
           strcmp(((const MMFunction *)member->function)->name, name) == 0;
}

DArray *mm_evaluate_handle(const Run *run, const char *name) {
    const char *dot = strrchr(name, '.');
    if (dot) {
        char *owner = da_scratch(dot - name + 1, 1);
        *(char *)mempcpy(owner, name, (size_t)(dot - name)) = '\0';
        DArray *object = variable_named(owner);
        DArray *method = object ? mm_step(object, &(MMStep){.kind = MM_FIELD, .field = dot + 1},
                                          MM_THEN_PAREN, 1)
                                : class_member(owner, dot + 1);
        if (method)
            return method;
    }
    return mm_handle(mm_callable(run->scope, name), NULL);
}

static DArray *evaluate_chain(Run *run, const Expr *expr, MMSequel sequel, int nargout) {
    bool is_paren = expr->kind == EXPR_PAREN;
    const MMFunction *function = function_named(run, is_paren ? expr->base : expr);
    if (function)
        return call_function(run, function, is_paren ? expr->items : (ExprList){0}, nargout);
    if (expr->kind == EXPR_NAME)
        return da_hold(variable_named(expr->text));
    DArray *member =
        expr->kind == EXPR_FIELD ? class_member(dotted_name(expr->base), expr->text) : NULL;
    if (member)
        return sequel != MM_THEN_PAREN && is_static_method(member, expr->text)
                   ? mm_step(member, &(MMStep){.kind = MM_PAREN}, MM_LAST, nargout)
                   : member;
    if (!is_paren && expr->kind != EXPR_BRACE && expr->kind != EXPR_FIELD &&
        expr->kind != EXPR_DYNAMIC_FIELD)
        return mm_evaluate(run, expr);
    DArray *base =
        mm_single(evaluate_chain(run, expr->base, is_paren ? MM_THEN_PAREN : MM_THEN_MORE, 1));
    MMStep step = mm_evaluate_step(run, expr, (EndContext){.root = base});
    mm_frame->input_names = is_paren && base->cls == DA_HANDLE ? names_of(expr->items) : NULL;
    DArray *result = mm_step(base, &step, sequel, nargout);
    mm_frame->input_names = NULL;
    return result;
}

DArray *mm_evaluate_access(Run *run, const Expr *expr, int nargout) {
    return evaluate_chain(run, expr, MM_LAST, nargout);
}
