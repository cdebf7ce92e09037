/* What the runtime needs in order to find things by name: the search path, and, around a call, what
 * the callee may ask of its caller's frame. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "translator/matlab/emit/emitter.h"

static const char *absolute(Arena *arena, const char *path) {
    char real[PATH_MAX];
    path = realpath(path, real) ? real : path;
    return c_string(arena, path, strlen(path));
}

static void write_folders(Unit *unit, Writer *output, const char *name, NameList folders) {
    write_open(output, "static const char *const %s[] =", name);
    FOR_EACH (folder, folders)
        write_line(output, "%s,", absolute(&unit->arena, folder));
    write_line(output, "NULL,");
    output->indent--;
    write_line(output, "};");
}

void write_search(Unit *unit, Writer *output) {
    const Program *program = unit->program;
    bool searches = program->text_use != TEXT_NONE;
    FOR_EACH (function, unit->described)
        searches |= function->builtin && function->builtin->flags & BUILTIN_SEARCHES;
    if (!searches)
        return;
    write_folders(unit, output, "folders", program->folders);
    write_folders(unit, output, "library", program->library);
    write_line(output, "mm_search = (MMSearch){%s, folders, library, %s};",
               absolute(&unit->arena, "."), program->options->octave_strings ? "true" : "false");
    if (program->text_use != TEXT_NONE)
        write_line(output, "mm_start_interpreter();");
}

const char *sharing_text(Emitter *emitter) {
    const Spec *spec = emitter->spec;
    const char *counts = spec->function->kind == FUNCTION_SCRIPT ? "-1, -1"
                         : spec->is_general
                             ? "call->nargin, call->nargout"
                             : format(emitter, "%d, %d", spec->nargin, spec->nargout);
    return format(emitter, "frame.shared = &(MMCounts){%s};", counts);
}

static bool may_read_input_names(const Program *program, const Instr *instr) {
    if (program->input_name_readers.count == 0 || (instr->is_typed && !instr->spec))
        return false;
    if (instr->function && (instr->op == OP_CALL || instr->op == OP_INDEX))
        return table_get(&program->input_name_readers, instr->function->name) != NULL;
    return instr->op == OP_INDEX && instr->step_count == 1 && instr->steps[0].kind == STEP_PAREN &&
           arg_type(instr, 0).classes & CLASS_BIT(DA_HANDLE);
}

/* A name that may also be a function reaches the call through a phi. */
static const char *input_name(const Value *value) {
    if (!value_is_temporary(value))
        return value->variable->kind == VARIABLE_NAMED ? value->variable->name : "";
    const Instr *def = value->def;
    const char *name = "";
    bool is_same = def && (def->op == OP_COPY || def->op == OP_PHI || def->op == OP_NARROW);
    for (int k = 0; is_same && k < def->arg_count && !name[0]; k++)
        name = def->args[k].value ? input_name(def->args[k].value) : "";
    return name;
}

/* Names stop at a list, since the places of what follows are not known. */
static const char *input_names_text(Emitter *emitter, const Instr *instr) {
    NameList names = {0};
    int first = call_first_arg(instr), end = first + call_arg_count(instr);
    for (int k = first; k < end && !(arg_type(instr, k).classes & CLASSES_LIST); k++)
        PUSH(emitter->arena, names, quote(emitter, input_name(instr->args[k].value)));
    PUSH(emitter->arena, names, "NULL");
    return format(emitter, "frame.input_names = (const char *const[]){%s};",
                  join_texts(emitter->arena, names, ", "));
}

static bool shares_briefly(const Emitter *emitter, const Instr *instr) {
    return emitter->spec->function->escape == ESCAPE_AT_CALLS &&
           (instr->shares_workspace || instr->op == OP_CATCH);
}

void emit_opening(Emitter *emitter, const Instr *instr) {
    if (!emitter->spec->needs_frame || instr->op == OP_CATCH)
        return;
    if (shares_briefly(emitter, instr))
        put(emitter, "%s", sharing_text(emitter));
    if (may_read_input_names(emitter->unit->program, instr))
        put(emitter, "%s", input_names_text(emitter, instr));
}

void emit_closing(Emitter *emitter, const Instr *instr) {
    const Program *program = emitter->unit->program;
    if (!emitter->spec->needs_frame)
        return;
    if (shares_briefly(emitter, instr))
        put(emitter, "frame.shared = NULL;");
    if (may_read_input_names(program, instr) ||
        (instr->op == OP_CATCH && program->input_name_readers.count > 0))
        put(emitter, "frame.input_names = NULL;");
}
