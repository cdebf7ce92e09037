/* Calls of methods. A program has few classes, so a call tests for each method of its name in turn
 * and calls it as any function is called, specialised. Whatever else the call may turn out to be is
 * left to general code. */
#include <string.h>

#include "translator/matlab/lower/lowering.h"
#include "translator/matlab/resolve/property.h"

enum { MOST_TESTED_METHODS = 4 };

FunctionList likely_methods(Lowering *lowering, const char *name) {
    const Program *program = lowering->program;
    bool runs_once = !lowering->loop && !lowering->spec->is_hot;
    if (!program->options->optimise || lowering->literals || runs_once ||
        lowering->file->is_library)
        return (FunctionList){0};
    FunctionList methods = methods_named(program, lowering->arena, name);
    FOR_EACH (method, methods)
        if (method->reaches_parent || method->reaches_base || strcmp(method->name, name) != 0)
            return (FunctionList){0};
    return methods.count <= MOST_TESTED_METHODS ? methods : (FunctionList){0};
}

Block *add_method_calls(Lowering *lowering, FunctionList methods, VariableList args, bool is_dotted,
                        Outputs outputs) {
    Block *done = new_block(lowering, "called");
    FOR_EACH (method, methods) {
        Block *chosen = new_block(lowering, "method"), *other = new_block(lowering, "no_method");
        Instr *test = add_value(lowering, OP_CHOOSES, NULL, is_dotted ? 1 : args.count, args.items);
        test->function = method;
        test->index = is_dotted;
        add_fork(lowering, OP_BRANCH, result_of(test), chosen, other);
        start_block(lowering, chosen);
        add_call(lowering, method, args, outputs);
        add_jump(lowering, done);
        start_block(lowering, other);
    }
    return done;
}
