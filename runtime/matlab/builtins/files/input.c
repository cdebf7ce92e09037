/* input. It has a file of its own because it links the interpreter. */
#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/entries.h"
#include "runtime/matlab/builtins/text/buffer.h"
#include "runtime/matlab/builtins/text/template.h"
#include "runtime/matlab/interpret/interpret.h"

static DArray *read_answer(const MMCall *call) {
    static const MMFunction read_line = {
        .name = "input", .entry = mm_builtin_fgetl, .max_in = 1, .max_out = 1};
    DArray *line = mm_call1(&read_line, 1, (DArray *[]){da_scalar(0)});
    if (line->cls != DA_CHAR)
        mm_fail(call, "MATLAB:input:noInput", "standard input has ended");
    return line;
}

void mm_builtin_input(const MMCall *call) {
    if (call->nargin > 1 && !mm_arg_is(call, 1, "s"))
        mm_fail(call, "MATLAB:input:InvalidSecondArgument", "the only option is 's'");
    mm_write_span(stdout, mm_span(mm_unescape(mm_arg_span(call, 0))));
    DArray *answer = read_answer(call);
    if (call->nargin > 1)
        call->out[0] = answer;
    else if (mm_span_trim_end(mm_span(answer)).length == 0)
        call->out[0] = da_empty();
    else
        mm_evaluate_text(mm_frame, da_utf8(answer), 1, call->out);
}
