/* A node is (label children...). A statement ends in ';' if silent and in '!' if it echoes. */
#include "translator/matlab/syntax/tests/outline.h"

#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static void print_expr(FILE *out, const Expr *expr);

static void print_exprs(FILE *out, ExprList list) {
    FOR_EACH (item, list) {
        fputc(' ', out);
        print_expr(out, item);
    }
}

static void print_names(FILE *out, NameList names) {
    fputs(" <", out);
    FOR_EACH (name, names)
        fprintf(out, name_index > 0 ? " %s" : "%s", name);
    fputc('>', out);
}

static void print_branch(FILE *out, const Expr *expr) {
    static const char *const labels[EXPR_LAMBDA + 1] = {
        [EXPR_AND] = "&&",      [EXPR_OR] = "||",
        [EXPR_RANGE] = ":",     [EXPR_GROUP] = "group",
        [EXPR_MATRIX] = "mat",  [EXPR_CELL] = "cell",
        [EXPR_ROW] = "row",     [EXPR_PAREN] = "paren",
        [EXPR_BRACE] = "brace", [EXPR_DYNAMIC_FIELD] = "field",
        [EXPR_LAMBDA] = "@"};
    const char *label = labels[expr->kind] ? labels[expr->kind] : expr->text;
    fprintf(out, expr->kind == EXPR_FIELD ? "(.%s" : "(%s", label);
    if (expr->kind == EXPR_LAMBDA)
        print_names(out, expr->parameters);
    if (expr->base) {
        fputc(' ', out);
        print_expr(out, expr->base);
    }
    print_exprs(out, expr->items);
    fputc(')', out);
}

static void print_expr(FILE *out, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_NUMBER:
        if (expr->integer_class)
            fprintf(out, "%s:%.0f", expr->integer_class, expr->number);
        else
            fprintf(out, "%g", expr->number);
        break;
    case EXPR_IMAGINARY: fprintf(out, "%gi", expr->number); break;
    case EXPR_CHARS: fprintf(out, "'%s'", expr->text); break;
    case EXPR_STRING: fprintf(out, "\"%s\"", expr->text); break;
    case EXPR_NAME: fputs(expr->text, out); break;
    case EXPR_COLON: fputs(":", out); break;
    case EXPR_END: fputs("end", out); break;
    case EXPR_IGNORE: fputs("~", out); break;
    case EXPR_HANDLE: fprintf(out, "@%s", expr->text); break;
    default: print_branch(out, expr);
    }
}

static void print_statement(FILE *out, const Stmt *statement);

static void print_statements(FILE *out, StmtList list) {
    FOR_EACH (statement, list) {
        fputs(statement_index > 0 ? " " : "", out);
        print_statement(out, statement);
    }
}

static void print_block(FILE *out, StmtList list) {
    fputs(" {", out);
    print_statements(out, list);
    fputc('}', out);
}

static void print_optional(FILE *out, const Expr *expr) {
    if (expr) {
        fputc(' ', out);
        print_expr(out, expr);
    }
}

static void print_statement(FILE *out, const Stmt *statement) {
    static const char *const labels[] = {"",         "=",      "[]=",    "if",        "switch",
                                         "while",    "do",     "for",    "try",       "break",
                                         "continue", "return", "global", "persistent"};
    FOR_EACH (comment, statement->comments)
        fprintf(out, "%%%s%% ", comment);
    if (statement->kind == STMT_EXPR) {
        print_expr(out, statement->value);
    } else {
        fprintf(out, "(%s", labels[statement->kind]);
        if (statement->names.count > 0)
            print_names(out, statement->names);
        print_exprs(out, statement->targets);
        print_optional(out, statement->value);
        FOR_EACH (clause, statement->clauses) {
            print_optional(out, clause.test);
            print_block(out, clause.body);
        }
        if (statement->kind >= STMT_WHILE && statement->kind <= STMT_TRY)
            print_block(out, statement->body);
        if (statement->kind == STMT_TRY)
            print_block(out, statement->handler);
        fputc(')', out);
    }
    if (statement->kind <= STMT_MULTI_ASSIGN)
        fputc(statement->echo ? '!' : ';', out);
}

static void print_function(FILE *out, const FunctionSyntax *function) {
    fprintf(out, "(function %s", function->name);
    print_names(out, function->outputs);
    print_names(out, function->parameters);
    print_block(out, function->body);
    FOR_EACH (nested, function->nested)
        print_function(out, nested);
    fputc(')', out);
}

const char *outline(Arena *arena, const char *text, SyntaxOptions options) {
    const char *problem;
    const Source *source = source_from_bytes(arena, "test.m", text, strlen(text), &problem);
    if (!source)
        return problem;
    SyntaxError error;
    const FileSyntax *file = syntax_parse(arena, source, options, &error);
    if (!file)
        return arena_format(arena, "%d:%d: %s", error.position.line, error.position.column,
                            error.message);
    char *printed;
    size_t length;
    FILE *out = open_memstream(&printed, &length);
    print_statements(out, file->script);
    FOR_EACH (function, file->functions) {
        fputs(file->is_script || function_index > 0 ? " " : "", out);
        print_function(out, function);
    }
    fclose(out);
    const char *copy = arena_copy_text(arena, printed, length);
    free(printed);
    return copy;
}

void check_examples(const Example *examples, size_t count, SyntaxOptions options) {
    Arena arena = {0};
    int wrong = 0;
    for (const Example *example = examples; example < examples + count; example++) {
        const char *got = outline(&arena, example->text, options);
        bool is_refusal =
            strstr(example->expected, ": ") && strchr("123456789", *example->expected);
        if (strncmp(got, example->expected, strlen(example->expected) + !is_refusal) != 0) {
            print_error("%s\n  expected %s\n  got      %s\n", example->text, example->expected,
                        got);
            wrong++;
        }
    }
    arena_free(&arena);
    assert_int_equal(wrong, 0);
}
