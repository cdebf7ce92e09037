/* Instructions whose result is known to be a value that is already there. */
#include <string.h>

#include "translator/matlab/infer/rules.h"

static bool has_declared_size(Type type, const Instr *sizes) {
    if (sizes->op != OP_TABLE || sizes->index * sizes->count == 0)
        return sizes->op == OP_TABLE;
    const double *dims = sizes->numbers;
    return sizes->count == 2 && !type.maybe_nd && (dims[0] < 0 || dims[0] == type.rows) &&
           (dims[1] < 0 || dims[1] == type.cols);
}

/* _conform(value, name, sizes, class), from an `arguments` block. */
static bool conforms(const Instr *call) {
    Type type = arg_type(call, 0);
    const Instr *sizes = call->args[2].value->def, *name = call->args[3].value->def;
    return type_class(type) <= DA_STRUCT && sizes && has_declared_size(type, sizes) && name &&
           name->op == OP_TEXT &&
           (name->count == 0 || strcmp(name->text, class_name(type_class(type))) == 0);
}

/* varargin{k}, where the function is specialised and has not changed its varargin. */
static const Ref *extra_argument(const Instr *read) {
    const Instr *gathering = read->args[0].value->def;
    if (!gathering || gathering->op != OP_VARARGIN || read->steps[0].kind != STEP_BRACE ||
        read->arg_count != 2)
        return NULL;
    Type place = arg_type(read, 1);
    return is_real_double(place) && type_is_constant(place) && place.low >= 1 &&
                   place.low <= gathering->arg_count
               ? &gathering->args[(int)place.low - 1]
               : NULL;
}

const Ref *forwarded_value(const Instr *instr) {
    if (instr->op == OP_INDEX && reads_a_place(instr))
        return extra_argument(instr);
    return instr->op == OP_CALL && instr->arg_count == 4 && instr->nargout == 1 &&
                   names_builtin(instr, "_conform") && conforms(instr)
               ? &instr->args[0]
               : NULL;
}
