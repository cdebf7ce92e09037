/* Rules for conditions and for the counters of loops. */
#include <math.h>

#include "translator/matlab/infer/rules.h"

static Type truth_type(Type scalar) {
    if (scalar.is_whole && (scalar.low > 0 || scalar.high < 0))
        return type_number(DA_LOGICAL, 1);
    return type_is_constant(scalar) ? type_number(DA_LOGICAL, 0) : type_scalar(DA_LOGICAL);
}

static Type truth_rule(Instr *instr) {
    Type value = arg_type(instr, 0);
    instr->is_typed = type_is_real_scalar(value) || type_is_entry(value);
    instr->may_fail = !value.is_whole && !type_is_wide_scalar(value);
    Type truth = instr->is_typed ? truth_type(value) : type_scalar(DA_LOGICAL);
    if (instr->op == OP_DECIDES && type_is_constant(truth))
        return type_number(DA_LOGICAL, truth.low == instr->index);
    return truth;
}

static Type defined_rule(Instr *instr) {
    unsigned classes = instr->args[0].value->type.classes;
    instr->is_typed = true;
    if (classes == CLASSES_UNDEFINED || !(classes & CLASSES_UNDEFINED))
        return type_number(DA_LOGICAL, classes != CLASSES_UNDEFINED);
    return type_scalar(DA_LOGICAL);
}

static bool has_double_bounds(const Instr *instr) {
    return is_double_scalar(arg_type(instr, 0)) && is_double_scalar(arg_type(instr, 1)) &&
           is_double_scalar(arg_type(instr, 2));
}

/* The class of a range of integers whose double bounds surely fit it, or DA_CLASS_COUNT. */
static DaClass integer_range_class(const Instr *instr) {
    Type all = type_join(type_join(arg_type(instr, 0), arg_type(instr, 1)), arg_type(instr, 2));
    Type ends = type_join(arg_type(instr, 0), arg_type(instr, 2));
    DaClass cls = type_class(type_array(all.classes & ~CLASS_BIT(DA_DOUBLE)));
    bool fits = all.is_whole && da_class_is_integer(cls) && ends.low >= type_scalar(cls).low &&
                ends.high <= type_scalar(cls).high;
    return fits ? cls : DA_CLASS_COUNT;
}

static Type range_count_rule(Instr *instr) {
    Type first = arg_type(instr, 0), step = arg_type(instr, 1), limit = arg_type(instr, 2);
    instr->is_typed = has_double_bounds(instr) || integer_range_class(instr) != DA_CLASS_COUNT;
    instr->may_fail = !first.is_whole || !step.is_whole || !limit.is_whole; /* on NaN */
    Type count = type_whole(0, 2 * WHOLE_COUNTED);
    if (instr->is_typed && first.is_whole && limit.is_whole) {
        Type is_empty = step.low > 0 ? whole_below(limit, first) : whole_below(first, limit);
        count.low = step.is_whole && (step.low > 0 || step.high < 0) && is_empty.high == 0;
    }
    return count;
}

Type range_at_rule(Instr *instr) {
    Type first = arg_type(instr, 0), step = arg_type(instr, 1), limit = arg_type(instr, 2);
    DaClass integer_class = integer_range_class(instr);
    instr->is_typed = has_double_bounds(instr) || integer_class != DA_CLASS_COUNT;
    if (integer_class != DA_CLASS_COUNT)
        return type_scalar(integer_class);
    if (!instr->is_typed)
        return type_with_shape(type_array(CLASSES_PLAIN), type_scalar(DA_DOUBLE));
    if (!first.is_whole || !step.is_whole)
        return type_scalar(DA_DOUBLE);
    Type element = first;
    if (limit.is_whole) {
        element.low = step.low >= 0 ? first.low : fmin(first.low, limit.low);
        element.high = step.high <= 0 ? first.high : fmax(first.high, limit.high);
        return element;
    }
    if (fmax(step.high, -step.low) > COUNTER_STEP || fmax(first.high, -first.low) > WHOLE_COUNTED)
        return type_scalar(DA_DOUBLE);
    element.low = step.low >= 0 ? first.low : -WHOLE_COUNTED;
    element.high = step.high <= 0 ? first.high : WHOLE_COUNTED;
    return element;
}

/* A char matches only a char, and a single would round the other. */
static bool compares_plainly(Type subject, Type label) {
    return type_is_simple_scalar(subject) && type_is_simple_scalar(label) &&
           (subject.classes == label.classes ||
            !((subject.classes | label.classes) & (CLASS_BIT(DA_CHAR) | CLASS_BIT(DA_SINGLE))));
}

Type control_rule(Instr *instr) {
    switch (instr->op) {
    case OP_TRUTH:
    case OP_DECIDES: return truth_rule(instr);
    case OP_IS_DEFINED: return defined_rule(instr);
    case OP_RANGE_COUNT: return range_count_rule(instr);
    case OP_CASE:
        instr->is_typed = compares_plainly(arg_type(instr, 0), arg_type(instr, 1));
        return type_scalar(DA_LOGICAL);
    case OP_CHOOSES:
    case OP_HAS_FIELDS:
        instr->is_typed =
            !(arg_type(instr, 0).classes &
              (CLASS_BIT(instr->op == OP_CHOOSES ? DA_OBJECT : DA_STRUCT) | CLASSES_LIST));
        return instr->is_typed ? type_number(DA_LOGICAL, 0) : type_scalar(DA_LOGICAL);
    case OP_GLOBAL:
    case OP_SHARE:
    case OP_PERSISTENT: return type_scalar(DA_LOGICAL);
    case OP_END:
        instr->is_typed = !instr->meets_objects || !may_be_object(instr, 0);
        return instr->args[0].value->type.classes & CLASSES_UNDEFINED || !instr->is_typed
                   ? type_count()
                   : extent_type(arg_type(instr, 0), instr->index, instr->count);
    case OP_ADD: /* of passes or of outputs, which never get near the bound */
        instr->is_typed = true;
        return type_widen(type_whole(0, 0), type_whole(0, 1));
    case OP_BELOW:
        instr->is_typed = true;
        return whole_below(arg_type(instr, 0), arg_type(instr, 1));
    case OP_NARGIN:
    case OP_NARGOUT: instr->is_typed = true; return type_count();
    default: return type_count();
    }
}
