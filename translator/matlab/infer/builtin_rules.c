/* The type rules that the table of built-ins names. */
#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

#include "darray/elementwise.h"
#include "translator/matlab/infer/rules.h"

static const Intrinsic intrinsics[] = {
    {"true", DA_LOGICAL, 1, NULL},
    {"false", DA_LOGICAL, 0, NULL},
    {"pi", DA_DOUBLE, M_PI, NULL},
    {"eps", DA_DOUBLE, DBL_EPSILON, NULL},
    {"realmax", DA_DOUBLE, DBL_MAX, NULL},
    {"realmin", DA_DOUBLE, DBL_MIN, NULL},
    {"Inf", DA_DOUBLE, INFINITY, NULL},
    {"inf", DA_DOUBLE, INFINITY, NULL},
    {"NaN", DA_DOUBLE, NAN, NULL},
    {"nan", DA_DOUBLE, NAN, NULL},
    {"rand", DA_DOUBLE, 0, "mm_random_uniform()"},
    {"randn", DA_DOUBLE, 0, "mm_random_normal()"},
};

const Intrinsic *find_intrinsic(const Instr *instr) {
    const Builtin *builtin = called_builtin(instr);
    if (!builtin || (builtin->rule != RULE_FILL && builtin->rule != RULE_CONSTANT))
        return NULL;
    for (int k = 0; k < call_arg_count(instr); k++) { /* rand(1) and rand(1, 1) are rand */
        Type size = arg_type(instr, call_first_arg(instr) + k);
        if (builtin->rule != RULE_FILL || !is_real_double(size) || !type_is_constant(size) ||
            size.low != 1)
            return NULL;
    }
    for (size_t k = 0; k < sizeof intrinsics / sizeof intrinsics[0]; k++)
        if (strcmp(intrinsics[k].name, builtin->name) == 0)
            return &intrinsics[k];
    return NULL;
}

static Type argument(const Instr *instr, int index) {
    return arg_type(instr, call_first_arg(instr) + index);
}

static Type dim_type(int dim) {
    return dim == DIM_UNKNOWN ? type_count() : type_number(DA_DOUBLE, dim);
}

Type extent_type(Type array, int position, int count) {
    if (position == 0 && count > 1)
        return dim_type(array.rows);
    if (position == 1 && (count > 2 || !array.maybe_nd))
        return dim_type(array.cols);
    if (array.maybe_nd)
        return type_count();
    if (position > 1)
        return dim_type(1);
    if (array.rows == DIM_UNKNOWN || array.cols == DIM_UNKNOWN)
        return type_count();
    return type_number(DA_DOUBLE, (double)array.rows * array.cols);
}

static int constant_dim(Type size) {
    return type_is_constant(size) && size.low <= INT_MAX ? (int)fmax(size.low, 0) : DIM_UNKNOWN;
}

/* The numeric class that a call's last argument spells, or DA_CLASS_COUNT. */
static DaClass spelled_class(const Instr *instr) {
    const char *text = call_arg_count(instr) > 0 ? literal_text(instr, instr->arg_count - 1) : NULL;
    for (DaClass cls = DA_DOUBLE; text && cls <= DA_UINT64; cls++)
        if (strcmp(text, class_name(cls)) == 0)
            return cls;
    return DA_CLASS_COUNT;
}

static Type fill_rule(const Instr *instr, DaClass cls) {
    int count = call_arg_count(instr);
    if (cls == DA_DOUBLE && spelled_class(instr) != DA_CLASS_COUNT) {
        cls = spelled_class(instr);
        count--;
    }
    bool are_scalars = true;
    for (int k = 0; k < count; k++) {
        if (!only_classes(argument(instr, k), CLASSES_NUMERIC))
            return type_any();
        are_scalars &= type_is_scalar(argument(instr, k));
    }
    if (count == 0)
        return type_scalar(cls);
    if (!are_scalars)
        return type_array(CLASS_BIT(cls));
    Type shape = type_matrix(cls, constant_dim(argument(instr, 0)),
                             constant_dim(argument(instr, count > 1)));
    shape.maybe_nd = count > 2;
    return type_with_shape(type_array(CLASS_BIT(cls)), shape);
}

static Type cast_rule(Instr *instr, DaClass cls, Type operand) {
    if (!only_classes(operand, CLASSES_PLAIN))
        return type_any();
    Type result = type_array(CLASS_BIT(cls));
    result.maybe_complex = operand.maybe_complex;
    result = type_with_shape(result, operand);
    instr->is_typed = type_is_simple_scalar(operand) && type_is_simple_scalar(result) &&
                      !(cls == DA_LOGICAL && type_class(operand) == DA_CHAR);
    instr->may_fail = cls == DA_LOGICAL && !operand.is_whole;
    bool is_exact = cls == DA_DOUBLE ||
                    (result.is_whole && operand.low >= result.low && operand.high <= result.high);
    if (!instr->is_typed || !operand.is_whole || !is_exact)
        return result;
    operand.classes = result.classes;
    return operand;
}

static Type transpose_rule(Instr *instr, Type operand) {
    instr->is_typed = type_is_simple_scalar(operand);
    int rows = operand.rows;
    operand.rows = operand.cols;
    operand.cols = rows;
    operand.maybe_nd = false;
    return operand;
}

static Type reduce_rule(const Instr *instr, TypeRule rule) {
    for (int k = 0; k < call_arg_count(instr); k++)
        if (!is_real_double(argument(instr, k)))
            return type_any();
    Type vector = argument(instr, 0);
    bool is_vector = !vector.maybe_nd && (vector.rows == 1 || vector.cols == 1);
    if (call_arg_count(instr) == 1 && is_vector &&
        (rule == RULE_TOTAL || (vector.rows > 0 && vector.cols > 0)))
        return type_scalar(DA_DOUBLE);
    return type_array(CLASS_BIT(DA_DOUBLE));
}

/* [value, place] = max(x) */
static Type extreme_rule(const Instr *instr, int index) {
    Type value = reduce_rule(instr, RULE_REDUCE);
    return index == 1 && type_is_scalar(value) ? type_count() : value;
}

static Type size_rule(Instr *instr, int index) {
    Type array = argument(instr, 0);
    if (call_arg_count(instr) == 1 && instr->nargout == 1)
        return type_matrix(DA_DOUBLE, 1, array.maybe_nd ? DIM_UNKNOWN : 2);
    if (call_arg_count(instr) == 1) {
        instr->is_typed = true;
        return extent_type(array, index, instr->nargout);
    }
    Type dim = argument(instr, 1);
    if (call_arg_count(instr) > 2 || instr->nargout > 1 || !is_scalar_subscript(dim))
        return type_array(CLASS_BIT(DA_DOUBLE));
    instr->is_typed = type_is_constant(dim) && dim.low >= 1 && dim.low < DA_MAX_DIMS;
    return instr->is_typed ? extent_type(array, (int)dim.low - 1, DA_MAX_DIMS) : type_count();
}

static Type measure_rule(Instr *instr, TypeRule rule) {
    Type array = argument(instr, 0);
    Type numel = extent_type(array, 0, 1);
    instr->is_typed = call_arg_count(instr) == 1;
    if (!instr->is_typed)
        return type_count();
    if (rule == RULE_ISEMPTY)
        return type_is_constant(numel) ? type_number(DA_LOGICAL, numel.low == 0)
                                       : type_scalar(DA_LOGICAL);
    if (rule == RULE_NDIMS)
        return type_whole(2, array.maybe_nd ? DA_MAX_DIMS : 2);
    return rule == RULE_NUMEL || array.rows == 1 || array.cols == 1
               ? (array.maybe_nd ? type_count() : numel)
               : type_count();
}

/* The rules that hold whatever the arguments are. */
static Type fixed_rule(TypeRule rule) {
    switch (rule) {
    case RULE_LOGICAL_SCALAR: return type_scalar(DA_LOGICAL);
    case RULE_COUNT: return type_count();
    case RULE_DOUBLE_SCALAR: return type_scalar(DA_DOUBLE);
    case RULE_LOGICAL: return type_array(CLASS_BIT(DA_LOGICAL));
    case RULE_DOUBLE: return type_array(CLASS_BIT(DA_DOUBLE));
    case RULE_CHAR: return type_array(CLASS_BIT(DA_CHAR));
    case RULE_CELL: return type_array(CLASS_BIT(DA_CELL));
    case RULE_STRUCT: return type_array(CLASS_BIT(DA_STRUCT));
    default: return type_any();
    }
}

static Type rearrange_rule(Type operand) {
    Type result = type_array(operand.classes);
    result.maybe_complex = operand.maybe_complex;
    return result;
}

/* These give a string for a string, so their rows can promise nothing. */
static bool keeps_chars(const Builtin *builtin) {
    static const char *const names[] = {"sprintf", "lower", "upper", "strtrim", "fileread"};
    for (size_t k = 0; k < sizeof names / sizeof *names; k++)
        if (strcmp(names[k], builtin->name) == 0)
            return true;
    return false;
}

static Type single_output_rule(Instr *instr, const Builtin *builtin) {
    int count = call_arg_count(instr);
    const Intrinsic *intrinsic = find_intrinsic(instr);
    if (intrinsic) {
        instr->is_typed = true;
        return intrinsic->call ? type_scalar(intrinsic->cls)
                               : type_number(intrinsic->cls, intrinsic->number);
    }
    if (count > 0 && type_class(argument(instr, 0)) == DA_CHAR && keeps_chars(builtin))
        return type_array(CLASS_BIT(DA_CHAR));
    bool is_limit = strcmp(builtin->name, "intmax") == 0 || strcmp(builtin->name, "intmin") == 0;
    if (is_limit && count == 1 && spelled_class(instr) != DA_CLASS_COUNT)
        return type_scalar(spelled_class(instr));
    switch (builtin->rule) {
    case RULE_UNARY:
        return count == 1 ? unary_rule(instr, builtin, argument(instr, 0)) : type_any();
    case RULE_BINARY:
    case RULE_MATRIX:
        if (count == 1 && (builtin->variant == DA_MIN || builtin->variant == DA_MAX))
            return reduce_rule(instr, RULE_REDUCE);
        return count == 2 ? binary_rule(instr, builtin, argument(instr, 0), argument(instr, 1))
                          : type_any();
    case RULE_TRANSPOSE: return transpose_rule(instr, argument(instr, 0));
    case RULE_CAST:
        return count == 1 ? cast_rule(instr, (DaClass)builtin->variant, argument(instr, 0))
                          : type_any();
    case RULE_FILL: return fill_rule(instr, (DaClass)builtin->variant);
    case RULE_CONSTANT: return count == 0 ? type_scalar(DA_DOUBLE) : type_any();
    case RULE_REDUCE:
    case RULE_TOTAL: return reduce_rule(instr, builtin->rule);
    case RULE_REARRANGE: return rearrange_rule(argument(instr, 0));
    case RULE_NUMEL:
    case RULE_LENGTH:
    case RULE_NDIMS:
    case RULE_ISEMPTY: return measure_rule(instr, builtin->rule);
    default: return fixed_rule(builtin->rule);
    }
}

static Type scalar_form_rule(Instr *instr, const Builtin *builtin, Type type) {
    if (!instr->is_typed)
        type = exact_rule(instr, builtin, type);
    if (!instr->is_typed)
        type = entry_rule(instr, builtin, type);
    return instr->is_typed ? type : complex_rule(instr, builtin, type);
}

Type builtin_rule(Instr *instr, const Builtin *builtin, int index) {
    int count = call_arg_count(instr);
    if (instr->nargout == 0)
        return builtin->rule == RULE_NONE ? type_undefined()
                                          : type_join(type_any(), type_undefined());
    bool is_plain_call =
        count >= builtin->min_in && count <= builtin->max_in && instr->nargout <= builtin->max_out;
    for (int k = 0; k < count; k++)
        is_plain_call &= !(argument(instr, k).classes & CLASSES_LIST);
    if (is_plain_call && find_direct_form(instr))
        return type_scalar(DA_DOUBLE);
    if (is_plain_call && instr->nargout == 1 && known_answer(instr, builtin).classes) {
        instr->is_typed = true;
        return known_answer(instr, builtin);
    }
    if (is_plain_call && builtin->rule == RULE_SIZE)
        return size_rule(instr, index);
    if (is_plain_call && instr->nargout == 2 && count == 1 && builtin->rule == RULE_BINARY &&
        (builtin->variant == DA_MIN || builtin->variant == DA_MAX))
        return extreme_rule(instr, index);
    if (is_plain_call && instr->nargout == 1)
        return scalar_form_rule(instr, builtin, single_output_rule(instr, builtin));
    return index == 0 ? fixed_rule(builtin->rule) : type_any();
}
