/* The check runs the translator's own discovery, so the two agree on what every name means.
 *
 * What a file means depends on its caller: a script has its caller's variables, and any file has
 * the search path of the program. So the files that no other names are taken as main programs
 * first, and whatever they reach is checked there, with all its functions. Then come those that are
 * left. */
#include "translator/matlab/check/check.h"

#include "translator/matlab/check/calls.h"
#include "translator/matlab/lower/lower.h"
#include "translator/matlab/resolve/class.h"

typedef struct Checker {
    const TranslateOptions *options;
    Survey survey;
    Report report;
} Checker;

static void receive(void *report, Severity severity, Position position, const char *message) {
    report_fault(report, severity, position, message);
}

static void add_root(Program *program, Function *function) {
    if (!function || function->kind != FUNCTION_USER)
        return;
    PUSH(program->arena, program->roots, function);
    FOR_EACH (nested, function->nested)
        add_root(program, nested);
}

/* Returns true if the file had not been checked. */
static bool take_on_file(Checker *checker, Program *program, const File *file) {
    Subject *subject = survey_find(&checker->survey, file->syntax->source->path);
    if (!subject || subject->is_checked)
        return false;
    subject->is_checked = true;
    add_root(program, file->first);
    FOR_EACH (syntax, file->syntax->functions)
        add_root(program, table_get(&file->scope, syntax->name));
    return true;
}

/* A script may have been opened only because a text or a variable has its name. */
static bool take_on_reached_files(Checker *checker, Program *program) {
    bool has_more = false;
    FOR_EACH (file, program->opened)
        if (!file->is_library && !file->syntax->is_script && file->first && file->first->is_reached)
            has_more |= take_on_file(checker, program, file);
    FOR_EACH (site, program->call_sites)
        if (site.callee->kind == FUNCTION_SCRIPT)
            has_more |= take_on_file(checker, program, site.callee->file);
    return has_more;
}

static bool looks_like_program(const Subject *subject) {
    const FileSyntax *file = subject->syntax;
    if (file->is_script)
        return true;
    return subject->is_public && !file->class && file->functions.items[0]->parameters.count == 0 &&
           file->functions.items[0]->outputs.count == 0;
}

static void open_subject(Checker *checker, Program *program, const Subject *subject) {
    program_start(program, subject->home);
    for (int k = 0; !looks_like_program(subject) && k < checker->survey.homes.count; k++)
        program_add_folder(program, checker->survey.homes.items[k], true);
    /* A method is read by its class, which is found by its name. */
    Function *constructor =
        subject->is_method
            ? program_resolve(program, &(File){.folder = subject->home}, subject->name)
            : NULL;
    Class *class = constructor ? constructor->constructs : NULL;
    for (int k = 0; class && k < class->members.count; k++)
        if (class->members.items[k]->syntax.kind == MEMBER_METHOD)
            class_method(program, class, class->members.items[k]);
    if (class)
        add_root(program, constructor);
    program->main =
        program_load(program, subject->path, subject->is_method ? subject->stem : subject->name);
}

static void check_as_main(Checker *checker, Subject *subject) {
    Arena arena = {0};
    TranslateOptions options = *checker->options;
    options.script_path = subject->path;
    Program program = {
        .arena = &arena, .options = &options, .is_checked = true, .needs_all_methods = true};
    open_subject(checker, &program, subject);
    if (program.main) {
        take_on_file(checker, &program, program.main->file);
        do
            discover(&program);
        while (take_on_reached_files(checker, &program));
        check_calls(&program, &checker->survey, &checker->report);
    }
    subject->is_checked = true;
    arena_free(&arena);
}

typedef enum Turn {
    TURN_PROGRAM,
    TURN_QUOTED_PROGRAM,
    TURN_UNCALLED_FUNCTION,
    TURN_CALLED_FUNCTION,
    TURN_CALLED_SCRIPT,
    TURN_COUNT
} Turn;

static Turn turn_of(const Survey *survey, const Subject *subject) {
    if (table_get(&survey->called, subject->stem))
        return subject->syntax->is_script ? TURN_CALLED_SCRIPT : TURN_CALLED_FUNCTION;
    if (!looks_like_program(subject))
        return TURN_UNCALLED_FUNCTION;
    return table_get(&survey->quoted, subject->stem) ? TURN_QUOTED_PROGRAM : TURN_PROGRAM;
}

bool check_path(const TranslateOptions *options) {
    Arena arena = {0};
    Checker checker = {options, {.arena = &arena}, {.arena = &arena}};
    survey_path(&checker.survey, options, &checker.report);
    diagnostic_divert(receive, &checker.report);
    for (Turn turn = 0; turn < TURN_COUNT; turn++)
        FOR_EACH (subject, checker.survey.subjects)
            if (subject->syntax && !subject->is_checked &&
                turn_of(&checker.survey, subject) == turn)
                check_as_main(&checker, subject);
    diagnostic_divert(NULL, NULL);
    int count = checker.survey.subjects.count;
    bool is_sound = count > 0 || checker.report.findings.count > 0
                        ? report_print(&checker.report, count)
                        : diagnose_failure("%s holds no M-file to check", options->script_path);
    arena_free(&arena);
    return is_sound;
}
