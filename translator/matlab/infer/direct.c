/* Calls that are known to give real scalars, and the questions about a value that its type answers.
 */
#include <string.h>

#include "translator/matlab/infer/rules.h"

enum { MOST_SUBSCRIPTS = 6 };

static const DirectForm forms[] = {
    {"erf", false, 1, 1},
    {"erfc", false, 1, 1},
    {"gamma", false, 1, 1},
    {"gammaln", false, 1, 1},
    {"factorial", false, 1, 1},
    {"deg2rad", false, 1, 1},
    {"polyval", true, 1, 1},
    {"sub2ind", true, MOST_SUBSCRIPTS, 1},
    {"ind2sub", true, 1, MOST_SUBSCRIPTS},
};

const DirectForm *named_direct_form(const Instr *instr) {
    const Builtin *builtin = instr->op == OP_CALL ? named_builtin(instr) : NULL;
    for (size_t k = 0; builtin && k < sizeof forms / sizeof *forms; k++)
        if (strcmp(forms[k].name, builtin->name) == 0)
            return &forms[k];
    return NULL;
}

const DirectForm *find_direct_form(const Instr *instr) {
    const DirectForm *form = named_direct_form(instr);
    if (!form || instr->nargout < 1 || instr->nargout > form->most_out ||
        instr->arg_count <= form->has_vector || instr->arg_count > form->has_vector + form->most_in)
        return NULL;
    for (int k = 0; k < instr->arg_count; k++)
        if (!(k == 0 && form->has_vector ? is_real_double : is_double_scalar)(arg_type(instr, k)))
            return NULL;
    return form;
}

static const struct {
    const char *name;
    unsigned classes;
} class_tests[] = {
    {"isnumeric", CLASSES_NUMERIC},
    {"isfloat", CLASSES_FLOAT},
    {"isinteger", CLASSES_NUMERIC & ~CLASSES_FLOAT},
    {"islogical", CLASS_BIT(DA_LOGICAL)},
    {"ischar", CLASS_BIT(DA_CHAR)},
    {"isstring", CLASS_BIT(DA_STRING)},
    {"iscell", CLASS_BIT(DA_CELL)},
    {"isstruct", CLASS_BIT(DA_STRUCT)},
    {"is_function_handle", CLASS_BIT(DA_HANDLE)},
};

Type known_answer(const Instr *instr, const Builtin *builtin) {
    if (builtin->rule != RULE_LOGICAL_SCALAR || call_arg_count(instr) != 1)
        return (Type){0};
    Type type = arg_type(instr, call_first_arg(instr));
    if (type.classes & ~(CLASS_BIT(DA_OBJECT) - 1))
        return (Type){0};
    bool is_vector = !type.maybe_nd && (type.rows == 1 || type.cols == 1);
    if ((strcmp(builtin->name, "isscalar") == 0 && type_is_scalar(type)) ||
        (strcmp(builtin->name, "isvector") == 0 && is_vector) ||
        (strcmp(builtin->name, "ismatrix") == 0 && !type.maybe_nd) ||
        (strcmp(builtin->name, "isrow") == 0 && is_vector && type.rows == 1) ||
        (strcmp(builtin->name, "iscolumn") == 0 && is_vector && type.cols == 1) ||
        (strcmp(builtin->name, "isreal") == 0 && type_has_simple_elements(type)))
        return type_number(DA_LOGICAL, 1);
    for (size_t k = 0; k < sizeof class_tests / sizeof *class_tests; k++) {
        unsigned shared = type.classes & class_tests[k].classes;
        if (strcmp(class_tests[k].name, builtin->name) == 0 && (!shared || shared == type.classes))
            return type_number(DA_LOGICAL, shared != 0);
    }
    return (Type){0};
}
