/* The built-ins that write text. Each call formats first and then writes once, so an error in the
 * arguments prints nothing. */
#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/entries.h"
#include "runtime/matlab/builtins/files/stream.h"
#include "runtime/matlab/builtins/text/display.h"
#include "runtime/matlab/builtins/text/template.h"
#include "runtime/matlab/core/language.h"
#include "runtime/matlab/objects/display.h"

/* The file whose id is the first argument, or else standard output. */
static MMStream *output_stream(const MMCall *call, bool has_id) {
    return has_id ? mm_arg_stream(call, MM_WRITE) : mm_find_stream(1);
}

static void print_formatted(const MMCall *call, bool has_id) {
    MMStream *stream = output_stream(call, has_id);
    MMBuffer out;
    mm_buffer_init(&out);
    mm_put_formatted(&out, call->function->name, call->nargin - has_id, call->args + has_id);
    int64_t bytes = mm_stream_write_text(call, stream, mm_buffer_since(&out, 0));
    if (call->nargout > 0)
        call->out[0] = da_scalar((double)bytes);
}

void mm_builtin_fprintf(const MMCall *call) {
    print_formatted(call, da_is_numeric(call->args[0]));
}

void mm_builtin_printf(const MMCall *call) {
    print_formatted(call, false);
}

static void report_success(const MMCall *call) {
    if (call->nargout > 0)
        call->out[0] = da_scalar(0);
}

void mm_builtin_puts(const MMCall *call) {
    mm_stream_write_text(call, output_stream(call, call->nargin == 2),
                         mm_arg_span(call, call->nargin - 1));
    report_success(call);
}

void mm_builtin_fflush(const MMCall *call) {
    mm_stream_flush(call, output_stream(call, true));
    report_success(call);
}

void mm_builtin_file_id(const MMCall *call) {
    call->out[0] = da_scalar(call->function->variant);
}

void mm_builtin_disp(const MMCall *call) {
    MMStream *stream = output_stream(call, call->nargin == 2);
    MMBuffer out;
    mm_buffer_init(&out);
    mm_put_value(&out, call->args[call->nargin - 1]);
    if (call->nargout > 0)
        call->out[0] = mm_buffer_row(&out);
    else
        mm_stream_write_text(call, stream, mm_buffer_since(&out, 0));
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
    mm_write_span(stdout, mm_buffer_since(&out, 0));
}
