/* The functions that a program can reach through text. Any literal may be a name for feval and its
 * like. Evaluated text needs the interpreter, and is served by what its words name; if that text is
 * unknown, the words of every literal are a guess at it, and every built-in is linked. What is not
 * found here the interpreter reads from its file, so a poor guess costs only speed. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "translator/matlab/lower/lowering.h"
#include "translator/matlab/resolve/walk.h"

enum { SHORTEST_PREFIX = 2 };

static const char name_characters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";

void note_evaluation(Program *program, TextUse use) {
    if (program->text_use < use)
        program->text_use = use;
    program->needs_all_methods = program->uses_names = true;
}

void note_handle(Program *program, Function *function) {
    function->has_handle = true;
    if (flags_of(function) & BUILTIN_EVALUATES || is_builtin(function, "str2func"))
        note_evaluation(program, TEXT_UNKNOWN);
}

static void list(Program *program, Function *function) {
    function->is_listed = true;
    note_reached(program, function);
}

static void reach_named(Program *program, NameLiteral literal) {
    Function *function = program_resolve_text(program, literal.file, literal.text);
    if (!function && program_overloads(program, literal.text))
        function = program_resolve(program, literal.file, literal.text);
    if (!function || flags_of(function) & BUILTIN_WORKSPACE ||
        (flags_of(function) & BUILTIN_EVALUATES && !program->text_use &&
         !is_builtin(function, "str2num"))) /* 'inline' and 'input' are seldom meant as names */
        return;
    note_handle(program, function);
    note_reached(program, function);
}

/* What a built-in would have done for the function, had its code called it directly. */
static void note_builtin_word(Program *program, NameLiteral literal, const Function *builtin) {
    unsigned flags = flags_of(builtin);
    if (literal.is_code && (flags & BUILTIN_EVALUATES || is_builtin(builtin, "str2func") ||
                            is_builtin(builtin, "feval")))
        note_evaluation(program, TEXT_UNKNOWN);
    if (flags & BUILTIN_PARENT && literal.function->evaluates) {
        literal.function->reaches_parent = program->plants_unknown = true;
        literal.function->reaches_base |= strstr(literal.text, "base") != NULL;
    }
    if (is_builtin(builtin, "inputname"))
        note_input_name_reader(program, literal.function);
}

/* How sure it is that a word is meant as the name of something to run. */
typedef enum Evidence { IN_PROSE, STANDS_ALONE, IS_CALLED } Evidence;

static void reach_word(Program *program, NameLiteral literal, const char *word, Evidence evidence);

typedef struct ScriptReader {
    Program *program;
    NameLiteral literal;
} ScriptReader;

static void reach_from_script(const Expr *expr, void *context) {
    const ScriptReader *reader = context;
    NameLiteral literal = reader->literal;
    literal.text = expr->text;
    if (expr->kind == EXPR_NAME || expr->kind == EXPR_HANDLE)
        reach_word(reader->program, literal, expr->text, IS_CALLED);
    else if (is_text_literal(expr))
        reach_literal(reader->program, literal);
}

/* The script itself will be interpreted, but what it calls need not be. */
static void read_script(Program *program, Function *evaluator, Function *script) {
    note_evaluation(program, TEXT_UNKNOWN);
    if (script == program->main || table_get(&program->read_scripts, script->name))
        return;
    table_set(program->arena, &program->read_scripts, script->name, script);
    walk_file_expressions(script->file->syntax, reach_from_script,
                          &(ScriptReader){program, {evaluator, script->file, "", false}});
}

/* Without evidence, a word counts only if it is one of the user's own functions. */
static void reach_word(Program *program, NameLiteral literal, const char *word, Evidence evidence) {
    Function *function = program_resolve_text(program, literal.file, word);
    for (const char *dot; !function && (dot = strrchr(word, '.'));) {
        word = arena_copy_text(program->arena, word, (size_t)(dot - word));
        function = program_resolve_text(program, literal.file, word);
    }
    Function *other = function ? NULL : table_get(&program->found, word);
    if (other && other->kind == FUNCTION_SCRIPT && evidence != IN_PROSE)
        read_script(program, literal.function, other);
    if (!function || (evidence != IS_CALLED && (!function->file || function->file->is_library)))
        return;
    if (function->builtin)
        note_builtin_word(program, literal, function);
    list(program, function);
}

/* 'rule_' and 'rule%d' begin any name; a bare 'rule' begins rule2, ruleOf and rule_x, not ruler. */
static void reach_if_begun(Program *program, File *file, const char *prefix, bool is_open,
                           const char *name) {
    size_t length = strlen(prefix);
    if (strncmp(name, prefix, length) != 0 || (!is_open && islower((unsigned char)name[length])))
        return;
    Function *function = program_resolve_text(program, file, name);
    if (function && !function->builtin)
        list(program, function);
}

static void reach_prefixed(Program *program, File *file, const char *prefix, bool is_open) {
    FOR_EACH (local, file->syntax->functions)
        reach_if_begun(program, file, prefix, is_open, local->name);
    FOR_EACH (folder, program->folders)
        FOR_EACH (name, *program_files_in(program, folder))
            reach_if_begun(program, file, prefix, is_open, name);
}

static void reach_words(Program *program, NameLiteral literal) {
    bool is_unknown = program->text_use == TEXT_UNKNOWN;
    for (const char *next = literal.text; *next; next += *next != '\0') {
        size_t length = strspn(next, name_characters);
        if (length == 0 || !isalpha((unsigned char)*next)) {
            next += length;
            continue;
        }
        char *word = arena_copy_text(program->arena, next, length);
        bool is_first = next == literal.text, is_handle = !is_first && next[-1] == '@';
        next += length;
        Evidence evidence = literal.is_code || is_handle || *next == '('  ? IS_CALLED
                            : is_first && (*next == '\0' || *next == ';') ? STANDS_ALONE
                                                                          : IN_PROSE;
        if (literal.is_code || is_unknown)
            reach_word(program, literal, word, evidence);
        bool is_open = *next == '%' || (*next == '\0' && word[length - 1] == '_');
        if (length >= SHORTEST_PREFIX && (is_open || (is_unknown && *next == '\0')))
            reach_prefixed(program, literal.file, word, is_open);
    }
}

/* strsplit's option needs regexp, and a ${command} of regexprep is evaluated through str2func. */
void reach_implied(Program *program, NameLiteral literal) {
    const char *command = strstr(literal.text, "${");
    if (strcasecmp(literal.text, "RegularExpression") == 0) {
        list(program, program_operator(program, "regexp"));
    } else if (strcmp(literal.text, "-file") == 0) { /* who and whos */
        list(program, program_operator(program, "load"));
    } else if (command && strpbrk(command + 1, "$(")) {
        note_evaluation(program, TEXT_KNOWN);
        list(program, program_operator(program, "str2func"));
        reach_words(program, (NameLiteral){literal.function, literal.file, command, true});
    }
}

void reach_literal(Program *program, NameLiteral literal) {
    if (!literal.is_code)
        reach_named(program, literal);
    if (literal.is_code ||
        (!literal.file->is_library && (program->passes_names || program->text_use == TEXT_UNKNOWN)))
        reach_words(program, literal);
}

static void list_operators(Program *program) {
    static const char *const names[] = {"plus",   "minus",  "times",     "rdivide",    "ldivide",
                                        "power",  "mtimes", "mpower",    "mrdivide",   "mldivide",
                                        "uminus", "uplus",  "transpose", "ctranspose", "eq",
                                        "ne",     "lt",     "le",        "gt",         "ge",
                                        "and",    "or",     "not",       "colon",      "_member"};
    for (size_t k = 0; k < sizeof names / sizeof *names; k++)
        list(program, program_operator(program, names[k]));
}

static bool is_job_step(const char *name) {
    return strcmp(name, "MatMPI_Begin") == 0 || strcmp(name, "MatMPI_End") == 0 ||
           strcmp(name, "MPI_Run") == 0 || strcmp(name, "pRUN") == 0;
}

/* That text might make an onCleanup does not make the death of every value matter. */
static void list_builtins(Program *program) {
    bool uses_cleanups = program->uses_cleanups;
    bool starts_jobs = program->starts_jobs;
    for (int k = 0; k < builtin_count; k++)
        if (!(builtins[k].flags & BUILTIN_MPI) ||
            (program->uses_mpi && (starts_jobs || !is_job_step(builtins[k].name))))
            list(program, program_operator(program, builtins[k].name));
    program->uses_cleanups = uses_cleanups;
}

/* The interpreter does not look in folders such as @double, so all that they hold is compiled. */
static void list_methods_in(Program *program, const char *folder) {
    for (DaClass cls = DA_DOUBLE; cls <= DA_HANDLE; cls++) {
        const char *methods = arena_format(program->arena, "%s/@%s", folder, class_name(cls));
        FOR_EACH (name, *program_files_in(program, methods))
            list(program, program_resolve(program, program->main->file, name));
    }
}

/* Read again from its file, a function would have a second set of persistent variables. */
static void list_compiled(Program *program, Function *function) {
    if (function->kind == FUNCTION_USER && !function->outer &&
        (!function->file->is_library || function->file->has_persistents))
        function->is_listed = true;
    for (int k = 0; function->evaluates && k < function->file->syntax->functions.count; k++) {
        Function *local =
            table_get(&function->file->scope, function->file->syntax->functions.items[k]->name);
        if (local)
            list(program, local);
    }
}

void reach_for_interpreter(Program *program) {
    if (program->has_unknown_path && program->unknown_calls.count > 0)
        note_evaluation(program, TEXT_UNKNOWN);
    if (program->text_use != TEXT_NONE)
        list_operators(program);
    if (program->text_use != TEXT_UNKNOWN)
        return;
    list_builtins(program);
    FOR_EACH (folder, program->folders)
        list_methods_in(program, folder);
    FOR_EACH (function, program->reached)
        list_compiled(program, function);
}
