/* What the files of interpret/ share. Values are temporaries, and a statement ends by draining
 * them to its frame's mark. */
#pragma once

#include <time.h>

#include "darray/container.h"
#include "darray/text.h"
#include "runtime/matlab/core/access.h"
#include "runtime/matlab/core/search.h"
#include "runtime/matlab/core/workspace.h"
#include "translator/common/table.h"
#include "translator/matlab/syntax/ast.h"

/* A syntax tree, which goes when its last holder lets go. */
typedef struct Parsed {
    Arena arena;
    const FileSyntax *syntax;
    int holders;
} Parsed;

/* A file, compiled or not, as the place from which names are looked up. It lasts for ever. */
typedef struct Scope {
    const char *file;
    bool is_library;
    Table meanings; /* of the names that were found; see lookup.c */

    /* Only of a file that the interpreter has read. */
    Parsed *parsed;
    const MMFunction *first; /* NULL for a script */
    Table locals;
    uint64_t checked_at;  /* mm_entry_count, when it was last compared with the disk */
    time_t trusted_stamp; /* or 0 */
} Scope;

/* What `end` means in the subscript being evaluated. */
typedef struct EndContext {
    DArray *root; /* NULL for a target that is unassigned */
    const MMStep *steps;
    int step_count, position, count;
} EndContext;

/* A body being run. Its variables are those of mm_frame. */
typedef struct Run {
    Scope *scope;
    int64_t line_base;  /* what MM_SCRIPT_LINE adds to its lines */
    Table *persistents; /* NULL unless it is a function's own body */
    const EndContext *end;
} Run;

/* For what lasts as long as the program: scopes and functions. */
extern Arena mm_interpreter_arena;
/* Counts the times that the program has come into the interpreter. */
extern uint64_t mm_entry_count;

/* Keeps the temporaries so far from the ends of statements, until mm_unprotect is given the result.
 * Whoever catches an error in the frame puts its mark back. */
static inline size_t mm_protect(void) {
    size_t outer = mm_frame->mark;
    mm_frame->mark = da_mark();
    return outer;
}

static inline void mm_unprotect(size_t outer) {
    mm_frame->mark = outer;
    mm_drain();
}

/* parsing.c. A syntax error is raised. */
/* The caller becomes a holder. */
Parsed *mm_parse_text(const char *text);
void mm_release_parsed(Parsed *parsed);
/* The expression that is all of a text, or NULL. */
const Expr *mm_only_expression(const FileSyntax *syntax);
/* Reads a scope's file, unless that is known to be unchanged. */
void mm_refresh_scope(Scope *scope);

/* lookup.c */
Scope *mm_scope_of(const char *file);
/* What a name calls. Neither is set if there is no such thing. */
typedef struct Callee {
    const MMFunction *function;
    Scope *script;
} Callee;
Callee mm_look_up(Scope *scope, const char *name);
/* Never NULL: an unknown name may yet be a method, or else fails when it is called. */
const MMFunction *mm_callable(Scope *scope, const char *name);
const MMFunction *mm_operator_named(const char *name);

/* function.c */
const MMFunction *mm_define_function(Scope *scope, const FunctionSyntax *syntax, const char *name);
/* As nargin(f) counts: negative if the last name is `rest`. */
int mm_declared_count(NameList names, const char *rest);
void mm_bind_inputs(const MMCall *call, NameList parameters);

/* lambda.c */
DArray *mm_make_lambda(Scope *scope, const Expr *expr, bool captures);
const MMFunction *mm_lambda_of_key(const char *key); /* or NULL */

/* expression.c */
/* A value or a list. A call is asked for `nargout` values. */
DArray *mm_evaluate_list(Run *run, const Expr *expr, int nargout);
/* The same, leaving no other temporary, which might share a variable that is about to change. */
DArray *mm_evaluate_cleanly(Run *run, const Expr *expr, int nargout);
DArray *mm_evaluate(Run *run, const Expr *expr);
bool mm_evaluate_condition(Run *run, const Expr *expr);

/* access.c */
DArray *mm_evaluate_access(Run *run, const Expr *expr, int nargout);
/* The step of an indexing expression, which goes on from `end`'s root and steps. */
MMStep mm_evaluate_step(Run *run, const Expr *expr, EndContext end);
DArray *mm_evaluate_handle(const Run *run, const char *name);
DArray *mm_evaluate_end(const Run *run);

/* assign.c */
void mm_run_assignment(Run *run, const Stmt *stmt);
void mm_run_multiple_assignment(Run *run, const Stmt *stmt);

/* statement.c */
void mm_run_body(Run *run, StmtList body);

/* visit.c */
void mm_run_script(Scope *script);
