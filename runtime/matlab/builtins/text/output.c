/* The built-ins that write text. Each call formats first and then writes once, so an error in the
 * arguments prints nothing. */
#include <errno.h>
#include <string.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/entries.h"
#include "runtime/matlab/builtins/text/display.h"
#include "runtime/matlab/builtins/text/template.h"
#include "runtime/matlab/core/language.h"
#include "runtime/matlab/objects/display.h"

/* The stream of the file id in the first argument. */
static FILE *output_stream(const MMCall *call) {
    const DArray *id = call->args[0];
    double number = da_is_numeric(id) && id->numel == 1 ? da_real_at(id, 0) : -1;
    if (number == 1)
        return stdout;
    if (number != 2)
        mm_fail(
            call, "MATLAB:badfid_mx",
            "invalid file identifier; only 1 (standard output) and 2 (standard error) are open");
    fflush(stdout); /* keeps the order where both go to one place */
    return stderr;
}

static int64_t write_buffer(FILE *stream, const MMBuffer *out) {
    return mm_write_span(stream, mm_buffer_since(out, 0));
}

static void print_formatted(const MMCall *call, FILE *stream, int first) {
    MMBuffer out;
    mm_buffer_init(&out);
    mm_put_formatted(&out, call->function->name, call->nargin - first, call->args + first);
    int64_t bytes = write_buffer(stream, &out);
    if (call->nargout > 0)
        call->out[0] = da_scalar((double)bytes);
}

void mm_builtin_fprintf(const MMCall *call) {
    bool has_id = da_is_numeric(call->args[0]);
    print_formatted(call, has_id ? output_stream(call) : stdout, has_id);
}

void mm_builtin_printf(const MMCall *call) {
    print_formatted(call, stdout, 0);
}

static void report_success(const MMCall *call) {
    if (call->nargout > 0)
        call->out[0] = da_scalar(0);
}

void mm_builtin_puts(const MMCall *call) {
    mm_write_span(call->nargin == 2 ? output_stream(call) : stdout,
                  mm_arg_span(call, call->nargin - 1));
    report_success(call);
}

void mm_builtin_fflush(const MMCall *call) {
    if (fflush(output_stream(call)) != 0)
        mm_fail(call, "MATLAB:FileIO:WriteFailed", "cannot write the output: %s", strerror(errno));
    report_success(call);
}

void mm_builtin_file_id(const MMCall *call) {
    call->out[0] = da_scalar(call->function->variant);
}

void mm_builtin_disp(const MMCall *call) {
    FILE *stream = call->nargin == 2 ? output_stream(call) : stdout;
    MMBuffer out;
    mm_buffer_init(&out);
    mm_put_value(&out, call->args[call->nargin - 1]);
    if (call->nargout > 0)
        call->out[0] = mm_buffer_row(&out);
    else
        write_buffer(stream, &out);
}

void mm_builtin_display(const MMCall *call) {
    if (call->nargin == 2)
        mm_echo(mm_arg_text(call, 1), call->args[0]);
    else
        mm_builtin_disp(call);
}

void mm_echo(const char *name, DArray *value) {
    if (value->cls == DA_OBJECT && mm_echo_object(name, value))
        return;
    MMBuffer out;
    mm_buffer_init(&out);
    if (value->cls != DA_LIST)
        mm_put_variable(&out, name, value);
    else
        for (int64_t k = 0; k < value->numel; k++)
            mm_put_variable(&out, name, da_slots(value)[k]);
    write_buffer(stdout, &out);
}
