/* Inline functions, which are simply anonymous functions made from a formula. */
#include <string.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/text/buffer.h"
#include "runtime/matlab/core/search.h"
#include "runtime/matlab/core/workspace.h"
#include "runtime/matlab/interpret/interpret.h"

enum { MOST_PARAMETERS = 1000 };

static bool is_constant(const char *name) {
    static const char *const constants[] = {"i", "j", "pi", "Inf", "inf", "NaN", "nan", "eps"};
    for (size_t k = 0; k < sizeof constants / sizeof *constants; k++)
        if (strcmp(name, constants[k]) == 0)
            return true;
    return false;
}

static void put_found_parameters(MMBuffer *source, const char *formula) {
    const DArray *names = mm_free_names(formula);
    int count = 0;
    for (int64_t k = 0; k < names->numel; k++)
        if (!is_constant(da_utf8(da_slots(names)[k])))
            mm_put_printf(source, "%s%s", count++ > 0 ? "," : "", da_utf8(da_slots(names)[k]));
    if (count == 0)
        mm_put_char(source, 'x');
}

static void put_numbered_parameters(MMBuffer *source, const MMCall *call) {
    int64_t count = mm_arg_integer(call, 1);
    if (count < 0 || count > MOST_PARAMETERS)
        mm_fail(call, "MATLAB:inline:invalidInput", "the count must be from 0 to %d",
                MOST_PARAMETERS);
    mm_put_char(source, 'x');
    for (int k = 1; k <= count; k++)
        mm_put_printf(source, ",P%d", k);
}

static void put_given_parameters(MMBuffer *source, const MMCall *call) {
    for (int k = 1; k < call->nargin; k++) {
        const char *name = mm_arg_text(call, k);
        if (!mm_is_variable_name(name))
            mm_fail(call, "MATLAB:inline:invalidInput", "'%s' is not a valid name", name);
        mm_put_printf(source, "%s%s", k > 1 ? "," : "", name);
    }
}

void mm_builtin_inline(const MMCall *call) {
    const char *formula = mm_arg_text(call, 0);
    MMBuffer source;
    mm_buffer_init(&source);
    mm_put_utf8(&source, "@(");
    if (call->nargin == 1)
        put_found_parameters(&source, formula);
    else if (call->nargin == 2 && da_is_numeric(call->args[1]))
        put_numbered_parameters(&source, call);
    else
        put_given_parameters(&source, call);
    mm_put_utf8(&source, ") ");
    mm_put_utf8(&source, formula);
    call->out[0] = mm_interpreter.make_handle(da_utf8(mm_buffer_row(&source)));
}

static const char *arg_lambda_text(const MMCall *call) {
    const MMFunction *function = call->args[0]->cls == DA_HANDLE ? call->args[0]->function : NULL;
    if (!function || !function->text)
        mm_fail(call, "MATLAB:invalidType", "the argument must be an inline or anonymous function");
    return function->text;
}

void mm_builtin_formula(const MMCall *call) {
    const char *body = strchr(arg_lambda_text(call), ')') + 1;
    call->out[0] = da_text(body + strspn(body, " "));
}

void mm_builtin_argnames(const MMCall *call) {
    const char *next = arg_lambda_text(call) + strlen("@(");
    DArray **names = (DArray **)da_scratch((int64_t)strlen(next), sizeof(DArray *));
    int64_t count = 0;
    for (size_t length; (length = strcspn(next, ", )")) > 0; next += strspn(next, ", ")) {
        names[count++] = da_text_sized(next, length);
        next += length;
    }
    call->out[0] = da_reshape(da_cell_of(count, names), 2, (int64_t[]){count, 1});
}

void mm_builtin_vectorize(const MMCall *call) {
    bool is_function = call->args[0]->cls == DA_HANDLE;
    if (is_function && da_slots(call->args[0])[0]->numel > 0)
        mm_unsupported(call, "a function that has captured variables");
    const char *text = is_function ? arg_lambda_text(call) : mm_arg_text(call, 0);
    char *dotted = da_scratch(2 * (int64_t)strlen(text) + 1, 1);
    char *end = dotted;
    for (const char *next = text; *next; *end++ = *next++)
        if (strchr("*/^", *next) && (next == text || next[-1] != '.'))
            *end++ = '.';
    *end = '\0';
    call->out[0] = is_function ? mm_interpreter.make_handle(dotted) : da_text(dotted);
}
