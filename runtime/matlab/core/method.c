/* e.name(...) is name(e, ...): a bound method is a handle that has captured its object. */
#include "runtime/matlab/core/method.h"

#include <string.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/entries.h"
#include "runtime/matlab/core/exception.h"

enum { MOST_ARGUMENTS = 4 };

static const MMFunction exception_methods[] = {
    {.name = "throw", .entry = mm_builtin_throw, .min_in = 1, .max_in = 1},
    {.name = "throwAsCaller", .entry = mm_builtin_throw, .variant = 1, .min_in = 1, .max_in = 1},
    {.name = "rethrow", .entry = mm_builtin_rethrow, .min_in = 1, .max_in = 1},
    {.name = "addCause", .entry = mm_builtin_add_cause, .min_in = 2, .max_in = 2, .max_out = 1},
    {.name = "getReport", .entry = mm_builtin_get_report, .min_in = 1, .max_in = 4, .max_out = 1},
};

/* The captures are the object and a handle to the method. */
static void call_bound(const MMCall *call) {
    DArray *args[MOST_ARGUMENTS] = {call->captures[0]};
    for (int k = 0; k < call->nargin; k++)
        args[k + 1] = call->args[k];
    mm_feval(call->captures[1], call->nargin + 1, args, call->nargout, call->out);
}

DArray *mm_bound_method(DArray *object, const char *name) {
    static const MMFunction bound = {.name = "method",
                                     .entry = call_bound,
                                     .max_in = MOST_ARGUMENTS - 1,
                                     .max_out = MM_MANY,
                                     .capture_count = 2};
    if (!mm_is_exception(object))
        return NULL;
    for (size_t k = 0; k < sizeof exception_methods / sizeof *exception_methods; k++)
        if (strcmp(exception_methods[k].name, name) == 0)
            return mm_handle(&bound, (DArray *[]){object, mm_handle(&exception_methods[k], NULL)});
    return NULL;
}
