/* What a name calls, in the compiler's order: local functions, private ones, the user's files,
 * built-ins, our library. At each stage a function that was compiled in comes before the disk.
 * What was found is remembered until the path changes; a miss is not, since files can appear. */
#include <string.h>

#include "runtime/matlab/core/program.h"
#include "runtime/matlab/interpret/interpreter.h"

/* A compiled function, or else a file. */
typedef struct Meaning {
    const MMFunction *function;
    Scope *file;
    unsigned version;
} Meaning;

/* The compiled functions of one name that a scope can see. */
typedef struct Candidates {
    const MMFunction *local, *private, *user, *ours, *methods_only;
} Candidates;

static const char *lasting_copy(const char *text) {
    return arena_copy_text(&mm_interpreter_arena, text, strlen(text));
}

Scope *mm_scope_of(const char *file) {
    static Table scopes;
    Scope *scope = table_get(&scopes, file);
    if (!scope) {
        scope = NEW(&mm_interpreter_arena, Scope);
        *scope = (Scope){.file = lasting_copy(file), .is_library = mm_is_library_file(file)};
        table_set(&mm_interpreter_arena, &scopes, scope->file, scope);
    }
    return scope;
}

/* A built-in's scope hides it only from compiled code, whose variables may be out of reach. */
static Candidates find_compiled(const Scope *scope, const char *name) {
    Candidates found = {0};
    for (const MMFunction *const *next = mm_program.functions; *next; next++) {
        const MMFunction *function = *next;
        if (strcmp(function->name, name) != 0)
            continue;
        if (!function->entry)
            found.methods_only = function->methods ? function : found.methods_only;
        else if (!function->file || (!function->scope && mm_is_library_file(function->file)))
            found.ours = function;
        else if (!function->scope)
            found.user = function;
        else if (strcmp(function->scope, scope->file) == 0)
            found.local = function;
        else if (mm_sees(scope->file, function->scope))
            found.private = function;
    }
    return found;
}

static Meaning compiled_or_file(const MMFunction *compiled, const char *path) {
    return (Meaning){compiled, !compiled && path ? mm_scope_of(path) : NULL, mm_search_version};
}

static bool is_found(Meaning meaning) {
    return meaning.function || meaning.file;
}

static bool is_parallel_builtin(const char *name) {
    return (strncmp(name, "MPI_", strlen("MPI_")) == 0 ||
            strncmp(name, "MatMPI_", strlen("MatMPI_")) == 0) &&
           mm_is_builtin_name(name);
}

static Meaning search(const Scope *scope, const char *name) {
    Candidates compiled = find_compiled(scope, name);
    Meaning meaning = compiled_or_file(compiled.local ? compiled.local : compiled.private,
                                       mm_find_private_file(name, scope->file));
    if (is_found(meaning))
        return meaning;
    Meaning ours = compiled_or_file(compiled.ours, mm_find_library_file(name));
    if (is_parallel_builtin(name) && !is_found(ours))
        da_fail("Isthmus:eval:notParallel",
                "%s cannot be called from evaluated text here: the program's own code makes no MPI "
                "call, so it was built without MPI.",
                name);
    if (is_found(ours) && (scope->is_library || is_parallel_builtin(name)))
        return ours;
    meaning = compiled_or_file(compiled.user, mm_find_user_file(name));
    return is_found(meaning) ? meaning
           : is_found(ours)  ? ours
                             : compiled_or_file(compiled.methods_only, NULL);
}

static Meaning remembered(Scope *scope, const char *name) {
    Meaning *known = table_get(&scope->meanings, name);
    if (known && known->version == mm_search_version)
        return *known;
    size_t mark = da_mark();
    Meaning meaning = search(scope, name);
    da_drain(mark);
    if (!known && is_found(meaning)) {
        known = NEW(&mm_interpreter_arena, Meaning);
        table_set(&mm_interpreter_arena, &scope->meanings, lasting_copy(name), known);
    }
    if (is_found(meaning))
        *known = meaning;
    return meaning;
}

Callee mm_look_up(Scope *scope, const char *name) {
    const MMFunction *local = table_get(&scope->locals, name);
    if (local)
        return (Callee){local, NULL};
    Meaning meaning = remembered(scope, name);
    if (!meaning.file)
        return (Callee){meaning.function, NULL};
    mm_refresh_scope(meaning.file);
    return (Callee){meaning.file->first, meaning.file->first ? NULL : meaning.file};
}

const MMFunction *mm_callable(Scope *scope, const char *name) {
    static Table unknown;
    Callee callee = mm_look_up(scope, name);
    if (callee.script)
        da_fail("MATLAB:scriptNotAFunction",
                "'%s' is a script: it takes no arguments and gives no value.", name);
    if (callee.function)
        return callee.function;
    MMFunction *function = table_get(&unknown, name);
    if (!function) {
        function = NEW(&mm_interpreter_arena, MMFunction);
        *function = (MMFunction){.name = lasting_copy(name), .max_in = MM_MANY, .max_out = MM_MANY};
        table_set(&mm_interpreter_arena, &unknown, function->name, function);
    }
    return function;
}

/* No file overrides an operator. The translator lists them all when it links the interpreter. */
const MMFunction *mm_operator_named(const char *name) {
    static Table operators;
    const MMFunction *function = table_get(&operators, name);
    for (const MMFunction *const *next = mm_program.functions; !function && *next; next++) {
        if (!(*next)->file && (*next)->entry && strcmp((*next)->name, name) == 0) {
            function = *next;
            table_set(&mm_interpreter_arena, &operators, function->name, (void *)function);
        }
    }
    if (!function)
        mm_fail_undefined(name);
    return function;
}

/* For compiled code, which must not get a built-in that works on its caller's variables. */
static const MMFunction *find(const char *name) {
    if (strchr(name, '/'))
        return NULL;
    mm_entry_count++;
    const MMFunction *function = mm_look_up(mm_scope_of(mm_running_file(mm_frame)), name).function;
    return function && !function->file && function->scope && !mm_frame->shared ? NULL : function;
}

/* The key of a function that the interpreter defined is its file, '>' and its name. */
static const MMFunction *find_by_key(const char *key) {
    const char *arrow = strrchr(key, '>');
    if (key[0] != '/' || !arrow)
        return mm_lambda_of_key(key);
    size_t length = (size_t)(arrow - key);
    char *file = da_scratch((int64_t)length + 1, 1);
    *(char *)mempcpy(file, key, length) = '\0';
    if (!mm_real_path(file))
        return NULL;
    Scope *scope = mm_scope_of(file);
    mm_refresh_scope(scope);
    return scope->first && strcmp(scope->first->key, key) == 0
               ? scope->first
               : table_get(&scope->locals, arrow + 1);
}

static DArray *make_handle(const char *text) {
    Scope *scope = mm_scope_of(mm_running_file(mm_frame));
    Parsed *parsed = mm_parse_text(text);
    const Expr *expr = mm_only_expression(parsed->syntax);
    mm_release_parsed(parsed); /* the cache still holds it */
    if (!expr || (expr->kind != EXPR_LAMBDA && expr->kind != EXPR_HANDLE))
        da_fail("MATLAB:str2func:invalidFunctionName", "'%s' is not a function.", text);
    return expr->kind == EXPR_LAMBDA ? mm_make_lambda(scope, expr, false)
                                     : mm_handle(mm_callable(scope, expr->text), NULL);
}

void mm_start_interpreter(void) {
    mm_interpreter = (MMInterpreter){find, find_by_key, make_handle};
}
