/* Guesses the types that inference cannot prove: of a received message, a field, a global. A guess
 * is always tested at run time, so a wrong one costs only speed. */
#include "darray/elementwise.h"
#include "translator/matlab/infer/rules.h"
#include "translator/matlab/infer/small.h"
#include "translator/matlab/optimise/evidence.h"
#include "translator/matlab/optimise/optimise.h"
#include "translator/matlab/optimise/places.h"
#include "translator/matlab/optimise/small_hints.h"

enum { MAX_TRIALS = 4 };

static Type complex_expectation(unsigned wants, Type type, bool seems_scalar) {
    Type expected = {0};
    if (wants & WANT_ELEMENTS && !type_has_c_elements(type))
        expected = type_array(CLASS_BIT(DA_DOUBLE));
    else if (seems_scalar && !(wants & (WANT_ARRAY | WANT_MADE_ARRAY)) && !type_is_c_scalar(type))
        expected = type_scalar(DA_DOUBLE);
    expected.maybe_complex = true;
    if (!type_defined(type_meet(type, expected)).classes)
        return (Type){0};
    expected.classes |= type.classes & CLASSES_UNDEFINED;
    return expected;
}

/* What to test a value for, or bottom if there is nothing worth a test. */
static Type expectation(unsigned wants, Type type, Type hint) {
    if (wants & WANT_ABSENT && type.classes & CLASSES_UNDEFINED)
        return type_undefined();
    DaClass cls = type_class(type);
    bool is_unknown = cls == DA_CLASS_COUNT;
    if (is_unknown)
        cls = type_has_simple_elements(hint) ? type_class(hint)
              : wants & WANT_CHAR            ? DA_CHAR
              : wants & WANT_FLAGS           ? DA_LOGICAL
                                             : DA_DOUBLE;
    Type expected = {0};
    if (wants & WANT_CONTAINER || !type_has_simple_elements(type_scalar(cls)))
        return expected;
    bool seems_scalar =
        wants & WANT_SCALAR || (wants & WANT_OPERAND && !(wants & WANT_NEAR_ARRAY) &&
                                (is_unknown || type_is_scalar(type)));
    if (type.seems_complex)
        return complex_expectation(wants, type, seems_scalar);
    bool is_loose_counter =
        wants & WANT_COUNTER && is_double_scalar(type) && !type.is_whole && type.low < type.high;
    if (is_loose_counter)
        expected = type_coarsen(type_whole(0, 0));
    else if (wants & WANT_ROW && !(type_has_simple_elements(type) && type.rows == 1))
        expected = type_matrix(cls, 1, DIM_UNKNOWN);
    else if (wants & WANT_ELEMENTS && !type_has_simple_elements(type))
        expected = type_array(CLASS_BIT(cls));
    else if (seems_scalar && !(wants & (WANT_ARRAY | WANT_MADE_ARRAY)) &&
             !type_is_simple_scalar(type))
        expected = wants & WANT_WHOLE && cls == DA_DOUBLE ? type_coarsen(type_whole(0, 0))
                                                          : type_scalar(cls);
    if (!type_defined(type_meet(type, expected)).classes)
        return (Type){0};
    expected.classes |= type.classes & CLASSES_UNDEFINED;
    return expected;
}

/* The same for a field, a cell or a global that its uses say too little about. */
static Type place_expectation(const Instr *read, unsigned wants, Type type, Type hint) {
    bool is_simple =
        type_is_scalar(hint) && type_has_simple_elements(hint) && !(wants & WANT_ASKED);
    if (hint.function ? wants & (WANT_CALLED | WANT_SINGLE)
        : is_simple
            ? wants & (WANT_SINGLE | WANT_TESTED | WANT_NEAR_ARRAY) &&
                  !(wants & WANTS_AGAINST & ~(unsigned)WANT_NEAR_ARRAY)
            : type_has_simple_elements(hint) && (wants & (WANT_SINGLE | WANT_ASKED)) == WANT_SINGLE)
        return hint;
    for (int k = 1; k < read->arg_count; k++)
        if (!is_scalar_subscript(arg_type(read, k)))
            return (Type){0};
    Type single = type_any();
    if (wants & WANT_NO_OBJECT && type_class(hint) != DA_OBJECT)
        single.classes &= ~CLASS_BIT(DA_OBJECT);
    return wants & WANT_SINGLE && type_defined(type).classes & ~single.classes ? single : (Type){0};
}

/* As i = 2 * i: a subscript that is whole, but grows too fast for inference to bound it. */
static bool outruns_counter(const Instr *instr, unsigned wants, Type type) {
    if (instr->op != OP_CALL || !instr->is_typed || instr->arg_count != 2 ||
        !(wants & WANT_CARRIED) || !(wants & WANT_WHOLE) || !is_double_scalar(type))
        return false;
    const Builtin *builtin = called_builtin(instr);
    return (builtin->rule == RULE_BINARY || builtin->rule == RULE_MATRIX) &&
           builtin->variant <= DA_TIMES && arg_type(instr, 0).is_whole &&
           arg_type(instr, 1).is_whole && !type_within(type, type_coarsen(type_whole(0, 0)));
}

/* Of the built-ins that are mostly asked about one vector, or for one place in it. */
static Type customary_result(const Instr *instr, unsigned wants, Type type) {
    Type expected = {0};
    if (instr->op != OP_CALL || type_is_simple_scalar(type))
        return expected;
    bool is_test = names_builtin(instr, "any") || names_builtin(instr, "all") ||
                   names_builtin(instr, "strcmp") || names_builtin(instr, "ismember");
    if (is_test && instr->nargout == 1 && wants & WANT_TESTED && !(wants & WANTS_AGAINST))
        expected = type_scalar(DA_LOGICAL);
    else if (names_builtin(instr, "find") && instr->nargout == 1 && instr->arg_count > 1 &&
             type_is_constant(arg_type(instr, 1)) && arg_type(instr, 1).low == 1 &&
             !(wants & (WANT_ASKED | WANT_ARRAY)))
        expected = type_coarsen(type_whole(0, 0));
    return expected;
}

static Type sparse_expectation(unsigned wants, Type type) {
    if (!(wants & WANT_ELEMENTS) || type.seems_complex || type_holds_entries(type))
        return (Type){0};
    Type expected = type_entries();
    expected.seems_sparse = true;
    expected.classes |= type.classes & CLASSES_UNDEFINED;
    return expected;
}

static Type note_guess(Instr *instr, int index, Type type, Type expected) {
    if (instr->expected)
        instr->expected[index] = expected;
    return expected.classes ? type_meet(type, expected) : type;
}

static Type guess(const Program *program, Instr *instr, int index, Type type) {
    const Value *value = instr->results[index].value;
    bool is_in_loop = can_version(instr->block);
    if (value->variable->opaque || !type_defined(type).classes ||
        (instr->op == OP_PHI && is_in_loop))
        return type;
    if (type.seems_sparse)
        return note_guess(instr, index, type, sparse_expectation(value->wants, type));
    Type hint = stored_type(program, instr);
    Type expected = hinted_shape(instr, type, hint);
    if (!expected.classes && !hint.function)
        expected = expectation(value->wants, type, hint);
    bool is_array = value->wants & (WANT_ARRAY | WANT_CONTAINER | WANT_MADE_ARRAY);
    Type hinted = hinted_type(value, type);
    if (hinted.classes && !has_small_dim(expected) &&
        (!type_is_scalar(hinted) || (!expected.classes && !is_array)))
        expected = hinted;
    if (!expected.classes && is_in_loop && reads_a_place(instr))
        expected = place_expectation(instr, value->wants, type, hint);
    Type customary = is_in_loop ? customary_result(instr, value->wants, type) : (Type){0};
    if (customary.classes)
        expected = customary;
    if (is_in_loop && outruns_counter(instr, value->wants, type))
        expected = type_coarsen(type_whole(0, 0));
    if (is_in_loop && index == 0 && !type_is_simple_scalar(type) &&
        usual_result(program, instr).classes && !is_array)
        expected = type_defined(type_meet(type, usual_result(program, instr)));
    hint_from_types(instr);
    return note_guess(instr, index, type, expected);
}

static bool is_improvable(const Instr *instr) {
    if (instr->op == OP_RANGE_AT)
        return !instr->results[0].value->type.is_whole;
    if (instr->spec)
        return instr->nargout > 0 && !type_is_simple_scalar(instr->results[0].value->type);
    for (int k = 1; instr->step_count == 1 && k <= instr->steps[0].count; k++)
        if (!arg_type(instr, k).is_whole && is_carried(instr->args[k].value->def))
            return true;
    return !instr->is_typed || instr->form == FORM_COMPLEX;
}

static bool has_work_to_gain(const Body *body) {
    FOR_EACH (block, body->order)
        FOR_EACH_INSTR (instr, block)
            if (can_version(block) && instr->is_live && is_improvable(instr))
                return true;
    return false;
}

bool guess_types(Program *program, Spec *spec) {
    Body *body = &spec->body;
    if (body->loops.count == 0 || !has_work_to_gain(body)) {
        note_likely_result(spec);
        return false;
    }
    gather_evidence(program, body);
    FOR_EACH (block, body->order)
        FOR_EACH_INSTR (instr, block)
            if (can_version(block) && instr->result_count > 0 && instr->op != OP_PHI)
                instr->expected = NEW_ARRAY(&body->arena, Type, instr->result_count);
    hint_from_form(program, body);
    for (int trial = 0, hints = -1; trial < MAX_TRIALS && hints != count_hints(body); trial++) {
        hints = count_hints(body);
        infer(program, spec, guess);
    }
    note_likely_result(spec);
    return true;
}
