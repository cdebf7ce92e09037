/* Checks of how many arguments a function has. Where narginchk(low, high) or nargoutchk(low, high)
 * stands in a function, the compiler adds that count as a third argument. */
#include <stdio.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/core/frame.h"

typedef struct Complaint {
    const char *tag, *message;
} Complaint;

/* NULL if the count is within its bounds. */
static const Complaint *find_complaint(const MMCall *call, bool of_outputs) {
    static const Complaint complaints[2][2] = {
        {{"notEnoughInputs", "Not enough input arguments."},
         {"tooManyInputs", "Too many input arguments."}},
        {{"notEnoughOutputs", "Not enough output arguments."},
         {"tooManyOutputs", "Too many output arguments."}}};
    const MMCounts *own = mm_frame->shared;
    if (call->nargin < 3 && (!own || own->nargin < 0))
        mm_fail(call, "MATLAB:narginchk:noCallingFunction",
                "it can be called only by name, from a function");
    double count = call->nargin > 2 ? mm_arg_real(call, 2)
                   : of_outputs     ? own->nargout
                                    : own->nargin;
    if (count < mm_arg_real(call, 0))
        return &complaints[of_outputs][0];
    return count > mm_arg_real(call, 1) ? &complaints[of_outputs][1] : NULL;
}

static const char *identifier_of(const MMCall *call, const Complaint *complaint) {
    enum { ROOM = 64 };
    char *identifier = da_scratch(ROOM, 1);
    (void)snprintf(identifier, ROOM, "MATLAB:%s:%s", call->function->name, complaint->tag);
    return identifier;
}

/* The complaint as text, or as a struct for error(). */
static DArray *describe(const MMCall *call, const Complaint *complaint) {
    if (!mm_arg_is(call, 3, "struct")) {
        if (call->nargin > 3 && !mm_arg_is(call, 3, "string"))
            mm_fail(call, "MATLAB:nargchk:invalidOption", "the form must be 'string' or 'struct'");
        return complaint ? da_text(complaint->message) : da_empty();
    }
    DArray *result = da_new_struct(2, (const char *[]){"message", "identifier"}, 2,
                                   (int64_t[]){complaint != NULL, 1});
    if (complaint) {
        da_set_field(result, "message", da_text(complaint->message));
        da_set_field(result, "identifier", da_text(identifier_of(call, complaint)));
    }
    return result;
}

/* The variant is 1 for outputs. */
void mm_builtin_check_count(const MMCall *call) {
    const Complaint *complaint = find_complaint(call, call->function->variant);
    if (call->nargout > 0)
        call->out[0] = describe(call, complaint);
    else if (complaint)
        da_fail(identifier_of(call, complaint), "%s", complaint->message);
}

void mm_builtin_nargchk(const MMCall *call) {
    call->out[0] = describe(call, find_complaint(call, false));
}
