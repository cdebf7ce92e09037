/* Which calls on 64-bit integers, bits and chars are typed, and what is known of their results. The
 * work is in compiled/integers.h, which calls the built-in itself for any operand that is unusual,
 * so a rule needs only the class of the result and bounds that hold for every result. */
#include <math.h>
#include <string.h>

#include "darray/elementwise.h"
#include "translator/matlab/infer/rules.h"

typedef enum Outcome {
    LIKE_FIRST, /* of the class of the first operand */
    SHIFTED,
    ONE_BIT,
    DIVISOR,
    QUOTIENT,
    DRAWN,
    NUMBER_TEST,
    CHAR_TEST, /* from here, the operand is a char */
    CHAR_CASE,
} Outcome;

typedef struct ExactForm {
    const char *name;
    int count;
    Outcome outcome;
} ExactForm;

static const ExactForm forms[] = {
    {"bitshift", 2, SHIFTED},  {"bitget", 2, ONE_BIT},      {"bitset", 2, LIKE_FIRST},
    {"bitcmp", 1, LIKE_FIRST}, {"gcd", 2, DIVISOR},         {"idivide", 2, QUOTIENT},
    {"randi", 1, DRAWN},       {"isprime", 1, NUMBER_TEST}, {"isspace", 1, CHAR_TEST},
    {"isdigit", 1, CHAR_TEST}, {"isletter", 1, CHAR_TEST},  {"isalpha", 1, CHAR_TEST},
    {"isalnum", 1, CHAR_TEST}, {"isupper", 1, CHAR_TEST},   {"islower", 1, CHAR_TEST},
    {"upper", 1, CHAR_CASE},   {"lower", 1, CHAR_CASE},
};

static const ExactForm *find_form(const Builtin *builtin) {
    for (size_t k = 0; k < sizeof forms / sizeof *forms; k++)
        if (strcmp(forms[k].name, builtin->name) == 0)
            return &forms[k];
    return NULL;
}

bool has_exact_form(const Builtin *builtin) {
    return find_form(builtin) != NULL;
}

bool takes_char(const Builtin *builtin) {
    return find_form(builtin)->outcome >= CHAR_TEST;
}

const char *exact_function(const Builtin *builtin) {
    if (builtin->rule == RULE_UNARY)
        return "unary";
    if (builtin->rule == RULE_BINARY || builtin->rule == RULE_MATRIX)
        return "binary";
    return strcmp(builtin->name, "isalpha") == 0 ? "isletter" : builtin->name;
}

const char *literal_text(const Instr *instr, int index) {
    const Instr *def = instr->args[index].value->def;
    return def && def->op == OP_TEXT && def->index == DA_CHAR &&
                   strlen(def->text) == (size_t)def->count
               ? def->text
               : NULL;
}

/* The class of arithmetic on two doubles or integers, or DA_CLASS_COUNT. */
static DaClass common_class(Type x, Type y) {
    DaClass left = type_class(x), right = type_class(y);
    DaClass cls = left == DA_DOUBLE ? right : left;
    bool agree = right == cls || right == DA_DOUBLE;
    return agree && (cls == DA_DOUBLE || da_class_is_integer(cls)) ? cls : DA_CLASS_COUNT;
}

/* A result from 0 to a bound that an operand gives, if it is whole. */
static Type at_most(DaClass cls, bool is_whole, double high) {
    if (cls != DA_DOUBLE)
        return type_scalar(cls);
    return type_whole(0, is_whole ? high : INFINITY);
}

static double magnitude(Type type) {
    return fmax(type.high, -type.low);
}

/* Bottom if the operands do not suit the form. */
static Type outcome_type(Outcome outcome, Type x, Type y) {
    bool wants_char = outcome >= CHAR_TEST;
    if (wants_char && type_class(x) == DA_CHAR)
        return type_scalar(outcome == CHAR_TEST ? DA_LOGICAL : DA_CHAR);
    DaClass cls = common_class(x, outcome == DIVISOR || outcome == QUOTIENT ? y : x);
    if (wants_char || cls == DA_CLASS_COUNT || !only_classes(y, CLASSES_NUMERIC))
        return (Type){0};
    switch (outcome) {
    case SHIFTED:
        return at_most(cls, x.is_whole && y.is_whole, fmax(x.high, 1) * exp2(fmax(y.high, 0)));
    case ONE_BIT: return at_most(cls, true, 1);
    case DIVISOR: return at_most(cls, x.is_whole && y.is_whole, fmax(magnitude(x), magnitude(y)));
    case QUOTIENT: return cls == DA_DOUBLE ? (Type){0} : type_scalar(cls);
    case NUMBER_TEST: return type_scalar(DA_LOGICAL);
    case DRAWN: {
        Type drawn = at_most(DA_DOUBLE, x.is_whole, fmax(x.high, 1));
        drawn.low = 1;
        return drawn;
    }
    default: return type_scalar(cls);
    }
}

/* randi(n, 1) and idivide(a, b, 'floor') are forms too. */
static bool has_plain_options(const Instr *instr, const ExactForm *form) {
    for (int k = call_first_arg(instr) + form->count; k < instr->arg_count; k++) {
        const char *text = literal_text(instr, k);
        Type type = arg_type(instr, k);
        bool is_one = is_real_double(type) && type_is_constant(type) && type.low == 1;
        bool is_rounding = text && (strcmp(text, "floor") == 0 || strcmp(text, "fix") == 0);
        if (form->outcome == DRAWN ? !is_one : form->outcome != QUOTIENT || !is_rounding)
            return false;
    }
    return true;
}

static Type named_form_type(const Instr *instr, const ExactForm *form) {
    if (!form || !has_plain_options(instr, form))
        return (Type){0};
    Type last = arg_type(instr, call_first_arg(instr) + form->count - 1);
    return type_is_real_scalar(last)
               ? outcome_type(form->outcome, arg_type(instr, call_first_arg(instr)), last)
               : (Type){0};
}

static Type operator_type(const Builtin *builtin, Type x, Type y, Type type) {
    BinaryKind kind = binary_ops[builtin->variant].kind;
    if (kind == BINARY_BITS && common_class(x, y) != DA_CLASS_COUNT) {
        bool is_masked = builtin->variant == DA_BITAND && y.is_whole && y.low >= 0;
        return is_masked ? at_most(common_class(x, y), true, y.high) : type;
    }
    bool is_exact = kind == BINARY_ARITHMETIC || kind == BINARY_COMPARE || kind == BINARY_POWER;
    if (!is_exact || !(type_is_wide_scalar(x) || type_is_wide_scalar(y)))
        return (Type){0};
    type.maybe_complex = false; /* a complex power of an integer is an error */
    return type;
}

static Type exact_type(const Instr *instr, const Builtin *builtin, Type type) {
    int count = call_arg_count(instr);
    Type x = arg_type(instr, call_first_arg(instr)), y = arg_type(instr, instr->arg_count - 1);
    switch (builtin->rule) {
    case RULE_UNARY: return count == 1 && type_is_wide_scalar(x) ? type : (Type){0};
    case RULE_CAST: /* through a double, a single would be rounded twice */
        return count == 1 && (type_is_wide_scalar(x) || type_is_wide_scalar(type)) &&
                       builtin->variant != DA_SINGLE && builtin->variant != DA_CHAR
                   ? type
                   : (Type){0};
    case RULE_BINARY:
    case RULE_MATRIX:
        return count == 2 && type_is_real_scalar(y) ? operator_type(builtin, x, y, type)
                                                    : (Type){0};
    default: return named_form_type(instr, find_form(builtin));
    }
}

/* Whether no operand of these types is an error. Such a call needs no frame. */
static bool always_succeeds(const Instr *instr, const Builtin *builtin) {
    if (builtin->rule == RULE_UNARY || builtin->rule == RULE_CAST)
        return true;
    Type x = arg_type(instr, call_first_arg(instr)), y = arg_type(instr, instr->arg_count - 1);
    if (has_exact_form(builtin))
        return strcmp(builtin->name, "bitshift") == 0 && da_class_is_integer(type_class(x)) &&
               y.is_whole;
    BinaryKind kind = binary_ops[builtin->variant].kind;
    return kind == BINARY_BITS ? x.classes == y.classes && !is_real_double(x)
                               : kind != BINARY_POWER;
}

const double *drawn_limits(const Instr *call) {
    if (strcmp(called_builtin(call)->name, "randi") != 0 ||
        !has_plain_options(call, find_form(called_builtin(call))))
        return NULL;
    const Instr *table = call->args[call_first_arg(call)].value->def;
    if (!table || table->op != OP_TABLE || table->index * table->count != 2)
        return NULL;
    const double *limits = table->numbers;
    bool are_constants = type_is_constant(type_number(DA_DOUBLE, limits[0])) &&
                         type_is_constant(type_number(DA_DOUBLE, limits[1]));
    return are_constants && limits[0] <= limits[1] ? limits : NULL;
}

Type exact_rule(Instr *instr, const Builtin *builtin, Type type) {
    const double *limits = drawn_limits(instr);
    if (limits) {
        instr->is_typed = instr->may_fail = true; /* so it is not taken to be pure */
        instr->form = FORM_EXACT;
        return type_whole(limits[0], limits[1]);
    }
    if (call_arg_count(instr) == 0 || !type_is_real_scalar(arg_type(instr, call_first_arg(instr))))
        return type;
    Type exact = exact_type(instr, builtin, type);
    if (!type_is_real_scalar(exact))
        return type;
    instr->is_typed = true;
    instr->may_fail = !always_succeeds(instr, builtin);
    instr->form = FORM_EXACT;
    return exact;
}

/* Below 2^53 a quotient is never rounded to a whole number that it has not reached. */
const Instr *rounded_division(const Instr *call) {
    int op = named_builtin(call)->variant;
    const Instr *division = call->args[call_first_arg(call)].value->def;
    if ((op != DA_FLOOR && op != DA_CEIL && op != DA_FIX) || !division || division->op != OP_CALL ||
        !division->is_typed || division->arg_count != 2)
        return NULL;
    const Builtin *builtin = called_builtin(division);
    Type dividend = arg_type(division, 0), divisor = arg_type(division, 1);
    bool divides = (builtin->rule == RULE_BINARY || builtin->rule == RULE_MATRIX) &&
                   builtin->variant == DA_RDIVIDE;
    return divides && is_double_scalar(division->results[0].value->type) && dividend.is_whole &&
                   divisor.is_whole && divisor.low >= 1 &&
                   (op == DA_FLOOR || dividend.low >= 0) /* else it may be -0 */
               ? division
               : NULL;
}

/* The quotient of a counter is a counter, and so is the mean of two. */
static double divided_bound(double bound, double divisor) {
    double quotient = ceil(fmax(bound, 0) / divisor);
    return bound <= WHOLE_MODEST ? quotient : quotient <= WHOLE_COUNTED ? WHOLE_COUNTED : bound;
}

Type quotient_type(const Instr *division) {
    Type dividend = arg_type(division, 0), quotient = type_whole(0, 0);
    double divisor = arg_type(division, 1).low;
    quotient.low = 0 - divided_bound(-dividend.low, divisor);
    quotient.high = divided_bound(dividend.high, divisor);
    return quotient;
}
