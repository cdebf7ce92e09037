/* Text that is code. Where it is a literal it is compiled in place, like a script. Elsewhere the
 * call is noted, so that naming.c can link the interpreter and what the text may call. */
#include <string.h>

#include "runtime/matlab/core/search.h"
#include "translator/matlab/lower/lowering.h"
#include "translator/matlab/resolve/walk.h"
#include "translator/matlab/syntax/parse.h"

static bool is_among(const char *name, const char *const *names) {
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

/* NULL if it is no literal, or has a fault, which must be an error that the program can catch. */
static const FileSyntax *parse_literal(Program *program, const Expr *literal) {
    if (!is_text_literal(literal))
        return NULL;
    const FileSyntax *syntax = table_get(&program->texts, literal->text);
    if (syntax)
        return syntax;
    const char *problem;
    const Source *source =
        source_from_bytes(program->arena, MM_TEXT_FILE, literal->text, literal->length, &problem);
    SyntaxError error;
    SyntaxOptions options = {.octave_strings = program->options->octave_strings};
    syntax = source ? syntax_parse(program->arena, source, options, &error) : NULL;
    if (!syntax || !syntax->is_script || syntax->functions.count > 0)
        return NULL;
    table_set(program->arena, &program->texts, source->text, (void *)syntax);
    return syntax;
}

static const Expr *parse_expression(Program *program, ExprList args) {
    const FileSyntax *syntax = args.count == 1 ? parse_literal(program, args.items[0]) : NULL;
    return syntax && syntax->script.count == 1 && syntax->script.items[0]->kind == STMT_EXPR
               ? syntax->script.items[0]->value
               : NULL;
}

static const ExprList *builtin_arguments(Lowering *lowering, const Stmt *stmt, const char *name) {
    const ExprList *args = statement_arguments(stmt, name);
    return args && args->count > 0 && !find_variable(lowering, name) &&
                   resolve_here(lowering, name)->builtin
               ? args
               : NULL;
}

static Function *script_of_eval(Lowering *lowering, ExprList args) {
    const FileSyntax *body = parse_literal(lowering->program, args.items[0]);
    const FileSyntax *handler = parse_literal(lowering->program, args.items[args.count - 1]);
    if (!body || !handler || args.count > 2)
        return NULL;
    Function *script = NEW(lowering->arena, Function);
    *script = (Function){.kind = FUNCTION_SCRIPT,
                         .name = "eval",
                         .file = lowering->file,
                         .position = {body->source, 1, 1},
                         .is_text = true,
                         .text = body->script};
    if (args.count == 2) {
        Stmt *try = NEW(lowering->arena, Stmt);
        *try = (Stmt){.kind = STMT_TRY,
                      .position = script->position,
                      .body = body->script,
                      .handler = handler->script};
        script->text = (StmtList){0};
        PUSH(lowering->arena, script->text, try);
    }
    return script;
}

/* With a folder in its name, `run` also changes the current folder, which is left to the run. */
static Function *script_of_run(Lowering *lowering, const Expr *file) {
    if (!is_text_literal(file))
        return NULL;
    size_t length = strcspn(file->text, "./");
    if (file->text[length] && strcmp(file->text + length, ".m") != 0)
        return NULL;
    Function *script = resolve_here(lowering, arena_copy_text(lowering->arena, file->text, length));
    return script->kind == FUNCTION_SCRIPT ? script : NULL;
}

Function *script_of_literal(Lowering *lowering, const Stmt *stmt) {
    const ExprList *args = builtin_arguments(lowering, stmt, "eval");
    if (args)
        return script_of_eval(lowering, *args);
    args = builtin_arguments(lowering, stmt, "run");
    return args && args->count == 1 ? script_of_run(lowering, args->items[0]) : NULL;
}

bool lower_literal_code(Lowering *lowering, const Function *callee, ExprList args,
                        Outputs outputs) {
    bool is_eval = is_builtin(callee, "eval") && outputs.nargout > 0;
    const Expr *expr = is_eval || is_builtin(callee, "str2func")
                           ? parse_expression(lowering->program, args)
                           : NULL;
    if (expr && is_eval)
        lower_outputs(lowering, expr, outputs);
    else if (expr && expr->kind == EXPR_LAMBDA)
        deal_outputs(lowering, lower_lambda(lowering, expr, false), outputs);
    else if (expr && expr->kind == EXPR_HANDLE)
        deal_outputs(lowering, lower_handle(lowering, expr), outputs);
    else
        return false;
    return true;
}

/* Whether an expression plainly puts text together. */
static bool makes_text(const Expr *expr) {
    static const char *const makers[] = {"sprintf", "strcat", "lower",     "upper",     "strtrim",
                                         "deblank", "strrep", "regexprep", "strtok",    "strjoin",
                                         "char",    "string", "fgetl",     "fileparts", "getenv",
                                         "input",   NULL};
    if (expr->kind == EXPR_PAREN)
        return expr->base->kind == EXPR_NAME && is_among(expr->base->text, makers);
    return expr->kind == EXPR_MATRIX ||
           (expr->kind == EXPR_OPERATOR && strcmp(expr->text, "plus") == 0);
}

typedef struct TextFinder {
    const char *name;
    bool is_found;
} TextFinder;

static void find_made_text(const Stmt *stmt, void *context) {
    TextFinder *finder = context;
    FOR_EACH (target, stmt->targets)
        finder->is_found |= stmt->kind != STMT_FOR && target->kind == EXPR_NAME &&
                            strcmp(target->text, finder->name) == 0 &&
                            stmt->value->items.count > 0 && makes_text(stmt->value);
}

static bool is_made_text(const Lowering *lowering, const Expr *expr) {
    if (expr->kind != EXPR_NAME)
        return makes_text(expr);
    const Function *function = lowering->function;
    while (function->lambda)
        function = function->outer;
    TextFinder finder = {expr->text, false};
    bool is_in_function = function->syntax && function->file == lowering->file;
    walk_statements(is_in_function ? function->syntax->body : lowering->file->syntax->script,
                    find_made_text, &finder);
    return finder.is_found;
}

/* A value of unknown origin is taken to be a handle, or a name that some literal spells. If it is
 * neither, mm_function_of says what to do. */
static void note_name_argument(Lowering *lowering, const Function *callee, const Expr *name) {
    static const char *const takers[] = {"feval",  "cellfun", "arrayfun", "structfun", "bsxfun",
                                         "nargin", "nargout", "builtin",  "str2func",  NULL};
    if (!is_among(callee->name, takers) || lowering->file->is_library || is_text_literal(name) ||
        name->kind == EXPR_HANDLE || name->kind == EXPR_LAMBDA)
        return;
    lowering->program->passes_names = true;
    if (is_builtin(callee, "str2func") || is_made_text(lowering, name))
        note_evaluation(lowering->program, TEXT_UNKNOWN);
}

void note_text_call(Lowering *lowering, const Function *callee, ExprList args) {
    if (!lowering->literals || !callee->builtin || args.count == 0)
        return;
    Program *program = lowering->program;
    note_name_argument(lowering, callee, args.items[0]);
    if (is_builtin(callee, "str2func") && is_text_literal(args.items[0]) &&
        args.items[0]->text[0] == '@') /* it has a syntax error to raise */
        note_evaluation(program, TEXT_KNOWN);
    if (!(callee->builtin->flags & BUILTIN_EVALUATES))
        return;
    lowering->function->evaluates = true;
    if (is_builtin(callee, "input") && args.count == 1) /* the answer may call anything */
        note_evaluation(program, TEXT_UNKNOWN);
    FOR_EACH (arg, args) {
        bool is_known = is_text_literal(arg) && !is_builtin(callee, "run");
        note_evaluation(program, is_known || arg->kind == EXPR_NUMBER ? TEXT_KNOWN : TEXT_UNKNOWN);
        if (is_known && !(arg_index == 0 && callee->builtin->flags & BUILTIN_PARENT))
            PUSH(program->arena, *lowering->literals,
                 ((NameLiteral){lowering->function, lowering->file, arg->text, true}));
    }
}
