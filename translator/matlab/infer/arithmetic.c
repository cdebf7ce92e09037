/* Rules for element-wise functions: the class of the result, its shape, and for scalars its bounds.
 * Whole numbers have exact bounds, so that they can be C integers. Of other numbers only the sign
 * is followed, which is enough to know that most square roots are real. */
#include <math.h>

#include "darray/elementwise.h"
#include "translator/matlab/infer/rules.h"

enum { CLASSES_INTEGER = CLASSES_NUMERIC & ~CLASSES_FLOAT };

/* For bounds taken from an operand's, which may be a counter's. */
static Type whole_within(double low, double high) {
    Type type = type_whole(0, 0);
    type.low = low + 0.0;
    type.high = high + 0.0;
    return type;
}

static Type not_negative(Type type) {
    if (!type.is_whole)
        type.low = 0;
    return type;
}

static bool is_counter_step(double a, double b) {
    return (a == WHOLE_COUNTED && b <= COUNTER_STEP) || (b == WHOLE_COUNTED && a <= COUNTER_STEP);
}

Type whole_sum(Type left, Type right) {
    bool counts_down = is_counter_step(-left.low, -right.low);
    bool counts_up = is_counter_step(left.high, right.high);
    Type sum =
        type_whole(counts_down ? -1 : left.low + right.low, counts_up ? 1 : left.high + right.high);
    if (!sum.is_whole)
        return sum;
    return whole_within(counts_down ? -WHOLE_COUNTED : sum.low,
                        counts_up ? WHOLE_COUNTED : sum.high);
}

static Type negated(Type type) {
    return whole_within(-type.high, -type.low);
}

static bool may_be_zero(Type type) {
    return type.low <= 0 && type.high >= 0;
}

static Type whole_product(Type a, Type b) {
    if ((may_be_zero(a) && b.low < 0) || (may_be_zero(b) && a.low < 0))
        return type_scalar(DA_DOUBLE); /* it may be -0 */
    double corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
    return type_whole(fmin(fmin(corners[0], corners[1]), fmin(corners[2], corners[3])),
                      fmax(fmax(corners[0], corners[1]), fmax(corners[2], corners[3])));
}

static Type whole_magnitude(Type type) {
    return whole_within(fmax(0, fmax(type.low, -type.high)), fmax(type.high, -type.low));
}

static Type verdict(bool is_true, bool is_false) {
    return is_true || is_false ? type_number(DA_LOGICAL, is_true) : type_scalar(DA_LOGICAL);
}

/* A counter's bound is no promise about its value, so it decides no comparison. */
static double sure_bound(double bound) {
    return fabs(bound) > WHOLE_MODEST ? copysign(INFINITY, bound) : bound;
}

Type whole_below(Type left, Type right) {
    double left_low = fmin(sure_bound(left.low), WHOLE_MODEST);
    double right_low = fmin(sure_bound(right.low), WHOLE_MODEST);
    double left_high = fmax(sure_bound(left.high), -WHOLE_MODEST);
    double right_high = fmax(sure_bound(right.high), -WHOLE_MODEST);
    return verdict(left_high < right_low, left_low >= right_high);
}

static Type whole_comparison(DaBinaryOp op, Type left, Type right) {
    Type below = whole_below(left, right);
    Type above = whole_below(right, left);
    bool differ = below.low == 1 || above.low == 1;
    bool match = below.high == 0 && above.high == 0;
    switch (op) {
    case DA_LT: return below;
    case DA_GT: return above;
    case DA_LE: return verdict(above.high == 0, above.low == 1);
    case DA_GE: return verdict(below.high == 0, below.low == 1);
    case DA_EQ: return verdict(match, differ);
    default: return verdict(differ, match);
    }
}

static Type whole_arithmetic(DaBinaryOp op, Type a, Type b) {
    double most = b.high > WHOLE_MODEST ? b.high : b.high - 1;
    switch (op) {
    case DA_PLUS: return whole_sum(a, b);
    case DA_MINUS: return whole_sum(a, negated(b));
    case DA_TIMES: return whole_product(a, b);
    case DA_MIN: return whole_within(fmin(a.low, b.low), fmin(a.high, b.high));
    case DA_MAX: return whole_within(fmax(a.low, b.low), fmax(a.high, b.high));
    case DA_MOD:
    case DA_REM:
        if (b.low > 0)
            return whole_within(op == DA_REM && a.low < 0 ? -most : 0, most);
        break;
    case DA_BITAND: return whole_within(0, fmin(a.high, b.high));
    case DA_BITOR:
    case DA_BITXOR: return type_whole(0, a.high + b.high);
    case DA_POWER:
        if (type_is_constant(b) && b.low == 2)
            return whole_product(whole_magnitude(a), whole_magnitude(a));
        if (type_is_constant(a) && a.low >= 2 && b.low >= 0 && pow(a.low, b.high) <= WHOLE_MODEST)
            return type_whole(pow(a.low, b.low), pow(a.low, b.high));
        break;
    default: break;
    }
    return type_scalar(DA_DOUBLE);
}

static bool keeps_sign(const Instr *instr, DaBinaryOp op, Type a, Type b) {
    int first = call_first_arg(instr);
    switch (op) {
    case DA_TIMES:
        return instr->args[first].value == instr->args[first + 1].value ||
               (a.low >= 0 && b.low >= 0);
    case DA_PLUS:
    case DA_MIN:
    case DA_MAX: return a.low >= 0 && b.low >= 0;
    case DA_RDIVIDE: return a.low >= 0 && b.low > 0;
    case DA_POWER: return a.low > 0 || (type_is_constant(b) && fmod(b.low, 2) == 0);
    case DA_HYPOT: return true;
    default: return false;
    }
}

static Type scalar_arithmetic(const Instr *instr, DaBinaryOp op, DaClass cls, Type a, Type b) {
    Type result = type_scalar(cls);
    if (cls == DA_DOUBLE && a.is_whole && b.is_whole)
        result = whole_arithmetic(op, a, b);
    return keeps_sign(instr, op, a, b) ? not_negative(result) : result;
}

/* The classes that arithmetic on the two can give. */
static unsigned promote(unsigned left, unsigned right) {
    unsigned result = 0;
    if (right & ~(unsigned)CLASSES_INTEGER)
        result |= left & CLASSES_INTEGER;
    if (left & ~(unsigned)CLASSES_INTEGER)
        result |= right & CLASSES_INTEGER;
    result |= left & right & CLASSES_INTEGER;
    left &= ~(unsigned)CLASSES_INTEGER;
    right &= ~(unsigned)CLASSES_INTEGER;
    if (left && right)
        result |= (left | right) & CLASS_BIT(DA_SINGLE);
    if (left & ~CLASS_BIT(DA_SINGLE) && right & ~CLASS_BIT(DA_SINGLE))
        result |= CLASS_BIT(DA_DOUBLE);
    return result;
}

static int expanded_dim(int a, int b) {
    return a == 1 || (a == DIM_UNKNOWN && b != 1) ? b : a;
}

static Type expanded_shape(Type a, Type b) {
    return (Type){.rows = expanded_dim(a.rows, b.rows),
                  .cols = expanded_dim(a.cols, b.cols),
                  .maybe_nd = a.maybe_nd || b.maybe_nd};
}

/* Whether a matrix operator is its element-wise namesake, for these operands. */
static bool works_by_elements(DaBinaryOp op, Type a, Type b) {
    switch (op) {
    case DA_TIMES: return type_is_scalar(a) || type_is_scalar(b);
    case DA_RDIVIDE: return type_is_scalar(b);
    case DA_LDIVIDE: return type_is_scalar(a);
    default: return type_is_scalar(a) && type_is_scalar(b);
    }
}

static Type matrix_shape(DaBinaryOp op, Type a, Type b) {
    if (works_by_elements(op, a, b))
        return expanded_shape(a, b);
    if (op == DA_TIMES && a.rows == 1 && b.cols == 1 && a.cols > 1 && b.rows > 1)
        return type_scalar(DA_DOUBLE);
    return type_any();
}

static bool power_is_real(Type base, Type exponent) {
    return exponent.is_whole || base.low >= 0;
}

/* Bit operations refuse operands that the result's class cannot hold. */
static bool are_plain_bits(DaClass cls, Type a, Type b) {
    double most = cls == DA_DOUBLE ? WHOLE_EXACT : type_scalar(cls).high;
    unsigned allowed = CLASS_BIT(cls) | CLASS_BIT(DA_DOUBLE);
    return cls != DA_SINGLE && only_classes(a, allowed) && only_classes(b, allowed) && a.is_whole &&
           b.is_whole && fmin(a.low, b.low) >= 0 && fmax(a.high, b.high) <= most;
}

static Type test_rule(Instr *instr, const BinaryOp *row, DaBinaryOp op, Type left, Type right) {
    bool are_whole = left.is_whole && right.is_whole;
    instr->is_typed = type_is_simple_scalar(left) && type_is_simple_scalar(right);
    instr->may_fail = row->kind == BINARY_LOGIC && !are_whole;
    if (instr->is_typed && are_whole && row->kind == BINARY_COMPARE)
        return whole_comparison(op, left, right);
    return type_with_shape(type_scalar(DA_LOGICAL), expanded_shape(left, right));
}

Type binary_rule(Instr *instr, const Builtin *builtin, Type left, Type right) {
    DaBinaryOp op = (DaBinaryOp)builtin->variant;
    const BinaryOp *row = &binary_ops[op];
    bool is_test = row->kind == BINARY_COMPARE || row->kind == BINARY_LOGIC;
    if (!only_classes(left, CLASSES_PLAIN) || !only_classes(right, CLASSES_PLAIN))
        return is_test ? type_array(CLASS_BIT(DA_LOGICAL)) : type_any();
    if (is_test)
        return test_rule(instr, row, op, left, right);

    Type result = type_array(promote(left.classes, right.classes));
    if (row->kind == BINARY_FLOAT)
        result.classes &= CLASSES_FLOAT;
    /* min and max, like the bit operations, may keep two logicals logical. */
    if (row->kind == BINARY_BITS || op == DA_MIN || op == DA_MAX)
        result.classes |= left.classes & right.classes & CLASS_BIT(DA_LOGICAL);
    if (!result.classes)
        return type_any();
    bool are_scalars = type_is_simple_scalar(left) && type_is_simple_scalar(right);
    result.maybe_complex = left.maybe_complex || right.maybe_complex;
    if (row->kind == BINARY_POWER && !(are_scalars && instr->is_real))
        result.maybe_complex |= !power_is_real(left, right) ||
                                (builtin->rule == RULE_MATRIX && !are_scalars && !right.is_whole);
    DaClass cls = type_class(result);
    instr->is_typed = are_scalars && type_has_simple_elements(result) &&
                      (row->kind != BINARY_BITS || are_plain_bits(cls, left, right));
    if (instr->is_typed)
        return scalar_arithmetic(instr, op, cls, left, right);
    return type_with_shape(result, builtin->rule == RULE_MATRIX ? matrix_shape(op, left, right)
                                                                : expanded_shape(left, right));
}

static Type scalar_function(DaUnaryOp op, DaClass cls, Type operand) {
    Type result = type_scalar(cls);
    if (op == DA_NOT && operand.is_whole)
        return verdict(operand.low == 0 && operand.high == 0, !may_be_zero(operand));
    if (cls == DA_DOUBLE && operand.is_whole) {
        if (op == DA_UMINUS && !may_be_zero(operand))
            return negated(operand);
        if (op == DA_ABS)
            return whole_magnitude(operand);
        if (op != DA_SIGN && unary_ops[op].kind == UNARY_ROUND)
            return whole_within(operand.low, operand.high);
    }
    return op == DA_ABS || op == DA_SQRT || op == DA_EXP ? not_negative(result) : result;
}

static bool is_in_domain(const UnaryOp *row, Type operand) {
    return operand.low >= row->low && operand.high <= row->high;
}

Type unary_rule(Instr *instr, const Builtin *builtin, Type operand) {
    DaUnaryOp op = (DaUnaryOp)builtin->variant;
    const UnaryOp *row = &unary_ops[op];
    if (!only_classes(operand, CLASSES_PLAIN))
        return type_any();
    Type result = type_array(promote(operand.classes, CLASS_BIT(DA_DOUBLE)));
    if (row->kind == UNARY_TEST)
        result.classes = CLASS_BIT(DA_LOGICAL);
    if (row->kind == UNARY_FLOAT)
        result.classes &= CLASSES_FLOAT;
    if (!result.classes)
        return type_any();
    bool is_scalar = type_is_simple_scalar(operand);
    bool gives_real =
        row->kind == UNARY_TEST || op == DA_ABS || op == DA_REAL || op == DA_IMAG || op == DA_ANGLE;
    bool stays_real = is_in_domain(row, operand) || (is_scalar && instr->is_real);
    result.maybe_complex = !gives_real && (operand.maybe_complex || !stays_real);
    instr->is_typed = is_scalar && !result.maybe_complex;
    instr->may_fail = op == DA_NOT && !operand.is_whole;
    if (instr->is_typed && rounded_division(instr))
        return quotient_type(rounded_division(instr));
    return instr->is_typed ? scalar_function(op, type_class(result), operand)
                           : type_with_shape(result, operand);
}

bool has_real_domain(const Instr *instr) {
    const Builtin *builtin = called_builtin(instr);
    int count = builtin ? call_arg_count(instr) : 0;
    for (int k = 0; k < count; k++)
        if (!type_is_simple_scalar(arg_type(instr, call_first_arg(instr) + k)))
            return false;
    if (count == 1 && builtin->rule == RULE_UNARY)
        return !is_in_domain(&unary_ops[builtin->variant], type_any());
    return count == 2 && (builtin->rule == RULE_BINARY || builtin->rule == RULE_MATRIX) &&
           builtin->variant == DA_POWER;
}

bool may_leave_reals(const Instr *instr) {
    if (!has_real_domain(instr))
        return false;
    int first = call_first_arg(instr);
    if (call_arg_count(instr) == 2)
        return !power_is_real(arg_type(instr, first), arg_type(instr, first + 1));
    return !is_in_domain(&unary_ops[called_builtin(instr)->variant], arg_type(instr, first));
}

static const Builtin *plain_operator(const Instr *instr) {
    if (instr->op != OP_CALL || instr->nargout != 1)
        return NULL;
    for (int k = 0; k < instr->arg_count; k++)
        if (arg_type(instr, k).classes & CLASSES_LIST)
            return NULL;
    return called_builtin(instr);
}

bool is_elementwise_call(const Instr *instr) {
    const Builtin *builtin = plain_operator(instr);
    if (builtin && instr->arg_count == 1)
        return builtin->rule == RULE_UNARY;
    if (!builtin || instr->arg_count != 2)
        return false;
    return builtin->rule == RULE_BINARY ||
           (builtin->rule == RULE_MATRIX &&
            works_by_elements((DaBinaryOp)builtin->variant, arg_type(instr, 0),
                              arg_type(instr, 1)));
}

bool is_matrix_product(const Instr *instr) {
    const Builtin *builtin = plain_operator(instr);
    return builtin && instr->arg_count == 2 && builtin->rule == RULE_MATRIX &&
           builtin->variant == DA_TIMES && !is_elementwise_call(instr);
}
