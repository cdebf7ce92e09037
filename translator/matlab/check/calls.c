/* See calls.h. A call is an error only if it must fail when it is reached: a name that may be a
 * method or a variable gets the benefit of the doubt. */
#include "translator/matlab/check/calls.h"

#include <string.h>
#include <unistd.h>

#include "runtime/matlab/core/call.h"
#include "translator/matlab/check/spelling.h"
#include "translator/matlab/resolve/walk.h"

typedef struct Judge {
    Program *program;
    const Survey *survey;
    Report *report;
    Table reasons; /* by name, since finding a near spelling reads folders */
} Judge;

/* NULL for our library, and for evaluated text. */
static const File *user_file_at(const Program *program, Position position) {
    const File *file = position.source ? table_get(&program->files, position.source->path) : NULL;
    return file && !file->is_library ? file : NULL;
}

static bool may_be_method(const Judge *judge, const Function *callee) {
    return callee->is_overloaded || callee->methods.count > 0 ||
           table_get(&judge->survey->methods, callee->name);
}

static void report_count(Judge *judge, const CallSite *site, const char *verb, int limit,
                         const char *thing, int count) {
    report_fault(judge->report, site->is_tried ? SEVERITY_WARNING : SEVERITY_ERROR, site->position,
                 arena_format(judge->program->arena, "'%s' %s %d %s%s, but the call has %d",
                              site->callee->name, verb, limit, thing, limit == 1 ? "" : "s",
                              count));
}

static void check_counts(Judge *judge, const CallSite *site) {
    const Function *callee = site->callee;
    if ((callee->kind != FUNCTION_USER && !callee->builtin) || callee->name[0] == '_' ||
        !user_file_at(judge->program, site->position) || may_be_method(judge, callee))
        return;
    Builtin limits = {.max_in = callee->has_varargin ? MM_MANY : callee->parameters.count,
                      .max_out = callee->has_varargout ? MM_MANY : callee->outputs.count};
    if (callee->builtin)
        limits = *callee->builtin;
    if (site->nargin > limits.max_in)
        report_count(judge, site, "takes at most", limits.max_in, "argument", site->nargin);
    if (site->nargin < limits.min_in && !site->has_lists)
        report_count(judge, site, "needs at least", limits.min_in, "argument", site->nargin);
    if (site->nargout > limits.max_out)
        report_count(judge, site, "gives at most", limits.max_out, "output", site->nargout);
}

static const char *find_reason(Judge *judge, const File *file, const char *name) {
    Arena *arena = judge->program->arena;
    const char *refusal = program_refusal(judge->program, name);
    if (refusal)
        return refusal;
    const Subject *elsewhere = table_get(&judge->survey->by_stem, name);
    if (elsewhere)
        return arena_format(arena, "%s is not on the search path there%s", elsewhere->path,
                            elsewhere->is_public ? " (see -I)" : "");
    const char *near = near_spelling(judge->program, file, name);
    return near ? arena_format(arena, "did you mean '%s'?", near) : "";
}

static const char *reason_for(Judge *judge, const File *file, const char *name) {
    const char *reason = table_get(&judge->reasons, name);
    if (!reason) {
        reason = find_reason(judge, file, name);
        table_set(judge->program->arena, &judge->reasons, name, (void *)reason);
    }
    return *reason ? reason : NULL;
}

typedef struct CallFinder {
    const char *name;
    bool is_found;
} CallFinder;

static void find_call(const Stmt *stmt, void *context) {
    CallFinder *finder = context;
    const Expr *value = stmt->value;
    if (stmt->kind == STMT_EXPR && statement_arguments(stmt, finder->name))
        finder->is_found |=
            !stmt->echo || (value->items.count > 0 && is_text_literal(value->items.items[0]));
    if (stmt->kind == STMT_MULTI_ASSIGN && stmt->targets.count > 1 && value->kind == EXPR_PAREN)
        finder->is_found |=
            value->base->kind == EXPR_NAME && strcmp(value->base->text, finder->name) == 0;
}

static void find_handle(const Expr *expr, void *context) {
    CallFinder *finder = context;
    finder->is_found |= expr->kind == EXPR_HANDLE && strcmp(expr->text, finder->name) == 0;
}

/* Whether the file uses the name in a way that makes no sense for data. */
static bool is_used_as_function(const FileSyntax *file, const char *name) {
    CallFinder finder = {name, false};
    walk_statements(file->script, find_call, &finder);
    FOR_EACH (function, file->functions)
        walk_statements(function->body, find_call, &finder);
    walk_file_expressions(file, find_handle, &finder);
    return finder.is_found;
}

/* Why the name may be a variable after all, or NULL. */
static const char *doubt_about(Judge *judge, const File *file, const UnknownCall *call) {
    const Function *workspace = call->caller;
    while (workspace->lambda && workspace->outer)
        workspace = workspace->outer;
    const char *name = call->callee->name;
    const Subject *setter =
        survey_script_setting(judge->survey, judge->program->folders.items[0], name);
    if (setter && workspace->kind == FUNCTION_SCRIPT)
        return arena_format(judge->program->arena,
                            "a variable, if %s has run in the same workspace", setter->path);
    if (!workspace->receives_unknown || program_refusal(judge->program, name) ||
        table_get(&judge->survey->by_stem, name) || is_used_as_function(file->syntax, name))
        return NULL;
    const char *hint = reason_for(judge, file, name);
    return arena_format(judge->program->arena,
                        "a variable, if load, eval or a callee creates it%s%s", hint ? "; or " : "",
                        hint ? hint : "");
}

/* Such a file defines nothing, and its fault has been reported. */
static bool has_faulty_file(const Judge *judge, const char *name) {
    FOR_EACH (folder, judge->program->folders)
        if (access(arena_format(judge->program->arena, "%s/%s.m", folder, name), F_OK) == 0)
            return true;
    const char *dot = strrchr(name, '.');
    const Subject *namesake = table_get(&judge->survey->by_stem, dot ? dot + 1 : name);
    return namesake && !namesake->syntax;
}

/* Evaluated text has no place of its own, so it gets the first line of its caller with the name. */
static Position place_of(const Program *program, const UnknownCall *call) {
    if (table_get(&program->files, call->position.source->path))
        return call->position;
    Position place = call->caller->position;
    const char *name = call->callee->name;
    for (int line = place.line; line <= place.source->line_count; line++) {
        size_t length;
        const char *text = source_line(place.source, line, &length);
        if (memmem(text, length, name, strlen(name)))
            return (Position){place.source, line, 1};
    }
    return place;
}

static void check_unknown(Judge *judge, const UnknownCall *call) {
    const char *name = call->callee->name;
    Position position = place_of(judge->program, call);
    const File *file = user_file_at(judge->program, position);
    if (!file || may_be_method(judge, call->callee) || has_faulty_file(judge, name))
        return;
    const char *doubt = doubt_about(judge, file, call);
    if (doubt)
        report_unsure(judge->report, position, name, doubt);
    else
        report_missing(judge->report, position, name, reason_for(judge, file, name));
}

void check_calls(Program *program, const Survey *survey, Report *report) {
    Judge judge = {.program = program, .survey = survey, .report = report};
    FOR_EACH (site, program->call_sites)
        check_counts(&judge, &site);
    FOR_EACH (call, program->unknown_calls)
        check_unknown(&judge, &call);
}
