/* Sorts the arguments of a function that declares repeating or name-value ones.
 *
 *     [count, repeated..., options...] = _bind(given, required, positional, group, names...)
 *
 * `group` parameters repeat, and each gets a cell of its values. Each `names` lists the fields of
 * one struct of options. As in MATLAB, the name-value pairs start at the first argument after the
 * required ones that is the name of an option, or the unambiguous start of one. */
#include <string.h>
#include <strings.h>

#include "runtime/matlab/builtins/builtin.h"

enum { GIVEN, REQUIRED, POSITIONAL, GROUP, FIRST_NAMES };

typedef struct Option {
    int owner; /* which struct */
    const char *name;
} Option;

/* Returns how many options the text may mean. */
static int find_option(const MMCall *call, const DArray *value, Option *found) {
    const char *text = da_is_text(value) ? da_utf8(value) : "";
    int count = 0, exact = 0;
    for (int owner = 0; *text && owner < call->nargin - FIRST_NAMES; owner++) {
        const DArray *names = call->args[FIRST_NAMES + owner];
        for (int64_t k = 0; k < names->numel; k++) {
            const char *name = da_utf8(da_slots(names)[k]);
            int closeness = (strcasecmp(name, text) == 0) + (strcmp(name, text) == 0);
            if (strncasecmp(name, text, strlen(text)) != 0 || closeness < exact)
                continue;
            count = closeness > exact ? 1 : count + 1;
            exact = closeness;
            *found = (Option){owner, name};
        }
    }
    return count;
}

static void take_options(const MMCall *call, int64_t first, DArray **structs) {
    const DArray *given = call->args[GIVEN];
    for (int k = 0; k < call->nargin - FIRST_NAMES; k++)
        structs[k] = da_new_struct(0, NULL, 2, (int64_t[]){1, 1});
    for (int64_t at = first; at < given->numel; at += 2) {
        const DArray *name = da_slots(given)[at];
        Option option;
        int meanings = find_option(call, name, &option);
        if (!da_is_text(name))
            da_fail("MATLAB:TooManyInputs", "Too many input arguments: argument %d is not a name.",
                    (int)at + 1);
        if (meanings != 1)
            da_fail(meanings ? "MATLAB:functionValidation:AmbiguousName" : "MATLAB:TooManyInputs",
                    "Invalid argument name '%s': it is %s.", da_utf8(name),
                    meanings ? "ambiguous" : "not an option of this function");
        if (at + 1 == given->numel)
            da_fail("MATLAB:TooManyInputs", "The option '%s' has no value.", option.name);
        da_set_field(structs[option.owner], option.name, da_slots(given)[at + 1]);
    }
}

void mm_builtin_bind(const MMCall *call) {
    const DArray *given = call->args[GIVEN];
    int64_t required = mm_arg_integer(call, REQUIRED), fixed = mm_arg_integer(call, POSITIONAL);
    int64_t group = mm_arg_integer(call, GROUP);
    bool is_sound = given->cls == DA_CELL && required >= 0 && fixed >= required && group >= 0 &&
                    call->nargout == 1 + group + call->nargin - FIRST_NAMES;
    for (int k = FIRST_NAMES; k < call->nargin; k++)
        is_sound &= call->args[k]->cls == DA_CELL;
    if (!is_sound)
        mm_unsupported(call, "a call of this function by a program");
    if (given->numel < required)
        da_fail("MATLAB:minrhs", "Not enough input arguments.");

    Option option;
    int64_t count = required;
    while (count < given->numel && (count < fixed || group > 0) &&
           !((count < fixed || (count - fixed) % group == 0) && count + 1 < given->numel &&
             find_option(call, da_slots(given)[count], &option) > 0))
        count++;
    int64_t repeated = count > fixed ? count - fixed : 0;
    if (group > 0 && repeated % group != 0)
        da_fail("MATLAB:functionValidation:RepeatingMissing",
                "The repeating arguments must come in groups of %d.", (int)group);
    call->out[0] = da_scalar((double)count);
    for (int64_t member = 0; member < group; member++) {
        DArray *values = call->out[1 + member] = da_new_matrix(DA_CELL, 1, repeated / group);
        for (int64_t k = 0; k < values->numel; k++)
            da_store(&da_slots(values)[k], da_slots(given)[fixed + k * group + member]);
    }
    take_options(call, count, call->out + 1 + group);
}
