/* Functions of files that the interpreter has read. To their callers they are like compiled ones.
 * Their frames have no slots, so every variable is kept by name. */
#include <string.h>

#include "runtime/matlab/compiled/calls.h"
#include "runtime/matlab/interpret/interpreter.h"

typedef struct Routine {
    MMFunction function; /* first, so that a call leads back here */
    MMFrameInfo info;
    const FunctionSyntax *syntax;
    Scope *scope;
    Table *persistents;
} Routine;

static bool ends_with(NameList names, const char *last) {
    return names.count > 0 && strcmp(names.items[names.count - 1], last) == 0;
}

int mm_declared_count(NameList names, const char *rest) {
    return ends_with(names, rest) ? -names.count : names.count;
}

void mm_bind_inputs(const MMCall *call, NameList parameters) {
    FOR_EACH (name, parameters) {
        if (name_index + 1 == -call->function->declared_in)
            mm_set_variable(mm_frame, name, mm_varargin(call, name_index));
        else if (name_index < call->nargin && strcmp(name, "~") != 0)
            mm_set_variable(mm_frame, name, call->args[name_index]);
    }
}

static void give_outputs(const MMCall *call, NameList outputs) {
    FOR_EACH (name, outputs) {
        DArray *value = mm_get_variable(mm_frame, name);
        if (name_index + 1 == -call->function->declared_out)
            mm_varargout(call, name_index, value);
        else
            mm_output(call, name_index, name, value);
    }
}

static void call_routine(const MMCall *call) {
    const Routine *routine = (const Routine *)call->function;
    const FunctionSyntax *syntax = routine->syntax;
    Run run = {.scope = routine->scope, .persistents = routine->persistents};
    MMFrame frame;
    mm_enter(&frame, &routine->info, NULL);
    frame.shared = &(MMCounts){call->nargin, call->nargout};
    mm_bind_inputs(call, syntax->parameters);
    mm_run_body(&run, syntax->body);
    mm_run_body(&run, syntax->epilogue);
    give_outputs(call, syntax->outputs);
    mm_return(call);
}

const MMFunction *mm_define_function(Scope *scope, const FunctionSyntax *syntax, const char *name) {
    Arena *arena = &mm_interpreter_arena;
    int inputs = mm_declared_count(syntax->parameters, "varargin");
    int outputs = mm_declared_count(syntax->outputs, "varargout");
    Routine *routine = NEW(arena, Routine);
    *routine = (Routine){.function = {.name = name,
                                      .entry = call_routine,
                                      .max_in = inputs < 0 ? MM_MANY : inputs,
                                      .max_out = outputs < 0 ? MM_MANY : outputs,
                                      .key = arena_format(arena, "%s>%s", scope->file, name),
                                      .file = scope->file,
                                      .declared_in = inputs,
                                      .declared_out = outputs},
                         .info = {.name = name, .file = scope->file},
                         .syntax = syntax,
                         .scope = scope,
                         .persistents = NEW(arena, Table)};
    return &routine->function;
}
