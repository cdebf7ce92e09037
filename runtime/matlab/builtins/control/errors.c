/* Raising errors from M code, MException's methods, and onCleanup. */
#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/control/message.h"
#include "runtime/matlab/builtins/text/format.h"
#include "runtime/matlab/core/class.h"
#include "runtime/matlab/core/exception.h"
#include "runtime/matlab/core/frame.h"

static DArray *arg_exception(const MMCall *call, int index) {
    if (!mm_is_exception(call->args[index]))
        mm_fail(call, "MATLAB:invalidType", "argument %d must be an MException, not of class %s",
                index + 1, da_class_of(call->args[index]));
    return call->args[index];
}

static DArray *text_field(const MMCall *call, const DArray *description, const char *name) {
    DArray *value = da_get_field(description, name);
    if (!value || (da_is_plain(value) && value->numel == 0))
        return da_text("");
    if (!da_is_text(value))
        mm_fail(call, "MATLAB:invalidType", "the field '%s' must be text", name);
    return da_chars(value);
}

/* A user's stack, with the fields and classes that an MException's is sure to have. */
static DArray *checked_stack(const MMCall *call, DArray *given) {
    static const char *const names[] = {"file", "name", "line"};
    DArray *stack = da_new_struct(3, names, 2, (int64_t[]){given->numel, 1});
    for (int field = 0; field < 3 && given->numel > 0; field++) {
        int source = given->cls == DA_STRUCT ? da_find_field(given, names[field]) : -1;
        for (int64_t k = 0; k < given->numel; k++) {
            DArray *value = source < 0 ? NULL : *da_field_slot(given, k, source);
            if (!value ||
                !(field < 2 ? da_is_text(value) : da_is_numeric(value) && value->numel == 1))
                mm_fail(call, "MATLAB:invalidType",
                        "a stack must be a struct with a file, a name and a line");
            da_store(da_field_slot(stack, k, field), da_chars(value));
        }
    }
    return stack;
}

static DArray *exception_of_struct(const MMCall *call, const DArray *description) {
    if (description->numel != 1 ||
        (da_find_field(description, "message") < 0 && da_find_field(description, "identifier") < 0))
        mm_fail(call, "MATLAB:invalidType",
                "an error struct must be 1x1, with a message or an identifier");
    DArray *exception = mm_exception(text_field(call, description, "identifier"),
                                     text_field(call, description, "message"));
    DArray *stack = da_get_field(description, "stack");
    return stack ? mm_exception_with(exception, MM_STACK, checked_stack(call, stack)) : exception;
}

static void throw_unless_blank(DArray *exception) {
    if (mm_exception_field(exception, MM_IDENTIFIER)->numel > 0 ||
        mm_exception_field(exception, MM_MESSAGE)->numel > 0)
        mm_throw(exception);
}

void mm_builtin_error(const MMCall *call) {
    DArray *first = call->args[0];
    if (call->nargin == 1 && mm_is_exception(first))
        mm_throw(first);
    if (call->nargin == 1 && first->cls == DA_STRUCT) {
        if (first->numel > 0)
            throw_unless_blank(exception_of_struct(call, first));
        return;
    }
    MMMessage message = mm_arg_message(call, 0);
    DArray *exception = mm_exception(message.identifier, message.text);
    if (da_chars(first)->numel > 0)
        mm_throw(exception);
    throw_unless_blank(exception);
}

void mm_builtin_assert(const MMCall *call) {
    if (call->nargin > 1 && !da_is_text(call->args[1]))
        mm_unsupported(call, "comparing an observed with an expected value, as Octave does,");
    if (da_truth(mm_arg_plain(call, 0)))
        return;
    if (call->nargin == 1)
        da_fail("MATLAB:assertion:failed", "Assertion failed.");
    MMMessage message = mm_arg_message(call, 1);
    mm_throw(mm_exception(message.identifier, message.text));
}

void mm_builtin_exception(const MMCall *call) {
    const char *identifier = mm_arg_text(call, 0);
    if (*identifier && !mm_is_identifier(identifier))
        mm_fail(call, "MATLAB:MException:badErrorIdentifier",
                "'%s' is not an identifier of the form component:mnemonic", identifier);
    DArray *text = mm_arg_chars(call, 1);
    if (text->numel > 0)
        text = mm_format(call->nargin - 1, call->args + 1);
    call->out[0] = mm_exception(da_chars(call->args[0]), text);
}

/* The variant is the number of calls to leave out of the stack. */
void mm_builtin_throw(const MMCall *call) {
    DArray *exception = arg_exception(call, 0);
    mm_throw(mm_exception_with(exception, MM_STACK, mm_call_stack(call->function->variant)));
}

void mm_builtin_rethrow(const MMCall *call) {
    const DArray *given = call->args[0];
    mm_throw(given->cls == DA_STRUCT ? exception_of_struct(call, given) : arg_exception(call, 0));
}

void mm_builtin_add_cause(const MMCall *call) {
    DArray *exception = arg_exception(call, 0);
    DArray *cause = arg_exception(call, 1);
    DArray *parts[] = {mm_exception_field(exception, MM_CAUSE), da_cell_of(1, &cause)};
    call->out[0] = mm_exception_with(exception, MM_CAUSE, da_concat(0, 2, parts));
}

void mm_builtin_get_report(const MMCall *call) {
    const DArray *exception = arg_exception(call, 0);
    bool is_basic = mm_arg_is(call, 1, "basic");
    if ((call->nargin > 1 && !is_basic && !mm_arg_is(call, 1, "extended")) ||
        (call->nargin > 2 && (call->nargin != 4 || !mm_arg_is(call, 2, "hyperlinks"))))
        mm_fail(call, "MATLAB:MException:InvalidOption",
                "the options are 'basic' or 'extended', and then 'hyperlinks' with a value");
    call->out[0] = is_basic ? mm_exception_field(exception, MM_MESSAGE)
                            : da_text(mm_exception_report(exception));
}

void mm_builtin_lasterr(const MMCall *call) {
    DArray *none = da_text("");
    DArray *last = mm_last_error() ? da_hold(mm_last_error()) : mm_exception(none, none);
    if (call->nargin > 0)
        mm_set_last_error(
            mm_exception(call->nargin > 1 ? mm_arg_chars(call, 1) : none, mm_arg_chars(call, 0)));
    if (call->nargin == 0 || call->nargout > 0)
        call->out[0] = mm_exception_field(last, MM_MESSAGE);
    if (call->nargout > 1)
        call->out[1] = mm_exception_field(last, MM_IDENTIFIER);
}

void mm_builtin_lasterror(const MMCall *call) {
    DArray *none = da_text("");
    const DArray *last = mm_last_error() ? mm_last_error() : mm_exception(none, none);
    call->out[0] = da_new_struct(0, NULL, 2, (int64_t[]){1, 1});
    da_set_field(call->out[0], "message", mm_exception_field(last, MM_MESSAGE));
    da_set_field(call->out[0], "identifier", mm_exception_field(last, MM_IDENTIFIER));
    da_set_field(call->out[0], "stack", mm_exception_field(last, MM_STACK));
}

static void run_task(DArray *cleanup) {
    mm_run_cleanup(da_slots(cleanup)[0]);
}

void mm_builtin_on_cleanup(const MMCall *call) {
    static const MMClass cleanup_class = {.type = {"onCleanup", run_task}};
    static const char *const names[] = {"task"};
    if (call->args[0]->cls != DA_HANDLE)
        mm_fail(call, "MATLAB:invalidType", "the task must be a function handle, not of class %s",
                da_class_of(call->args[0]));
    call->out[0] = da_new_object(&cleanup_class.type, 1, names);
    da_store(da_slots(call->out[0]), call->args[0]);
}
