/* arrayfun of a known function. Over real doubles it is a loop of direct calls, if the function's
 * form for such scalars gives one too. */
#include <string.h>

#include "translator/matlab/infer/rules.h"

enum { MOST_ARRAYS = 3 };

Spec *specialise_mapping(Program *program, Spec *caller, const Instr *instr) {
    const Builtin *builtin = instr->op == OP_CALL ? named_builtin(instr) : NULL;
    if (!builtin || strcmp(builtin->name, "arrayfun") != 0 || !program->options->optimise ||
        instr->nargout != 1 || instr->arg_count < 2 || instr->arg_count > 1 + MOST_ARRAYS ||
        instr->shares_workspace || caller->function->file->is_library)
        return NULL;
    Type handle = arg_type(instr, 0);
    if (handle.classes != CLASS_BIT(DA_HANDLE) || !handle.function || !handle.function->file)
        return NULL;
    Value element = {.type = type_scalar(DA_DOUBLE)};
    Ref args[1 + MOST_ARRAYS] = {instr->args[0]};
    for (int k = 1; k < instr->arg_count; k++) {
        unsigned classes = arg_type(instr, k).classes;
        if (!(classes & CLASS_BIT(DA_DOUBLE)) || classes & CLASSES_LIST)
            return NULL;
        args[k].value = &element;
    }
    Block in_loop = {.loop = &(Loop){0}};
    Instr call = {.block = &in_loop,
                  .op = OP_INDEX,
                  .arg_count = instr->arg_count,
                  .args = args,
                  .nargout = 1,
                  .function = handle.function};
    Spec *spec = specialise_call(program, caller, &call);
    return spec && spec->returns && type_is_simple_scalar(spec->results[0]) &&
                   type_equal(spec->parameters[0], element.type)
               ? spec
               : NULL;
}
