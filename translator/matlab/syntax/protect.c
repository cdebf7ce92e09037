/* Octave's unwind_protect, as statements that later passes know. However the body ends, it notes
 * how and leaves a loop of one pass; after the cleanup, that ending goes on.
 *
 *     how = 0;
 *     try, do BODY until 1, catch failure, how = STMT_TRY; end
 *     CLEANUP
 *     if how == STMT_TRY, rethrow(failure), end
 *     if how == STMT_RETURN, return, end
 */
#include "translator/matlab/syntax/compose.h"

typedef struct Protection {
    Composer here;
    const char *how;
    unsigned exits; /* a bit for each kind of statement that leaves the body */
} Protection;

static StmtList only(Composer here, StmtKind kind, Expr *value) {
    return syntax_append(here.parser, (StmtList){0},
                         syntax_statement(here.parser, kind, here.position, value));
}

static Stmt *note_ending(const Protection *protection, int how) {
    Composer here = protection->here;
    return compose_assignment(here, compose_name(here, protection->how), compose_number(here, how));
}

static Stmt *if_ended_by(const Protection *protection, StmtKind how, StmtList body) {
    Composer here = protection->here;
    return compose_if(here,
                      compose_operator(here, "eq", compose_name(here, protection->how),
                                       compose_number(here, how)),
                      body);
}

/* Inside a loop of the body's own, only a return leaves the body. */
static StmtList divert_exits(Protection *protection, StmtList statements, bool is_in_loop) {
    Arena *arena = protection->here.parser->arena;
    StmtList diverted = {0};
    FOR_EACH (stmt, statements) {
        if (stmt->kind == STMT_RETURN ||
            (!is_in_loop && (stmt->kind == STMT_BREAK || stmt->kind == STMT_CONTINUE))) {
            protection->exits |= 1U << stmt->kind;
            PUSH(arena, diverted, note_ending(protection, (int)stmt->kind));
            stmt->kind = STMT_BREAK;
        }
        bool is_loop =
            stmt->kind == STMT_FOR || stmt->kind == STMT_WHILE || stmt->kind == STMT_DO_UNTIL;
        stmt->body = divert_exits(protection, stmt->body, is_in_loop || is_loop);
        stmt->handler = divert_exits(protection, stmt->handler, is_in_loop);
        for (int k = 0; k < stmt->clauses.count; k++)
            stmt->clauses.items[k].body =
                divert_exits(protection, stmt->clauses.items[k].body, is_in_loop);
        PUSH(arena, diverted, stmt);
        if (is_loop && protection->exits & 1U << STMT_RETURN)
            PUSH(arena, diverted,
                 if_ended_by(protection, STMT_RETURN, only(protection->here, STMT_BREAK, NULL)));
    }
    return diverted;
}

Stmt *syntax_protect(Parser *parser, Position position, StmtList body, StmtList cleanup) {
    Arena *arena = parser->arena;
    Composer here = {parser, position};
    Protection protection = {here, arena_format(arena, "_how%d_%d", position.line, position.column),
                             0};
    const char *failure = arena_format(arena, "%s_failure", protection.how);
    Stmt *attempt = syntax_statement(parser, STMT_TRY, position, NULL);
    attempt->body = only(here, STMT_DO_UNTIL, compose_number(here, 1));
    attempt->body.items[0]->body = divert_exits(&protection, body, false);
    PUSH(arena, attempt->names, failure);
    PUSH(arena, attempt->handler, note_ending(&protection, STMT_TRY));

    StmtList all = {0};
    PUSH(arena, all, note_ending(&protection, 0));
    PUSH(arena, all, attempt);
    FOR_EACH (stmt, cleanup)
        PUSH(arena, all, stmt);
    Expr *rethrow = compose_call(here, "rethrow", compose_name(here, failure), NULL);
    PUSH(arena, all, if_ended_by(&protection, STMT_TRY, only(here, STMT_EXPR, rethrow)));
    for (StmtKind kind = STMT_BREAK; kind <= STMT_RETURN; kind++)
        if (protection.exits & 1U << kind)
            PUSH(arena, all, if_ended_by(&protection, kind, only(here, kind, NULL)));
    return compose_if(here, compose_number(here, 1), all);
}
