/* The built-ins that hand text or a script to the interpreter. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/control/workspace.h"
#include "runtime/matlab/core/search.h"
#include "runtime/matlab/core/workspace.h"
#include "runtime/matlab/interpret/interpret.h"

/* Text to run, and perhaps more for the case that it fails. */
typedef struct Evaluation {
    MMFrame *frame;
    const char *text, *fallback;
    int nargout;
    DArray **out;
} Evaluation;

typedef void Task(const void *context);

/* Returns false if the task raised an error, which da_unwind can then pass on. */
static bool attempt(Task *task, const void *context) {
    MMTry guard;
    mm_try_begin(&guard);
    if (setjmp(guard.jump.jump) != 0)
        return false;
    task(context);
    mm_try_end(&guard);
    return true;
}

static void evaluate_first(const void *context) {
    const Evaluation *evaluation = context;
    mm_evaluate_text(evaluation->frame, evaluation->text, evaluation->nargout, evaluation->out);
}

static void evaluate(const void *context) {
    const Evaluation *evaluation = context;
    if (!evaluation->fallback)
        evaluate_first(evaluation);
    else if (!attempt(evaluate_first, evaluation))
        mm_evaluate_text(evaluation->frame, evaluation->fallback, evaluation->nargout,
                         evaluation->out);
}

static const char *arg_code(const MMCall *call, int index) {
    size_t length;
    const char *text = mm_arg_text(call, index);
    (void)da_utf8_sized(call->args[index], &length);
    if (strlen(text) != length)
        mm_fail(call, "MATLAB:m_illegal_character", "the text has a NUL character");
    return text;
}

static Evaluation read_evaluation(const MMCall *call, MMFrame *frame, int first) {
    mm_require_shared(frame);
    return (Evaluation){frame, arg_code(call, first),
                        call->nargin > first + 1 ? arg_code(call, first + 1) : NULL, call->nargout,
                        call->out};
}

void mm_builtin_eval(const MMCall *call) {
    Evaluation evaluation = read_evaluation(call, mm_frame, 0);
    evaluate(&evaluation);
}

void mm_builtin_evalin(const MMCall *call) {
    Evaluation evaluation = read_evaluation(call, mm_arg_workspace(call, 0), 1);
    evaluate(&evaluation);
}

/* The C library lets the standard streams be replaced. Warnings are captured too, as in MATLAB. */
void mm_builtin_evalc(const MMCall *call) {
    Evaluation evaluation = read_evaluation(call, mm_frame, 0);
    evaluation.nargout = call->nargout > 0 ? call->nargout - 1 : 0;
    evaluation.out++;
    char *bytes = NULL;
    size_t length = 0;
    FILE *output = stdout, *errors = stderr, *capture = open_memstream(&bytes, &length);
    if (!capture)
        mm_fail(call, "MATLAB:nomem", "out of memory");
    stdout = stderr = capture;
    bool succeeded = attempt(evaluate, &evaluation);
    stdout = output;
    stderr = errors;
    bool is_whole = fclose(capture) == 0;
    if (succeeded && is_whole)
        call->out[0] = da_text_sized(bytes, length);
    free(bytes);
    if (!succeeded)
        da_unwind();
    if (!is_whole)
        mm_fail(call, "MATLAB:nomem", "out of memory");
}

static const char *find_script(const MMCall *call) {
    const char *name = mm_arg_text(call, 0);
    size_t length = strlen(name);
    char *file = da_scratch((int64_t)(length + sizeof ".m"), 1);
    bool has_ending = length > 2 && strcmp(name + length - 2, ".m") == 0;
    (void)stpcpy(stpcpy(file, name), has_ending ? "" : ".m");
    const char *path = mm_find_on_path(file);
    if (!path)
        mm_fail(call, "MATLAB:run:FileNotFound", "there is no file '%s'", file);
    return path;
}

static void run_file(const void *path) {
    mm_run_file(path);
}

static void change_folder(const MMCall *call, const char *folder) {
    mm_search_version++;
    if (chdir(folder) != 0)
        mm_fail(call, "MATLAB:cd:NonExistentFolder", "cannot enter %s: %s", folder,
                strerror(errno));
}

/* A script that moves to another folder is left there. */
void mm_builtin_run(const MMCall *call) {
    mm_require_shared(mm_frame);
    const char *path = find_script(call), *before = mm_real_path(".");
    if (!strchr(mm_arg_text(call, 0), '/') || !before) {
        mm_run_file(path);
        return;
    }
    const char *slash = strrchr(path, '/');
    const char *folder = da_utf8(da_text_sized(path, slash > path ? (size_t)(slash - path) : 1));
    change_folder(call, folder);
    bool succeeded = attempt(run_file, path);
    const char *after = mm_real_path(".");
    if (after && strcmp(after, folder) == 0)
        change_folder(call, before);
    if (!succeeded)
        da_unwind();
}

typedef struct Conversion {
    const char *text;
    DArray **value;
} Conversion;

static void convert(const void *context) {
    const Conversion *conversion = context;
    *conversion->value = mm_evaluate_alone(conversion->text);
}

/* "[row; row]" */
static const char *bracketed_rows(const MMCall *call) {
    DArray *rows = da_chars(call->args[0]);
    if (rows->cls != DA_CHAR || rows->ndims > 2)
        mm_fail(call, "MATLAB:str2num:InvalidCharStrArray", "the argument must be text");
    DArray *text = da_new_matrix(DA_CHAR, 1, rows->numel + rows->rows + 2);
    DaChar *next = text->data;
    *next++ = '[';
    for (int64_t row = 0; row < rows->rows; row++) {
        for (int64_t col = 0; col < rows->cols; col++) {
            DaChar code = ((const DaChar *)rows->data)[row + col * rows->rows];
            *next++ = code ? code : ' ';
        }
        *next++ = '\n';
    }
    *next = ']';
    return da_utf8(text);
}

void mm_builtin_str2num(const MMCall *call) {
    bool succeeded = attempt(convert, &(Conversion){bracketed_rows(call), call->out});
    if (!succeeded)
        call->out[0] = da_empty();
    if (call->nargout > 1)
        call->out[1] = da_bool(succeeded);
}
