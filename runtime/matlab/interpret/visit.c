/* Runs text or a script as a guest in a frame that is in the middle of a statement of its own. For
 * that time the frame is the innermost, its temporaries are protected, and its MMFrameInfo has one
 * more script call, so that the stack of an error has the guest's line. */
#include <string.h>

#include "runtime/matlab/interpret/interpret.h"
#include "runtime/matlab/interpret/interpreter.h"
#include "translator/matlab/resolve/walk.h"

enum { MOST_NESTED_GUESTS = 500 };

typedef struct Guest {
    const char *name;
    Scope *scope;
    Parsed *parsed; /* held; the visit lets go */
    int nargout;
    DArray **out;
} Guest;

/* Returns the line_base of the guest. A script call comes after those that it is inside. */
static int64_t add_script_call(MMFrame *frame, const Guest *guest) {
    int64_t outer_count = frame->line / MM_SCRIPT_LINE(1, 0);
    MMScriptCall *scripts = da_scratch(outer_count + 1, sizeof *scripts);
    for (int64_t k = 0; k < outer_count; k++)
        scripts[k] = frame->info->scripts[k];
    scripts[outer_count] =
        (MMScriptCall){guest->name, guest->parsed->syntax->source->path, frame->line};
    MMFrameInfo *info = da_scratch(1, sizeof *info);
    *info = *frame->info;
    info->scripts = scripts;
    frame->info = info;
    return MM_SCRIPT_LINE(outer_count + 1, 0);
}

static void run_guest(const Guest *guest) {
    if ((const char *)__builtin_frame_address(0) < mm_stack_floor ||
        mm_frame->line > MM_SCRIPT_LINE(MOST_NESTED_GUESTS, 0))
        da_fail("MATLAB:recursionLimit", "Evaluated text and scripts are nested too deeply.");
    const Expr *expr = mm_only_expression(guest->parsed->syntax);
    if (guest->nargout > 0 && !expr)
        da_fail("MATLAB:m_invalid_lhs_of_assignment",
                "Text that is asked for a value must be one expression, and this is not: %s",
                guest->parsed->syntax->source->text);
    Run run = {.scope = guest->scope, .line_base = add_script_call(mm_frame, guest)};
    mm_protect();
    mm_frame->input_names = NULL;
    if (guest->nargout == 0) {
        mm_run_body(&run, guest->parsed->syntax->script);
        return;
    }
    mm_frame->line = run.line_base + expr->position.line;
    DArray *list = mm_evaluate_list(&run, expr, guest->nargout);
    for (int k = 0; k < guest->nargout; k++)
        guest->out[k] = mm_list_item(list, k);
}

static bool run_guarded(const Guest *guest) {
    MMTry attempt;
    mm_try_begin(&attempt);
    if (setjmp(attempt.jump.jump) != 0)
        return false;
    run_guest(guest);
    mm_try_end(&attempt);
    return true;
}

static void visit(MMFrame *frame, const Guest *guest) {
    MMFrame *innermost = mm_frame;
    const MMFrame before = *frame;
    mm_frame = frame;
    bool succeeded = run_guarded(guest);
    frame->info = before.info;
    frame->line = before.line;
    frame->mark = before.mark;
    frame->input_names = before.input_names;
    mm_frame = innermost;
    mm_release_parsed(guest->parsed);
    if (!succeeded)
        da_unwind();
}

void mm_evaluate_text(MMFrame *frame, const char *text, int nargout, DArray **out) {
    mm_entry_count++;
    Scope *scope = mm_scope_of(mm_running_file(frame));
    visit(frame, &(Guest){"eval", scope, mm_parse_text(text), nargout, out});
}

DArray *mm_evaluate_alone(const char *text) {
    const MMFrameInfo info = {.name = "eval", .file = mm_running_file(mm_frame)};
    MMFrame frame;
    mm_enter(&frame, &info, NULL);
    frame.shared = &(MMCounts){-1, -1};
    DArray *value;
    mm_evaluate_text(&frame, text, 1, &value);
    mm_leave(1, &value);
    return value;
}

void mm_run_script(Scope *script) {
    const char *base = strrchr(script->file, '/') + 1;
    size_t length = strcspn(base, ".");
    char *name = da_scratch((int64_t)length + 1, 1);
    *(char *)mempcpy(name, base, length) = '\0';
    script->parsed->holders++;
    visit(mm_frame, &(Guest){name, script, script->parsed, 0, NULL});
}

void mm_run_file(const char *path) {
    mm_entry_count++;
    Scope *scope = mm_scope_of(path);
    mm_refresh_scope(scope);
    DArray *ignored;
    if (scope->first)
        mm_call(scope->first, 0, NULL, 0, &ignored);
    else
        mm_run_script(scope);
}

typedef struct NameFinder {
    const Expr *callee; /* of the last call visited, which is visited next */
    const char **names;
    int64_t count;
} NameFinder;

static void note_free_name(const Expr *expr, void *context) {
    NameFinder *finder = context;
    if (expr->kind == EXPR_PAREN)
        finder->callee = expr->base;
    if (expr->kind != EXPR_NAME || expr == finder->callee)
        return;
    for (int64_t k = 0; k < finder->count; k++)
        if (strcmp(finder->names[k], expr->text) == 0)
            return;
    finder->names[finder->count++] = expr->text;
}

DArray *mm_free_names(const char *text) {
    NameFinder finder = {.names = (const char **)da_scratch((int64_t)strlen(text), sizeof(char *))};
    Parsed *parsed = mm_parse_text(text);
    walk_expression(mm_only_expression(parsed->syntax), note_free_name, &finder);
    mm_release_parsed(parsed); /* the cache still holds it */
    return mm_sorted_names(finder.names, finder.count);
}
