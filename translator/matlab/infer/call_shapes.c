/* Rules for the shapes of products, reductions and other built-ins; see shapes.c. */
#include "darray/elementwise.h"
#include "translator/matlab/infer/rules.h"
#include "translator/matlab/infer/shapes.h"

static Type matrix_operator_shape(const Instr *instr, DaBinaryOp op, Type type) {
    Type a = arg_type(instr, 0), b = arg_type(instr, 1);
    if (op == DA_TIMES && is_never_scalar(a) && is_never_scalar(b))
        return matrix_of(type, a.rows, b.cols);
    if (op == DA_LDIVIDE && is_never_scalar(a))
        return matrix_of(type, a.cols, b.cols);
    if (op == DA_RDIVIDE && is_never_scalar(b))
        return matrix_of(type, a.rows, b.rows);
    return op == DA_POWER && is_never_scalar(a) ? matrix_of(type, a.rows, a.cols) : type;
}

int reduced_dim(const Instr *call) {
    Type array = arg_type(call, 0);
    if (array.maybe_nd || !type_has_simple_elements(array))
        return -1;
    if (call->arg_count == 1)
        return array.rows == 1 && array.cols > 0 ? 1 : array.rows > 1 ? 0 : -1;
    Type dim = arg_type(call, call->arg_count - 1);
    bool is_extreme = called_builtin(call)->rule == RULE_BINARY; /* max(x, [], dim) */
    bool names_dim =
        is_extreme ? call->arg_count == 3 && arg_type(call, 1).rows == 0 : call->arg_count == 2;
    bool is_first_or_second =
        is_real_double(dim) && type_is_constant(dim) && (dim.low == 1 || dim.low == 2);
    if (!names_dim || !is_first_or_second)
        return -1;
    return (dim.low == 1 ? array.rows : array.cols) > 0 ? (int)dim.low - 1 : -1;
}

static bool is_same_value(const Value *a, const Value *b) {
    const Builtin *builtin = is_made_by(a, OP_CALL) ? called_builtin(a->def) : NULL;
    return a == b || (builtin && builtin->rule == RULE_TRANSPOSE && a->def->args[0].value == b);
}

/* Whether a value is x .^ 2 or x .* x, for a real x. The root of its sum is real. */
static bool is_square(const Value *value) {
    const Instr *call = value->def;
    const Builtin *builtin = is_made_by(value, OP_CALL) ? called_builtin(call) : NULL;
    if (!builtin || builtin->rule != RULE_BINARY || call->arg_count != 2 ||
        !is_real_double(arg_type(call, 0)))
        return false;
    if (builtin->variant == DA_POWER)
        return type_is_constant(arg_type(call, 1)) && arg_type(call, 1).low == 2;
    return builtin->variant == DA_TIMES && call->args[0].value == call->args[1].value;
}

static Type not_negative(Type type) {
    if (is_double_scalar(type) && !type.is_whole)
        type.low = 0;
    return type;
}

static Type reduction_shape(const Instr *instr, SmallForm form, Type type) {
    Type array = arg_type(instr, 0);
    int dim = reduced_dim(instr);
    bool is_test = form == SMALL_ANY || form == SMALL_ALL;
    bool counts = array.classes == CLASS_BIT(DA_LOGICAL) && form == SMALL_SUM;
    if (dim >= 0 && (is_test || counts || is_real_double(array)))
        type = type_matrix(is_test ? DA_LOGICAL : DA_DOUBLE, dim == 0 ? 1 : array.rows,
                           dim == 1 ? 1 : array.cols);
    return form == SMALL_SUM && is_square(instr->args[0].value) ? not_negative(type) : type;
}

static Type filled_shape(const Instr *instr, Type type) {
    const Instr *size = instr->arg_count == 1 ? instr->args[0].value->def : NULL;
    if (!size || size->op != OP_CALL || named_small_form(size) != SMALL_SIZE ||
        size->arg_count != 1 || size->nargout != 1 || arg_type(size, 0).maybe_nd ||
        !only_classes(arg_type(size, 0), CLASSES_PLAIN))
        return type;
    return matrix_of(type, arg_type(size, 0).rows, arg_type(size, 0).cols);
}

static int size_arg(const Instr *instr, int index) {
    Type size = arg_type(instr, index);
    return type_is_constant(size) && size.low > 0 && size.low <= INT_MAX ? (int)size.low
                                                                         : DIM_UNKNOWN;
}

static Type drawn_shape(const Instr *instr, Type type) {
    for (int k = 0; k < instr->arg_count; k++)
        if (!(k == 0 ? is_real_double : is_double_scalar)(arg_type(instr, k)))
            return type;
    if (instr->is_typed || instr->arg_count > 3)
        return type;
    if (instr->arg_count == 1)
        return type_scalar(DA_DOUBLE);
    return type_matrix(DA_DOUBLE, size_arg(instr, 1), size_arg(instr, instr->arg_count - 1));
}

/* Of a real double first argument. */
static Type algebra_shape(const Instr *instr, SmallForm form, Type type) {
    Type a = arg_type(instr, 0), b = arg_type(instr, instr->arg_count - 1);
    bool is_pair =
        instr->arg_count == 2 && is_real_double(b) && type_is_vector(a) && type_is_vector(b);
    switch (form) {
    case SMALL_NORM: return not_negative(type_scalar(DA_DOUBLE));
    case SMALL_TRACE:
    case SMALL_DETERMINANT: return type_scalar(DA_DOUBLE);
    case SMALL_CUMSUM:
    case SMALL_SORT:
        return instr->arg_count == 1 ? type_with_shape(type_array(a.classes), a) : type;
    case SMALL_DRAW: return drawn_shape(instr, type);
    case SMALL_INVERSE: return matrix_of(type, a.rows, a.cols);
    case SMALL_DOT: return is_pair ? type_scalar(DA_DOUBLE) : type;
    case SMALL_CROSS:
        if (!is_pair || numel_of(a) != 3 || numel_of(b) != 3)
            return type;
        return a.rows == b.rows ? matrix_of(type, a.rows, a.cols) : matrix_of(type, 1, 3);
    case SMALL_DIAGONAL:
        if (instr->arg_count > 1 || numel_of(a) <= 1)
            return type;
        return type_is_vector(a) ? matrix_of(type, numel_of(a), numel_of(a))
                                 : matrix_of(type, a.rows < a.cols ? a.rows : a.cols, 1);
    case SMALL_RESHAPE:
        return instr->arg_count == 3 ? matrix_of(type, size_arg(instr, 1), size_arg(instr, 2))
                                     : type;
    default: return type;
    }
}

Type call_shape(const Instr *instr, const Builtin *builtin, Type type) {
    SmallForm form = named_small_form(instr);
    Type first = arg_type(instr, 0);
    if (builtin->rule == RULE_FILL)
        return filled_shape(instr, type);
    if (builtin->rule == RULE_LENGTH && numel_of(first) > 0 && instr->is_typed)
        return type_number(DA_DOUBLE, first.rows > first.cols ? first.rows : first.cols);
    if (builtin->rule == RULE_MATRIX && instr->arg_count == 2 && only_classes(type, CLASSES_PLAIN))
        type = matrix_operator_shape(instr, (DaBinaryOp)builtin->variant, type);
    else if (form >= SMALL_SUM && form <= SMALL_ALL)
        type = reduction_shape(instr, form, type);
    else if (is_real_double(first))
        type = algebra_shape(instr, form, type);
    if (instr->is_typed || !type_is_scalar(type) || instr->arg_count != 2 ||
        !is_real_double(first) || (form != SMALL_DOT && !is_matrix_product(instr)))
        return type;
    const Value *a = instr->args[0].value, *b = instr->args[1].value;
    return is_same_value(a, b) || is_same_value(b, a) ? not_negative(type) : type;
}

/* zeros(p.n, 3), where nothing is known of p.n. */
Type likely_filled(const Instr *instr, Type type) {
    const Builtin *builtin = called_builtin(instr);
    if (!builtin || builtin->rule != RULE_FILL || instr->arg_count != 2 || instr->nargout != 1 ||
        builtin->variant != DA_DOUBLE || !(arg_type(instr, 0).classes & CLASS_BIT(DA_DOUBLE)) ||
        !(arg_type(instr, 1).classes & CLASS_BIT(DA_DOUBLE)))
        return type;
    int rows = size_arg(instr, 0), cols = size_arg(instr, 1);
    return is_small_dim(rows) || is_small_dim(cols) ? type_matrix(DA_DOUBLE, rows, cols) : type;
}
