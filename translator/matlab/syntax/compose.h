/* Makes the statements that stand for declarations: `arguments` blocks, properties and the calls of
 * superclasses become ordinary code, so that no later pass has to know them. */
#pragma once

#include "translator/matlab/syntax/tree.h"

typedef struct Composer {
    Parser *parser;
    Position position; /* of all that is made */
} Composer;

Expr *compose_name(Composer composer, const char *name);
Expr *compose_text(Composer composer, const char *text);
Expr *compose_number(Composer composer, double number);
/* The arguments end with NULL. */
Expr *compose_call(Composer composer, const char *function, ...);
/* [items] or {items}, by `kind`. */
Expr *compose_row(Composer composer, ExprKind kind, ExprList items);
Expr *compose_brace(Composer composer, const char *name, Expr *subscript);
Expr *compose_operator(Composer composer, const char *function, Expr *left, Expr *right);
Stmt *compose_assignment(Composer composer, Expr *target, Expr *value);
Stmt *compose_if(Composer composer, Expr *test, StmtList body);
/* function output = name(parameter), either of which may be NULL. It has no body yet. */
FunctionSyntax *compose_function(Composer composer, const char *output, const char *name,
                                 const char *parameter);

/* declaration.c */
/* Converts and validates `subject` by a rule. */
void compose_checks(Parser *parser, const Declaration *rule, Expr *subject, StmtList *statements);
/* What a rule with no default starts from, or NULL for []. */
Expr *compose_blank(Parser *parser, const Declaration *rule);
/* Turns a function's `arguments` blocks into statements. */
void compose_arguments(Parser *parser, FunctionSyntax *function, DeclarationList rules);
