/* Rules for indexing, indexed assignment, brackets and ranges. */
#include "runtime/matlab/compiled/deep.h"
#include "translator/matlab/infer/rules.h"

enum { MOST_PLAIN_SUBSCRIPTS = 3 };

static bool is_one_paren(const Instr *instr) {
    return instr->step_count == 1 && instr->steps[0].kind == STEP_PAREN;
}

static bool selects_one_element(const Instr *instr) {
    for (int k = 1; k <= instr->steps[0].count; k++)
        if (!is_scalar_subscript(arg_type(instr, k)))
            return false;
    return instr->steps[0].count > 0;
}

static bool is_inline_access(const Instr *instr, Type array) {
    return selects_one_element(instr) &&
           instr->steps[0].count <=
               (type_has_simple_elements(array) ? MM_MOST_DEEP : MOST_PLAIN_SUBSCRIPTS);
}

/* The same class and complexity, in any shape. */
static Type elements_of(Type array) {
    Type type = type_array(array.classes & CLASSES_ALL);
    type.maybe_complex = array.maybe_complex;
    return type;
}

static int selected_dim(Type subscript, int whole_dim) {
    return is_scalar_subscript(subscript) ? 1 : is_colon(subscript) ? whole_dim : DIM_UNKNOWN;
}

static Type selection_shape(const Instr *instr, Type base) {
    int count = instr->steps[0].count;
    for (int k = 1; k <= count; k++)
        if (arg_type(instr, k).classes & CLASSES_LIST)
            return type_any();
    if (selects_one_element(instr))
        return type_scalar(DA_DOUBLE);
    if (count == 2)
        return type_matrix(
            DA_DOUBLE, selected_dim(arg_type(instr, 1), base.rows),
            selected_dim(arg_type(instr, 2), base.maybe_nd ? DIM_UNKNOWN : base.cols));
    if (count != 1)
        return type_any();
    Type subscript = arg_type(instr, 1);
    if (is_colon(subscript))
        return type_matrix(DA_DOUBLE, DIM_UNKNOWN, 1);
    bool is_list_of_places =
        only_classes(subscript, CLASSES_NUMERIC) && !subscript.maybe_nd && !base.maybe_nd;
    if (is_list_of_places && base.rows == 1 && subscript.rows == 1)
        return type_matrix(DA_DOUBLE, 1, subscript.cols);
    return type_any();
}

static bool may_give_list(const Instr *instr, Type base) {
    if (is_one_paren(instr))
        return false;
    if (base.classes & CLASS_BIT(DA_OBJECT))
        return true;
    if (instr->steps[0].kind == STEP_BRACE)
        return !selects_one_element(instr);
    return base.classes != CLASS_BIT(DA_STRUCT) ||
           !(instr->step_count > 1 ? selects_one_element(instr) : type_is_scalar(base));
}

static ScalarForm element_form(const Instr *access, Type array) {
    if (access->steps[0].count > MOST_PLAIN_SUBSCRIPTS)
        return FORM_DEEP;
    if (type_holds_entries(array))
        return FORM_ENTRY;
    return array.maybe_complex               ? FORM_COMPLEX
           : type_has_simple_elements(array) ? FORM_REAL
                                             : FORM_EXACT;
}

static bool can_store(Type array, Type value) {
    if (!type_has_c_elements(array))
        return false;
    if (array.maybe_complex)
        return counts_as_double(value);
    if (type_is_wide_scalar(value))
        return type_class(array) != DA_SINGLE && only_classes(array, CLASSES_NUMERIC);
    return type_is_simple_scalar(value) &&
           !(type_class(array) == DA_LOGICAL && type_class(value) == DA_CHAR);
}

Type index_rule(Instr *instr) {
    Type base = arg_type(instr, 0);
    if (!is_one_paren(instr) || base.classes & (CLASS_BIT(DA_HANDLE) | CLASS_BIT(DA_OBJECT)) ||
        instr->nargout > 1) {
        Type type = type_any();
        if (instr->take == TAKE_ALL && may_give_list(instr, base))
            type.classes |= CLASSES_LIST;
        return instr->nargout == 0 ? type_join(type, type_undefined()) : type;
    }
    instr->is_typed = instr->may_fail = (type_has_c_elements(base) || type_holds_entries(base)) &&
                                        !type_is_scalar(base) && is_inline_access(instr, base);
    instr->form = element_form(instr, base);
    return type_with_shape(elements_of(base), selection_shape(instr, base));
}

Type store_rule(Instr *instr) {
    Type base = instr->args[0].value->type;
    if (instr->op == OP_STORE_LIST)
        return type_join(type_any(), base);
    if (instr->steps[0].kind == STEP_FIELD && !(base.classes & CLASS_BIT(DA_OBJECT)))
        return type_scalar(DA_STRUCT);
    Type value = arg_type(instr, instr->arg_count - 1);
    if (type_is_entry(value) && base.classes == CLASS_BIT(DA_DOUBLE) && !base.maybe_complex)
        value = type_scalar(DA_DOUBLE);
    if (!is_one_paren(instr) || !only_classes(base, CLASSES_PLAIN | CLASSES_UNDEFINED) ||
        !only_classes(value, CLASSES_PLAIN))
        return type_any();

    /* An array keeps its class; a new one takes the value's. */
    Type result = type_array(type_defined(base).classes |
                             (base.classes & CLASSES_UNDEFINED ? value.classes : 0));
    result.maybe_complex = base.maybe_complex || value.maybe_complex;
    if (instr->steps[0].count == 1 && base.rows == 1 && !base.maybe_nd &&
        !(base.classes & CLASSES_UNDEFINED) && !(arg_type(instr, 1).classes & CLASSES_LIST)) {
        result.rows = 1;
        result.maybe_nd = false;
    }
    if (!selects_one_element(instr))
        return result;
    instr->is_typed = instr->may_fail = is_inline_access(instr, result) && can_store(result, value);
    instr->form = element_form(instr, result);
    result.maybe_nd = base.maybe_nd || instr->steps[0].count > 2;
    bool is_row = base.rows == 1 || base.classes == CLASSES_UNDEFINED;
    if (instr->steps[0].count == 1 && !base.maybe_nd && is_row)
        result.rows = 1;
    return result;
}

/* x = [x, scalar], x = [x; scalar] or x(scalar) = [], which mostly change x in place. */
static bool changes_end(const Instr *instr) {
    if (instr->arg_count != 2 || instr->args[0].variable != instr->results[0].variable ||
        instr->args[0].variable->opaque || !type_is_simple_scalar(arg_type(instr, 1)) ||
        instr->next->op != OP_DRAIN)
        return false;
    return instr->op == OP_CONCAT || (is_one_paren(instr) && is_double_scalar(arg_type(instr, 1)));
}

Type delete_rule(Instr *instr) {
    Type base = arg_type(instr, 0);
    instr->is_typed = instr->may_fail = changes_end(instr);
    return is_one_paren(instr) && !(instr->args[0].value->type.classes &
                                    (CLASSES_UNDEFINED | CLASS_BIT(DA_OBJECT)))
               ? elements_of(base)
               : type_any();
}

Type concat_rule(Instr *instr) {
    if (instr->op == OP_CELL_ROW)
        return type_array(CLASS_BIT(DA_CELL));
    instr->is_typed = instr->may_fail = instr->block->loop && changes_end(instr);
    Type result = type_array(0);
    bool is_across = instr->index == 1;
    bool are_scalars = true, are_thin = true, has_element = false, has_double = false;
    for (int k = 0; k < instr->arg_count; k++) {
        Type part = arg_type(instr, k);
        if (!only_classes(part, CLASSES_PLAIN))
            return type_any();
        result.classes |= part.classes;
        result.maybe_complex |= part.maybe_complex;
        are_scalars &= type_is_scalar(part);
        are_thin &= !part.maybe_nd && (is_across ? part.rows : part.cols) == 1;
        has_element |= type_is_scalar(part);
        has_double |= is_double_scalar(part);
    }
    if (has_double)
        result.classes &= ~CLASS_BIT(DA_LOGICAL);
    if (!are_thin || !has_element)
        return result;
    int length = are_scalars ? instr->arg_count : DIM_UNKNOWN;
    return type_with_shape(result,
                           type_matrix(DA_DOUBLE, is_across ? 1 : length, is_across ? length : 1));
}

Type range_rule(const Instr *instr) {
    for (int k = 0; k < instr->arg_count; k++)
        if (!is_real_double(arg_type(instr, k)))
            return type_any();
    return type_matrix(DA_DOUBLE, 1, DIM_UNKNOWN);
}

Type column_rule(Instr *instr) {
    Type values = arg_type(instr, 0);
    instr->is_typed = type_has_simple_elements(values) && values.rows == 1;
    return type_with_shape(elements_of(values), type_matrix(DA_DOUBLE, values.rows, 1));
}
