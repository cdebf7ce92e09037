/* Comments are collected in order while scanning. Afterwards one walk over the statements, in the
 * order of the source, gives each the comments above it and the one that ends its first line. */
#include <string.h>

#include "translator/matlab/syntax/tokens.h"
#include "translator/matlab/syntax/tree.h"

void syntax_add_comment(Parser *parser, bool follows_code) {
    const char *text = parser->word.spelling;
    text += strspn(text, " \t\f\v");
    text += strspn(text, "%#");
    const char *copy = arena_copy_text(parser->arena, text, strcspn(text, "\n"));
    Comment comment = {parser->word.position.line, follows_code, copy};
    PUSH(parser->arena, parser->comments, comment);
}

/* `next` is the first comment that no statement has passed yet. */
static void attach_to_statement(Parser *parser, Stmt *statement, int *next);

static void attach_to_block(Parser *parser, StmtList block, int *next) {
    FOR_EACH (statement, block)
        attach_to_statement(parser, statement, next);
}

static void attach_to_statement(Parser *parser, Stmt *statement, int *next) {
    int line = statement->position.line;
    for (; *next < parser->comments.count && parser->comments.items[*next].line <= line; ++*next) {
        Comment comment = parser->comments.items[*next];
        if (!comment.follows_code || comment.line == line)
            PUSH(parser->arena, statement->comments, comment.text);
    }
    FOR_EACH (clause, statement->clauses)
        attach_to_block(parser, clause.body, next);
    attach_to_block(parser, statement->body, next);
    attach_to_block(parser, statement->handler, next);
}

/* A method or a nested function has the comments from its heading on. Returns where they end. */
static int attach_to_inner(Parser *parser, const FunctionSyntax *function) {
    int next = 0;
    while (next < parser->comments.count &&
           parser->comments.items[next].line < function->position.line)
        next++;
    attach_to_block(parser, function->body, &next);
    FOR_EACH (nested, function->nested)
        next = attach_to_inner(parser, nested);
    return next;
}

static int attach_to_class(Parser *parser, const ClassSyntax *class) {
    int next = attach_to_inner(parser, class->constructor);
    FOR_EACH (member, class->members)
        if (member->kind == MEMBER_METHOD && member->function)
            next = attach_to_inner(parser, member->function);
    return next;
}

void syntax_attach_comments(Parser *parser) {
    StmtList script = parser->file->script;
    int next = parser->file->class ? attach_to_class(parser, parser->file->class) : 0, done = 0;
    FOR_EACH (function, parser->file->functions) {
        while (done < script.count && script.items[done]->position.line < function->position.line)
            attach_to_statement(parser, script.items[done++], &next);
        attach_to_block(parser, function->body, &next);
        FOR_EACH (nested, function->nested)
            next = attach_to_inner(parser, nested);
    }
    while (done < script.count)
        attach_to_statement(parser, script.items[done++], &next);
}
