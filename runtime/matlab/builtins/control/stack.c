/* What a function can learn of its own call. */
#include <stdio.h>
#include <string.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/core/exception.h"
#include "runtime/matlab/core/search.h"
#include "runtime/matlab/core/workspace.h"
#include "runtime/matlab/objects/display.h"
#include "runtime/matlab/objects/member.h"

static const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* The variable whose echo or assignment called the running method. */
static const char *implied_name(void) {
    if (mm_assignment.frame == mm_frame->caller && strcmp(mm_frame->info->name, "subsasgn") == 0)
        return mm_name_of_place(mm_frame->caller, mm_assignment.slot);
    return mm_echoed_name ? mm_echoed_name : "";
}

void mm_builtin_inputname(const MMCall *call) {
    int64_t position = mm_arg_integer(call, 0);
    if (position < 1)
        mm_fail(call, "MATLAB:inputname:argNumberNotValid", "the position must be 1 or more");
    const char *const *names = mm_frame->caller->input_names;
    const char *name = !names && position == 1 ? implied_name() : "";
    for (int64_t k = 0; names && k < position && names[k]; k++)
        name = k + 1 == position ? names[k] : "";
    call->out[0] = da_text(name);
}

void mm_builtin_mfilename(const MMCall *call) {
    bool has_ending = mm_arg_is(call, 0, "fullpathext");
    if (call->nargin > 0 && !has_ending && !mm_arg_is(call, 0, "fullpath"))
        mm_unsupported(call, "an option other than 'fullpath'");
    const char *file = mm_running_file(mm_frame);
    const char *path = call->nargin > 0 ? mm_source_path(file) : base_name(file);
    const char *dot = has_ending ? NULL : strrchr(base_name(path), '.');
    call->out[0] = da_text_sized(path, dot ? (size_t)(dot - path) : strlen(path));
}

void mm_builtin_dbstack(const MMCall *call) {
    enum { FILE_FIELD, NAME_FIELD, LINE_FIELD };
    int64_t skip = 0;
    bool has_paths = false;
    for (int k = 0; k < call->nargin; k++) {
        has_paths |= mm_arg_is(call, k, "-completenames");
        if (!mm_arg_is(call, k, "-completenames") && (skip = mm_arg_integer(call, k)) < 0)
            mm_fail(call, "MATLAB:dbstack:invalidInput", "it cannot skip fewer than 0 calls");
    }
    DArray *stack = mm_call_stack(skip);
    for (int64_t k = 0; k < stack->numel; k++) {
        DArray **entry = da_field_slot(stack, k, 0);
        const char *file = da_utf8(entry[FILE_FIELD]);
        da_store(&entry[FILE_FIELD], da_text(has_paths ? mm_source_path(file) : base_name(file)));
        if (call->nargout == 0)
            printf("%c In %s (line %.0f)\n", k == 0 ? '>' : ' ', da_utf8(entry[NAME_FIELD]),
                   da_real_at(entry[LINE_FIELD], 0));
    }
    if (call->nargout > 0)
        call->out[0] = stack;
    if (call->nargout > 1)
        call->out[1] = da_scalar(1);
}

void mm_builtin_print_usage(const MMCall *call) {
    da_fail("Octave:invalid-fun-call", "Invalid call to %s",
            call->nargin > 0 ? mm_arg_text(call, 0) : mm_frame->info->name);
}
