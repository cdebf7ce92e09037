/* Text and files as syntax trees. A small cache keeps recent texts, so a loop parses its text once
 * and a loop of ever new texts does not grow. A file is parsed again only if it has changed. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "runtime/matlab/interpret/interpreter.h"
#include "translator/common/hash.h"
#include "translator/matlab/syntax/parse.h"

enum { CACHE_SIZE = 509, LONGEST_QUOTATION = 200, SECONDS_TO_SETTLE = 2 };

Arena mm_interpreter_arena;
uint64_t mm_entry_count = 1;

void mm_release_parsed(Parsed *parsed) {
    if (parsed && --parsed->holders == 0) {
        Arena arena = parsed->arena;
        arena_free(&arena);
    }
}

static _Noreturn void fail_syntax(Arena *arena, const SyntaxError *error) {
    const Source *source = error->position.source;
    size_t length;
    const char *line = source_line(source, error->position.line, &length);
    bool is_text = strcmp(source->path, MM_TEXT_FILE) == 0;
    char message[4 * LONGEST_QUOTATION];
    (void)snprintf(message, sizeof message, "Syntax error in %s, line %d, column %d: %s\n  %.*s",
                   is_text ? "evaluated text" : source->path, error->position.line,
                   error->position.column, error->message,
                   length > LONGEST_QUOTATION ? LONGEST_QUOTATION : (int)length, line);
    arena_free(arena);
    da_fail("MATLAB:m_syntax_error", "%s", message);
}

static _Noreturn void fail_source(Arena *arena, const char *path, const char *problem) {
    char reason[LONGEST_QUOTATION];
    (void)snprintf(reason, sizeof reason, "%s", problem);
    arena_free(arena);
    da_fail("Isthmus:eval:unreadable", "%s: %s", path, reason);
}

/* Takes over the arena, which holds the source. */
static Parsed *parse(Arena *arena, const Source *source) {
    SyntaxError error;
    SyntaxOptions options = {.octave_strings = mm_search.octave_strings};
    const FileSyntax *syntax = syntax_parse(arena, source, options, &error);
    if (!syntax)
        fail_syntax(arena, &error);
    Parsed *parsed = NEW(arena, Parsed);
    *parsed = (Parsed){*arena, syntax, 1};
    return parsed;
}

Parsed *mm_parse_text(const char *text) {
    static Parsed *cache[CACHE_SIZE];
    size_t length = strlen(text);
    Parsed **entry = &cache[hash_bytes(HASH_START, text, length) % CACHE_SIZE];
    if (!*entry || strcmp((*entry)->syntax->source->text, text) != 0) {
        Arena arena = {0};
        const char *problem;
        const Source *source = source_from_bytes(&arena, MM_TEXT_FILE, text, length, &problem);
        if (!source)
            fail_source(&arena, "evaluated text", problem);
        Parsed *parsed = parse(&arena, source);
        mm_release_parsed(*entry);
        *entry = parsed;
    }
    if (!(*entry)->syntax->is_script || (*entry)->syntax->functions.count > 0)
        da_fail("Isthmus:eval:definition",
                "Evaluated text cannot define a function or a class; put it in a file.");
    (*entry)->holders++;
    return *entry;
}

const Expr *mm_only_expression(const FileSyntax *syntax) {
    StmtList script = syntax->script;
    return script.count == 1 && script.items[0]->kind == STMT_EXPR ? script.items[0]->value : NULL;
}

/* Why only the compiler can take this file, or NULL. */
static const char *needs_compiler(const Scope *scope, const FileSyntax *syntax) {
    FOR_EACH (function, syntax->functions)
        if (function->nested.count > 0)
            return "has nested functions";
    return syntax->class || strstr(scope->file, "/@") ? "belongs to a class" : NULL;
}

static const char *stem_of(const char *path) {
    const char *base = strrchr(path, '/') + 1;
    return arena_copy_text(&mm_interpreter_arena, base, strcspn(base, "."));
}

static void define_functions(Scope *scope) {
    const FileSyntax *syntax = scope->parsed->syntax;
    scope->first = NULL;
    scope->locals = (Table){0};
    /* Handles may point into the tree, so it must stay. */
    if (syntax->functions.count > 0) {
        scope->parsed->holders++;
        *NEW(&mm_interpreter_arena, Parsed *) = scope->parsed;
    }
    FOR_EACH (function, syntax->functions) {
        if (function_index == 0 && !syntax->is_script)
            scope->first = mm_define_function(scope, function, stem_of(scope->file));
        else
            table_set(&mm_interpreter_arena, &scope->locals, function->name,
                      (void *)mm_define_function(scope, function, function->name));
    }
}

static void replace_contents(Scope *scope, Parsed *parsed) {
    const char *refusal = needs_compiler(scope, parsed->syntax);
    if (refusal) {
        mm_release_parsed(parsed);
        da_fail("Isthmus:eval:needsCompiler",
                "%s %s, so it cannot be loaded while the program runs. Name it in the program's "
                "code, and it will be compiled in.",
                scope->file, refusal);
    }
    mm_release_parsed(scope->parsed);
    scope->parsed = parsed;
    define_functions(scope);
}

static void read_again(Scope *scope) {
    Arena arena = {0};
    const char *problem;
    const Source *source = source_read(&arena, scope->file, &problem);
    if (!source)
        fail_source(&arena, scope->file, problem);
    if (scope->parsed && strcmp(scope->parsed->syntax->source->text, source->text) == 0)
        arena_free(&arena);
    else
        replace_contents(scope, parse(&arena, source));
}

/* A program can rewrite a file faster than its time stamp moves, so a stamp is trusted only if it
 * was already old when the file was read. */
void mm_refresh_scope(Scope *scope) {
    if (scope->first && (scope->is_library || scope->checked_at == mm_entry_count))
        return;
    struct stat status;
    time_t stamp = stat(scope->file, &status) == 0 ? status.st_ctime : 0;
    if (stamp == 0 || stamp != scope->trusted_stamp) {
        read_again(scope);
        scope->trusted_stamp = stamp + SECONDS_TO_SETTLE < time(NULL) ? stamp : 0;
    }
    scope->checked_at = mm_entry_count;
}
