/* The lines of `arguments` and `properties` blocks, as statements.
 *
 * A function with repeating or name-value arguments takes all of them as varargin, and starts by
 * sorting them out with _bind. It then has a variable `nargin`, which leaves the pairs out. */
#include <string.h>

#include "translator/matlab/syntax/compose.h"

#define ONLY(statement) syntax_append(parser, (StmtList){0}, statement)

static bool is_size(const Expr *dim) {
    return dim->kind == EXPR_COLON ||
           (dim->kind == EXPR_NUMBER && !dim->spelling[strspn(dim->spelling, "0123456789")]);
}

static int index_of(NameList names, const char *wanted) {
    FOR_EACH (name, names)
        if (strcmp(name, wanted) == 0)
            return name_index;
    return -1;
}

void syntax_add_declaration(Parser *parser, Declaration rule) {
    FOR_EACH (dim, rule.dims)
        if (!is_size(dim))
            syntax_fail(parser, dim->position, "expected a whole number or ':' as a size");
    FOR_EACH (validator, rule.validators)
        if (validator->kind != EXPR_PAREN && validator->kind != EXPR_NAME &&
            validator->kind != EXPR_FIELD)
            syntax_fail(parser, validator->position, "expected a validation function");
    const FunctionSyntax *function = parser->function;
    if (!function) {
        syntax_add_property(parser, &rule);
        return;
    }
    rule.role = parser->argument_role;
    bool is_output = rule.role == ROLE_OUTPUT;
    if (strcmp(rule.name, "~") != 0 &&
        index_of(is_output ? function->outputs : function->parameters, rule.name) < 0)
        syntax_fail(parser, rule.position, "'%s' is not %s of '%s'", rule.name,
                    is_output ? "an output" : "a parameter", function->name);
    if (rule.role != ROLE_INPUT && (rule.fallback || rule.field))
        syntax_fail(parser, rule.position, "only a plain input can have %s",
                    rule.field ? "named fields" : "a default");
    PUSH(parser->arena, parser->declarations, rule);
}

void syntax_open_arguments(Parser *parser, Position position, const char *role) {
    static const char *const roles[] = {
        [ROLE_INPUT] = "Input", [ROLE_REPEATING] = "Repeating", [ROLE_OUTPUT] = "Output"};
    int found = index_of((NameList){(const char **)roles, ROLE_OUTPUT + 1, 0}, role);
    if (found < 0)
        syntax_fail(parser, position, "an arguments block is Input, Repeating or Output");
    parser->argument_role = found < 0 ? ROLE_INPUT : (ArgumentRole)found;
}

static Expr *sizes_of(Composer composer, const Declaration *rule) {
    ExprList sizes = {0};
    FOR_EACH (dim, rule->dims)
        PUSH(composer.parser->arena, sizes,
             compose_number(composer, dim->kind == EXPR_COLON ? -1 : dim->number));
    return compose_row(composer, EXPR_MATRIX, sizes);
}

Expr *compose_blank(Parser *parser, const Declaration *rule) {
    Composer here = {parser, rule->position};
    if (rule->dims.count == 0 && !rule->class_name)
        return NULL;
    return compose_call(here, "_blank", sizes_of(here, rule),
                        compose_text(here, rule->class_name ? rule->class_name : ""), NULL);
}

void compose_checks(Parser *parser, const Declaration *rule, Expr *subject, StmtList *statements) {
    Composer here = {parser, rule->position};
    if (rule->dims.count > 0 || rule->class_name) {
        Expr *conformed = compose_call(
            here, "_conform", subject, compose_text(here, rule->field ? rule->field : rule->name),
            sizes_of(here, rule), compose_text(here, rule->class_name ? rule->class_name : ""),
            NULL);
        PUSH(parser->arena, *statements, compose_assignment(here, subject, conformed));
    }
    FOR_EACH (validator, rule->validators) {
        if (validator->kind != EXPR_PAREN) {
            Expr *call = syntax_leaf(parser, EXPR_PAREN, validator->position, NULL);
            validator = syntax_add_item(parser, syntax_set_base(parser, call, validator), subject);
        }
        PUSH(parser->arena, *statements,
             syntax_statement(parser, STMT_EXPR, rule->position, validator));
    }
}

static Expr *count_is(Composer here, const char *comparison, int count) {
    return compose_operator(here, comparison, compose_name(here, "nargin"),
                            compose_number(here, count));
}

static void add_positional(Parser *parser, const Declaration *rule, int place, StmtList *prologue) {
    Composer here = {parser, rule->position};
    Expr *subject = compose_name(here, rule->name);
    Stmt *if_absent =
        rule->fallback ? compose_assignment(here, subject, rule->fallback)
                       : syntax_statement(
                             parser, STMT_EXPR, rule->position,
                             compose_call(here, "error", compose_text(here, "MATLAB:minrhs"),
                                          compose_text(here, "Not enough input arguments."), NULL));
    PUSH(parser->arena, *prologue, compose_if(here, count_is(here, "le", place), ONLY(if_absent)));
    compose_checks(parser, rule, subject, prologue);
}

static void add_option(Parser *parser, const Declaration *rule, StmtList *prologue) {
    Composer here = {parser, rule->position};
    Expr *subject = syntax_leaf(parser, EXPR_FIELD, rule->position, rule->field);
    syntax_set_base(parser, subject, compose_name(here, rule->name));
    Expr *is_given =
        compose_call(here, "isfield", subject->base, compose_text(here, rule->field), NULL);
    if (rule->fallback)
        PUSH(parser->arena, *prologue,
             compose_if(here, syntax_unary(parser, rule->position, "not", is_given),
                        ONLY(compose_assignment(here, subject, rule->fallback))));
    StmtList checks = {0};
    compose_checks(parser, rule, subject, &checks);
    if (checks.count > 0)
        PUSH(parser->arena, *prologue, compose_if(here, is_given, checks));
}

/* Validators name the parameter, so it stands for each of its values in turn. */
static void add_repeating(Parser *parser, const Declaration *rule, StmtList *prologue) {
    Composer here = {parser, rule->position};
    Expr *subject = compose_name(here, rule->name), *all = compose_name(here, "_given");
    Expr *counter = compose_name(here, "_place"), *item = compose_brace(here, "_given", counter);
    Expr *places = syntax_range(parser, rule->position, compose_number(here, 1),
                                compose_call(here, "numel", all, NULL));
    Stmt *loop = syntax_for(parser, rule->position, counter, places);
    PUSH(parser->arena, loop->body, compose_assignment(here, subject, item));
    compose_checks(parser, rule, subject, &loop->body);
    PUSH(parser->arena, loop->body, compose_assignment(here, item, subject));
    PUSH(parser->arena, *prologue, compose_assignment(here, all, subject));
    PUSH(parser->arena, *prologue, loop);
    PUSH(parser->arena, *prologue, compose_assignment(here, subject, all));
}

/* The parameters in their three runs: positional, repeating, and structs of options. */
typedef struct Signature {
    int required, positional, repeating;
    LIST(ExprList) options;
} Signature;

static Signature read_signature(Parser *parser, const FunctionSyntax *function,
                                DeclarationList rules) {
    Signature signature = {0};
    FOR_EACH (parameter, function->parameters) {
        ExprList fields = {0};
        const Declaration *own = NULL;
        for (const Declaration *rule = rules.items; rule < rules.items + rules.count; rule++) {
            if (rule->role == ROLE_OUTPUT || strcmp(rule->name, parameter) != 0)
                continue;
            own = rule;
            if (rule->field)
                PUSH(parser->arena, fields,
                     compose_text((Composer){parser, rule->position}, rule->field));
        }
        bool repeats = own && own->role == ROLE_REPEATING;
        if (fields.count > 0)
            PUSH(parser->arena, signature.options, fields);
        else if (signature.options.count > 0 || (!repeats && signature.repeating > 0))
            syntax_fail(parser, function->position,
                        "'%s' is out of order: positional arguments come first, then repeating "
                        "ones, then name-value ones",
                        parameter);
        else if (repeats)
            signature.repeating++;
        else if (++signature.positional && !(own && own->fallback))
            signature.required = signature.positional;
    }
    return signature;
}

static void add_binding(Parser *parser, FunctionSyntax *function, Signature signature,
                        StmtList *prologue) {
    Composer here = {parser, function->position};
    Expr *given = compose_name(here, "_given");
    Expr *bind = compose_call(here, "_bind", given, compose_number(here, signature.required),
                              compose_number(here, signature.positional),
                              compose_number(here, signature.repeating), NULL);
    FOR_EACH (fields, signature.options)
        syntax_add_item(parser, bind, compose_row(here, EXPR_CELL, fields));
    ExprList targets = {0};
    PUSH(parser->arena, targets, compose_name(here, "nargin"));
    for (int k = signature.positional; k < function->parameters.count; k++)
        PUSH(parser->arena, targets, compose_name(here, function->parameters.items[k]));
    PUSH(parser->arena, *prologue, compose_assignment(here, given, compose_name(here, "varargin")));
    PUSH(parser->arena, *prologue,
         compose_assignment(here, compose_row(here, EXPR_MATRIX, targets), bind));
    for (int k = 0; k < signature.positional; k++) {
        Stmt *take = compose_assignment(here, compose_name(here, function->parameters.items[k]),
                                        compose_brace(here, "_given", compose_number(here, k + 1)));
        if (strcmp(function->parameters.items[k], "~") != 0)
            PUSH(parser->arena, *prologue, compose_if(here, count_is(here, "gt", k), ONLY(take)));
    }
}

/* An output is checked only if it has been assigned. */
static void add_output(Parser *parser, const Declaration *rule, StmtList *epilogue) {
    Composer here = {parser, rule->position};
    StmtList checks = {0};
    compose_checks(parser, rule, compose_name(here, rule->name), &checks);
    Expr *is_assigned = compose_call(here, "exist", compose_text(here, rule->name),
                                     compose_text(here, "var"), NULL);
    PUSH(parser->arena, *epilogue, compose_if(here, is_assigned, checks));
}

void compose_arguments(Parser *parser, FunctionSyntax *function, DeclarationList rules) {
    if (rules.count == 0 || parser->failed)
        return;
    Signature signature = read_signature(parser, function, rules);
    bool binds = signature.positional < function->parameters.count;
    StmtList prologue = {0};
    if (binds)
        add_binding(parser, function, signature, &prologue);
    for (const Declaration *rule = rules.items; rule < rules.items + rules.count; rule++) {
        if (strcmp(rule->name, "~") == 0)
            continue;
        if (rule->role == ROLE_OUTPUT)
            add_output(parser, rule, &function->epilogue);
        else if (rule->role == ROLE_REPEATING)
            add_repeating(parser, rule, &prologue);
        else if (rule->field)
            add_option(parser, rule, &prologue);
        else
            add_positional(parser, rule, index_of(function->parameters, rule->name), &prologue);
    }
    if (binds)
        function->parameters =
            syntax_add_distinct_name(parser, (NameList){0}, function->position, "varargin");
    FOR_EACH (statement, function->body)
        PUSH(parser->arena, prologue, statement);
    function->body = prologue;
}
