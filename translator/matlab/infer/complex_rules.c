/* Which calls on double scalars that may be complex are typed. See compiled/complex_scalars.h. */
#include <string.h>

#include "darray/elementwise.h"
#include "translator/matlab/infer/rules.h"

static bool is_named(const Builtin *builtin, const char *name) {
    return strcmp(builtin->name, name) == 0;
}

static bool is_unit(const Builtin *builtin) {
    return is_named(builtin, "i") || is_named(builtin, "j");
}

static bool has_double_operands(const Instr *instr) {
    for (int k = call_first_arg(instr); k < instr->arg_count; k++)
        if (!counts_as_double(arg_type(instr, k)))
            return false;
    return true;
}

static bool has_real_parts(const Instr *instr) {
    int first = call_first_arg(instr);
    return call_arg_count(instr) == 2 && is_double_scalar(arg_type(instr, first)) &&
           is_double_scalar(arg_type(instr, first + 1));
}

static bool has_complex_form(const Instr *instr, const Builtin *builtin) {
    if (builtin->rule == RULE_UNARY)
        return call_arg_count(instr) == 1 && builtin->variant != DA_NOT;
    if (builtin->rule != RULE_BINARY && builtin->rule != RULE_MATRIX)
        return is_named(builtin, "isreal");
    return call_arg_count(instr) == 2 &&
           (builtin->variant <= DA_LDIVIDE || builtin->variant == DA_POWER ||
            binary_ops[builtin->variant].kind == BINARY_COMPARE);
}

Type complex_rule(Instr *instr, const Builtin *builtin, Type type) {
    if (!has_double_operands(instr))
        return type;
    if (is_unit(builtin) || (is_named(builtin, "complex") && has_real_parts(instr)))
        type = type_complex_scalar();
    else if (!has_complex_form(instr, builtin))
        return type;
    if (builtin->rule == RULE_UNARY && builtin->variant == DA_ABS)
        type.low = 0;
    instr->is_typed = true;
    instr->may_fail = false;
    instr->form = FORM_COMPLEX;
    return type;
}

bool seems_complex(const Instr *instr, Type type) {
    if (!type.maybe_complex)
        return false;
    const Builtin *builtin = called_builtin(instr);
    if (instr->op == OP_IMAGINARY ||
        (builtin && (is_unit(builtin) || is_named(builtin, "complex") || is_named(builtin, "fft") ||
                     is_named(builtin, "fft2") || is_named(builtin, "fftn"))))
        return true;
    bool is_arithmetic = builtin && (builtin->rule == RULE_BINARY || builtin->rule == RULE_MATRIX);
    if (instr->function && !is_arithmetic && (instr->spec || type_class(type) == DA_CLASS_COUNT))
        return type.seems_complex;
    for (int k = 0; k < instr->arg_count; k++)
        if (arg_type(instr, k).seems_complex && (k == 0 || instr->op != OP_INDEX))
            return instr->step_count == 0 || instr->steps[0].kind == STEP_PAREN;
    return type.seems_complex;
}
