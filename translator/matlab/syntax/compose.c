#include "translator/matlab/syntax/compose.h"

#include <stdarg.h>
#include <string.h>

static Expr *node(Composer composer, ExprKind kind, const char *text) {
    return syntax_leaf(composer.parser, kind, composer.position, text);
}

Expr *compose_name(Composer composer, const char *name) {
    return node(composer, EXPR_NAME, name);
}

Expr *compose_text(Composer composer, const char *text) {
    return syntax_chars(composer.parser, composer.position, text, strlen(text));
}

Expr *compose_number(Composer composer, double number) {
    Expr *literal = node(composer, EXPR_NUMBER, NULL);
    literal->number = number;
    literal->spelling = arena_format(composer.parser->arena, "%.0f", number);
    return literal;
}

Expr *compose_call(Composer composer, const char *function, ...) {
    Expr *call = node(composer, EXPR_PAREN, NULL);
    syntax_set_base(composer.parser, call, compose_name(composer, function));
    va_list args;
    va_start(args, function);
    for (Expr *argument; (argument = va_arg(args, Expr *));)
        syntax_add_item(composer.parser, call, argument);
    va_end(args);
    return call;
}

Expr *compose_row(Composer composer, ExprKind kind, ExprList items) {
    Expr *row = items.count > 0 ? node(composer, EXPR_ROW, NULL) : NULL;
    FOR_EACH (item, items)
        syntax_add_item(composer.parser, row, item);
    return syntax_add_row(composer.parser, node(composer, kind, NULL), row);
}

Expr *compose_brace(Composer composer, const char *name, Expr *subscript) {
    Expr *brace = compose_call(composer, name, subscript, NULL);
    brace->kind = EXPR_BRACE;
    return brace;
}

Expr *compose_operator(Composer composer, const char *function, Expr *left, Expr *right) {
    return syntax_binary(composer.parser, node(composer, EXPR_OPERATOR, function), left, right);
}

Stmt *compose_assignment(Composer composer, Expr *target, Expr *value) {
    return syntax_assignment(composer.parser, composer.position, target, value);
}

Stmt *compose_if(Composer composer, Expr *test, StmtList body) {
    Stmt *choice = syntax_statement(composer.parser, STMT_IF, composer.position, NULL);
    return syntax_add_clause(composer.parser, choice, test, body);
}

FunctionSyntax *compose_function(Composer composer, const char *output, const char *name,
                                 const char *parameter) {
    FunctionSyntax *function = NEW(composer.parser->arena, FunctionSyntax);
    function->position = composer.position;
    function->name = name;
    if (output)
        PUSH(composer.parser->arena, function->outputs, output);
    if (parameter)
        PUSH(composer.parser->arena, function->parameters, parameter);
    return function;
}
