/* What changes in a program that can make sparse matrices. Only a value of unknown class may be
 * one, and most rules promise nothing for such a value. These few do, and are taken back. */
#include "darray/sparse/sparse.h"
#include "translator/matlab/infer/rules.h"

static bool may_meet_sparse(const Instr *instr) {
    for (int k = 0; k < instr->arg_count; k++)
        if (arg_type(instr, k).classes & (CLASS_BIT(DA_SPARSE) | CLASSES_LIST))
            return true;
    return false;
}

Type allow_for_sparse(const Instr *instr, Type type) {
    if (!may_meet_sparse(instr))
        return type;
    Type element_count = type_whole(0, (double)DA_SPARSE_MAX_NUMEL);
    if (instr->op == OP_END || instr->op == OP_TARGET_END)
        return instr->count == 1 ? element_count : type;
    const Builtin *builtin = instr->nargout != 0 ? called_builtin(instr) : NULL;
    switch (builtin ? builtin->rule : RULE_ANY) {
    case RULE_NUMEL: return type_join(type, element_count);
    case RULE_LOGICAL:
    case RULE_DOUBLE:
    case RULE_BINARY: return type_join(type, type_any());
    default: return type;
    }
}
