/* The built-ins that look at and remove their caller's variables by name. */
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/control/workspace.h"
#include "runtime/matlab/core/lasting.h"
#include "runtime/matlab/core/workspace.h"

void mm_builtin_isvarname(const MMCall *call) {
    call->out[0] =
        da_bool(da_is_text(call->args[0]) && mm_is_variable_name(da_utf8(call->args[0])));
}

void mm_builtin_iskeyword(const MMCall *call) {
    if (call->nargin > 0) {
        call->out[0] = da_bool(da_is_text(call->args[0]) && mm_is_keyword(da_utf8(call->args[0])));
        return;
    }
    int64_t count = 0;
    while (mm_keywords[count])
        count++;
    call->out[0] = da_new_matrix(DA_CELL, count, 1);
    for (int64_t k = 0; k < count; k++)
        da_store(&da_slots(call->out[0])[k], da_text(mm_keywords[k]));
}

void mm_builtin_namelengthmax(const MMCall *call) {
    call->out[0] = da_scalar(MM_LONGEST_NAME);
}

void mm_builtin_isglobal(const MMCall *call) {
    call->out[0] = da_bool(mm_is_global(mm_frame, mm_arg_text(call, 0)));
}

MMFrame *mm_arg_workspace(const MMCall *call, int index) {
    if (!mm_arg_is(call, index, "base") && !mm_arg_is(call, index, "caller"))
        mm_fail(call, "MATLAB:assignin:invalidWorkspace",
                "the workspace must be 'base' or 'caller'");
    return mm_outer_frame(mm_arg_is(call, index, "base"));
}

void mm_builtin_assignin(const MMCall *call) {
    MMFrame *frame = mm_arg_workspace(call, 0);
    const char *name = mm_arg_text(call, 1);
    if (!mm_is_variable_name(name))
        mm_fail(call, "MATLAB:assigninInvalidVariable", "'%s' is not a valid variable name", name);
    mm_set_variable(frame, name, call->args[2]);
}

/* The names that a call means: those that match arguments first .. except-1, or all if there are no
 * such arguments, but for those that match an argument after `except`. */
typedef struct Choice {
    const MMCall *call;
    int first, except;
    bool is_global;
} Choice;

static Choice read_choice(const MMCall *call, int first, bool is_global) {
    Choice choice = {call, first, call->nargin, is_global};
    for (int k = first; k < call->nargin; k++) {
        const char *word = mm_arg_text(call, k);
        if (choice.except == call->nargin && (!strcmp(word, "-except") || !strcmp(word, "-x")))
            choice.except = k;
        else if (word[0] == '-')
            mm_fail(call, "Isthmus:unsupported", "the option %s is not supported here", word);
    }
    return choice;
}

static bool matches_any(const MMCall *call, int first, int end, const char *name) {
    for (int k = first; k < end; k++)
        if (fnmatch(da_utf8(call->args[k]), name, 0) == 0)
            return true;
    return false;
}

static bool is_chosen(const Choice *choice, const char *name) {
    const MMCall *call = choice->call;
    return (choice->first >= choice->except ||
            matches_any(call, choice->first, choice->except, name)) &&
           !matches_any(call, choice->except + 1, call->nargin, name);
}

/* Only the job can set MPI_COMM_WORLD, so a script that starts with `clear all` keeps it. */
static bool is_cleared(const Choice *choice, const char *name) {
    if (choice->first >= choice->except && strcmp(name, "MPI_COMM_WORLD") == 0)
        return false;
    return is_chosen(choice, name);
}

static void clear_variables(const Choice *choice) {
    if (choice->is_global) {
        const DArray *names = mm_global_names();
        for (int64_t k = 0; k < names->numel; k++)
            if (is_cleared(choice, da_utf8(da_slots(names)[k])))
                mm_clear_global(da_utf8(da_slots(names)[k]));
        return;
    }
    int64_t count;
    const char **names = mm_variable_names(mm_frame, &count);
    for (int64_t k = 0; k < count; k++)
        if (is_cleared(choice, names[k]))
            mm_clear_variable(mm_frame, names[k]);
}

/* As in `clear all`, which Octave also spells `clear -all`. */
static bool starts_with_option(const MMCall *call, const char *option) {
    const char *word = call->nargin > 0 ? mm_arg_text(call, 0) : "";
    return strcmp(word + (word[0] == '-'), option) == 0;
}

void mm_builtin_clear(const MMCall *call) {
    bool is_all = starts_with_option(call, "all") || starts_with_option(call, "classes");
    if (is_all) {
        clear_variables(&(Choice){call, call->nargin, call->nargin, false});
        clear_variables(&(Choice){call, call->nargin, call->nargin, true});
    }
    if (is_all || starts_with_option(call, "functions")) {
        mm_clear_persistents(NULL);
        return;
    }
    bool is_global = starts_with_option(call, "global");
    int first = is_global || starts_with_option(call, "variables");
    Choice choice = read_choice(call, first, is_global);
    for (int k = 0; first == 0 && k < choice.except; k++) {
        const char *name = da_utf8(call->args[k]);
        if (!mm_get_variable(mm_frame, name))
            mm_clear_persistents(name);
    }
    clear_variables(&choice);
}

void mm_builtin_clearvars(const MMCall *call) {
    bool is_global = mm_arg_is(call, 0, "-global");
    Choice choice = read_choice(call, is_global, is_global);
    clear_variables(&choice);
}

/* By name, so that only a program that spells -file links the library of MAT files. */
static DArray *variables_of_file(const MMCall *call) {
    const MMFunction *load = mm_find_function("load");
    if (!load || call->nargin < 2)
        mm_fail(call, "MATLAB:whos:noFile", "'-file' must be a literal, and have a file after it");
    return mm_call1(load, 2, (DArray *[]){call->args[1], da_text("-mat")});
}

DArray *mm_chosen_variables(const MMCall *call, DArray **stored) {
    *stored = mm_arg_is(call, 0, "-file") ? variables_of_file(call) : NULL;
    if (*stored) {
        Choice choice = read_choice(call, 2, false);
        const char **names = (const char **)da_scratch(da_field_count(*stored), sizeof *names);
        int64_t count = 0;
        for (int k = 0; k < da_field_count(*stored); k++)
            if (is_chosen(&choice, da_field_name(*stored, k)))
                names[count++] = da_field_name(*stored, k);
        return mm_sorted_names(names, count);
    }
    bool is_global = mm_arg_is(call, 0, "global");
    Choice choice = read_choice(call, is_global, is_global);
    const DArray *globals = is_global ? mm_global_names() : NULL;
    int64_t candidates = globals ? globals->numel : 0;
    const char **names = globals ? (const char **)da_scratch(candidates, sizeof *names)
                                 : mm_variable_names(mm_frame, &candidates);
    int64_t count = 0;
    for (int64_t k = 0; k < candidates; k++) {
        const char *name = globals ? da_utf8(da_slots(globals)[k]) : names[k];
        if (is_chosen(&choice, name))
            names[count++] = name;
    }
    return mm_sorted_names(names, count);
}

void mm_builtin_who(const MMCall *call) {
    DArray *stored, *names = mm_chosen_variables(call, &stored);
    if (call->nargout > 0) {
        call->out[0] = names;
    } else if (names->numel > 0) {
        printf("Variables visible from the current scope:\n\n");
        for (int64_t k = 0; k < names->numel; k++)
            printf("%s%s", da_utf8(da_slots(names)[k]), k + 1 < names->numel ? "  " : "\n\n");
    }
}
