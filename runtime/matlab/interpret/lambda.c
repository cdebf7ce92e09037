/* Anonymous functions. One is made from its key, which holds all that it means, a line each:
 *
 *     @ and, if its file was read by the interpreter, +
 *     the names that it captures, each followed by a space
 *     its text
 *     the file from which it looks up names
 *
 * So it outlives the text that it came from, the same text gives the same function, and another
 * rank can make it again from a message. */
#include <string.h>

#include "runtime/matlab/compiled/calls.h"
#include "runtime/matlab/interpret/interpreter.h"
#include "translator/matlab/resolve/walk.h"

typedef struct Lambda {
    MMFunction function; /* first, so that a call leads back here */
    MMFrameInfo info;
    Parsed *parsed;
    const Expr *expr;
    NameList captures;
    Scope *scope;
} Lambda;

static void call_lambda(const MMCall *call) {
    const Lambda *lambda = (const Lambda *)call->function;
    MMFrame frame;
    mm_enter(&frame, &lambda->info, NULL);
    frame.shared = &(MMCounts){call->nargin, call->nargout};
    FOR_EACH (name, lambda->captures)
        mm_set_variable(&frame, name, mm_single(call->captures[name_index]));
    mm_bind_inputs(call, lambda->expr->parameters);
    Run run = {.scope = lambda->scope};
    mm_return_list(call, mm_evaluate_list(&run, lambda->expr->base, call->nargout));
}

static void describe(Lambda *lambda, const char *key) {
    int inputs = mm_declared_count(lambda->expr->parameters, "varargin");
    lambda->info = (MMFrameInfo){.name = "anonymous", .file = lambda->scope->file};
    lambda->function = (MMFunction){.name = "anonymous",
                                    .entry = call_lambda,
                                    .max_in = inputs < 0 ? MM_MANY : inputs,
                                    .max_out = MM_MANY,
                                    .key = key,
                                    .file = lambda->scope->file,
                                    .scope = "",
                                    .text = lambda->expr->text,
                                    .declared_in = inputs,
                                    .declared_out = -1,
                                    .capture_count = lambda->captures.count};
}

static Lambda *new_lambda(const char *key) {
    Arena *arena = &mm_interpreter_arena;
    char *rest = arena_format(arena, "%s", key);
    const char *kind = strsep(&rest, "\n");
    char *names = strsep(&rest, "\n");
    const char *text = strsep(&rest, "\n");
    if (!rest || kind[0] != '@')
        return NULL;
    Lambda *lambda = NEW(arena, Lambda);
    lambda->scope = mm_scope_of(rest);
    if (kind[1] == '+' && rest[0] == '/' && !lambda->scope->parsed)
        mm_refresh_scope(lambda->scope);
    lambda->parsed = mm_parse_text(text);
    lambda->expr = mm_only_expression(lambda->parsed->syntax);
    if (!lambda->expr || lambda->expr->kind != EXPR_LAMBDA)
        return NULL;
    while (names && *names)
        PUSH(arena, lambda->captures, strsep(&names, " "));
    describe(lambda, arena_format(arena, "%s", key));
    return lambda;
}

const MMFunction *mm_lambda_of_key(const char *key) {
    static Table lambdas;
    Lambda *lambda = table_get(&lambdas, key);
    if (!lambda && (lambda = new_lambda(key)))
        table_set(&mm_interpreter_arena, &lambdas, lambda->function.key, lambda);
    return lambda ? &lambda->function : NULL;
}

/* It has room for as many names as the function's text has characters. */
typedef struct Capturer {
    NameList parameters, names;
    DArray **values;
} Capturer;

static void capture(const Expr *expr, void *context) {
    Capturer *capturer = context;
    if (expr->kind != EXPR_NAME || has_name(capturer->parameters, expr->text) ||
        has_name(capturer->names, expr->text))
        return;
    DArray *value = mm_get_variable(mm_frame, expr->text);
    if (value) {
        capturer->values[capturer->names.count] = value;
        capturer->names.items[capturer->names.count++] = expr->text;
    }
}

DArray *mm_make_lambda(Scope *scope, const Expr *expr, bool captures) {
    int64_t length = (int64_t)strlen(expr->text);
    Capturer capturer = {expr->parameters,
                         {(const char **)da_scratch(length, sizeof(char *)), 0, 0},
                         (DArray **)da_scratch(length, sizeof(DArray *))};
    if (captures)
        walk_expression(expr->base, capture, &capturer);
    char *key = da_scratch(2 * length + (int64_t)(strlen(scope->file) + sizeof "@+\n\n\n"), 1);
    char *end = stpcpy(key, scope->parsed ? "@+\n" : "@\n");
    FOR_EACH (name, capturer.names)
        end = stpcpy(stpcpy(end, name), " ");
    (void)stpcpy(stpcpy(stpcpy(stpcpy(end, "\n"), expr->text), "\n"), scope->file);
    const MMFunction *function = mm_lambda_of_key(key);
    if (!function)
        da_fail("Isthmus:internal", "Internal error: an anonymous function lost its text.");
    return mm_handle(function, capturer.values);
}
