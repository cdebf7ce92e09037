/* Guesses the types that inference cannot prove: of a received message, a field, a global. What a
 * loop does with a value is the evidence: a subscript is likely a whole number, and what is indexed
 * by scalars a real array. A guess is always tested at run time, so a wrong one costs only speed.
 */
#include "darray/elementwise.h"
#include "translator/matlab/infer/rules.h"
#include "translator/matlab/infer/small.h"
#include "translator/matlab/optimise/optimise.h"
#include "translator/matlab/optimise/places.h"
#include "translator/matlab/optimise/small_hints.h"
#include "translator/matlab/resolve/property.h"

enum { MAX_TRIALS = 4 };

enum {
    WANT_SCALAR = 1,  /* it would hardly be anything else */
    WANT_OPERAND = 2, /* of arithmetic, which is mostly on scalars if nothing says otherwise */
    WANT_WHOLE = 4,
    WANT_CHAR = 8,
    WANT_TESTED = 16,
    WANT_ELEMENTS = 32,    /* single elements are read or written */
    WANT_ARRAY = 64,       /* it is indexed, measured or reduced */
    WANT_NEAR_ARRAY = 128, /* it goes into something that is an array */
    WANT_CONTAINER = 256,
    WANT_MADE_ARRAY = 512,    /* it comes from brackets, a range, zeros or the like */
    WANT_COUNTER = 1024,      /* it starts or steps a loop whose variable is a subscript */
    WANT_ROW = 2048,          /* a loop takes numbers from it, column by column */
    WANT_ABSENT = 4096,       /* a loop calls the function that it would shadow */
    WANT_SINGLE = 1 << 16,    /* it is an argument, and a list would keep the call general */
    WANT_CALLED = 1 << 17,    /* parentheses follow it */
    WANT_CARRIED = 1 << 13,   /* a loop hands it to its next pass */
    WANT_FLAGS = 1 << 14,     /* true or false is stored in it */
    WANT_NO_OBJECT = 1 << 18, /* a built-in measures it, where a method might instead */
    WANT_ASKED = 1 << 19,     /* whether it is empty, as a place is before it is set */
    WANTS_AGAINST = WANT_ARRAY | WANT_NEAR_ARRAY | WANT_CONTAINER | WANT_MADE_ARRAY,
    WANT_NUMBER = WANT_SCALAR | WANT_OPERAND,
};

typedef struct Evidence {
    const Program *program;
    bool has_handles, changed;
    unsigned admitted; /* the wants that this round collects */
} Evidence;

static void add_wants(Evidence *evidence, Value *value, unsigned wants) {
    wants &= evidence->admitted;
    evidence->changed |= (wants & ~value->wants) != 0;
    value->wants |= wants;
}

static void want(Evidence *evidence, const Instr *instr, int index, unsigned wants) {
    if (!can_version(instr->block)) /* outside loops there is only evidence against a guess */
        wants &= WANT_ARRAY | WANT_CONTAINER;
    add_wants(evidence, instr->args[index].value, wants);
}

static unsigned result_wants(const Instr *instr) {
    return instr->result_count > 0 ? instr->results[0].value->wants : 0;
}

static bool may_be_scalar(Type type) {
    return (type.rows == 1 || type.rows == DIM_UNKNOWN) &&
           (type.cols == 1 || type.cols == DIM_UNKNOWN);
}

static bool looks_like_scalar(const Value *value) {
    return type_is_scalar(value->type) ||
           (may_be_scalar(value->type) && !(value->wants & WANT_MADE_ARRAY));
}

static bool looks_like_element(const Instr *instr) {
    for (int k = 1; k <= instr->steps[0].count; k++)
        if (!looks_like_scalar(instr->args[k].value) ||
            !(arg_type(instr, k).classes & CLASSES_NUMERIC))
            return false;
    return instr->steps[0].count > 0;
}

static bool looks_like_counter(const Value *value, int depth) {
    const Instr *def = value->def;
    if (value->type.is_whole || (def && def->op == OP_RANGE_AT && arg_type(def, 1).is_whole))
        return true;
    const Builtin *builtin = def && def->op == OP_CALL && depth > 0 ? named_builtin(def) : NULL;
    return builtin && builtin->rule == RULE_BINARY && def->arg_count == 2 &&
           (builtin->variant == DA_PLUS || builtin->variant == DA_MINUS) &&
           (looks_like_counter(def->args[0].value, depth - 1) ||
            looks_like_counter(def->args[1].value, depth - 1));
}

/* f(x) may be a call of a handle, unless the subscripts count or f is indexed so elsewhere. */
static bool looks_like_call(const Instr *instr) {
    if (!(arg_type(instr, 0).classes & CLASS_BIT(DA_HANDLE)) ||
        instr->args[0].value->wants & WANT_ELEMENTS)
        return false;
    for (int k = 1; k <= instr->steps[0].count; k++)
        if (!looks_like_counter(instr->args[k].value, 3))
            return true;
    return false;
}

static void weigh_place(Evidence *evidence, const Instr *instr) {
    want(evidence, instr, 0, WANT_CONTAINER);
    bool are_scalars = instr->op != OP_DELETE;
    int end = instr->arg_count - (instr->op == OP_STORE);
    for (int k = 1; k < end; k++)
        are_scalars &=
            looks_like_scalar(instr->args[k].value) && arg_type(instr, k).classes & CLASSES_NUMERIC;
    for (int k = 0; k < instr->step_count; k++)
        are_scalars &= instr->steps[k].kind != STEP_FIELD || instr->steps[k].field;
    for (int k = 1; k < end && are_scalars; k++)
        want(evidence, instr, k, WANT_OPERAND | WANT_WHOLE);
    if (instr->op == OP_STORE && instr->steps[instr->step_count - 1].kind == STEP_PAREN)
        want(evidence, instr, end,
             are_scalars && arg_type(instr, end).classes & CLASS_BIT(DA_DOUBLE) ? WANT_SCALAR
                                                                                : WANT_NEAR_ARRAY);
}

static bool calls_method(const Program *program, const Instr *instr) {
    const Instr *read = instr->args[0].value->def;
    const char *name =
        read && read->op == OP_INDEX ? read->steps[read->step_count - 1].field : NULL;
    return name && name_traits(program, name) & NAME_IS_METHOD;
}

/* What is done with an element of a place may not show: it may only be returned, say. */
static bool seems_to_hold_numbers(const Program *program, const Instr *index) {
    const Instr *read = index->args[0].value->def;
    if (!read || !reads_a_place(read) || result_wants(index) & WANTS_AGAINST)
        return false;
    Type hint = stored_type(program, read);
    return hint.classes ? !type_is_scalar(hint)
                        : index->block->loop && index->block->loop->is_whole_body;
}

/* p(k), where p is an array of structs or of objects. */
static bool holds_containers(const Instr *instr) {
    const Value *stored = instr->op == OP_STORE ? instr->args[instr->arg_count - 1].value : NULL;
    const Instr *source = stored ? stored->def : NULL;
    return result_wants(instr) & WANT_CONTAINER ||
           (source &&
            (source->op == OP_STORE || (source->op == OP_CALL && source->function->constructs)));
}

static void weigh_access(Evidence *evidence, const Instr *instr) {
    if (instr->step_count > 1 || instr->steps[0].kind != STEP_PAREN) {
        weigh_place(evidence, instr);
        return;
    }
    if (calls_method(evidence->program, instr))
        return;
    if (seems_map(evidence->program, instr->args[0].value)) {
        want(evidence, instr, 0, WANT_CONTAINER);
        return;
    }
    want(evidence, instr, 0, WANT_ARRAY | WANT_CALLED);
    const Instr *source = instr->args[0].value->def;
    if (source && stored_type(evidence->program, source).function) {
        for (int k = 1; k <= instr->steps[0].count; k++)
            want(evidence, instr, k, WANT_SINGLE | (result_wants(instr) & WANT_OPERAND));
        return;
    }
    for (int k = 1; k <= instr->steps[0].count; k++)
        want(evidence, instr, k, WANT_SINGLE);
    int last = instr->arg_count - 1;
    if (instr->op == OP_DELETE || !looks_like_element(instr)) {
        if (instr->op == OP_STORE)
            want(evidence, instr, last, WANT_NEAR_ARRAY);
        return;
    }
    if (holds_containers(instr)) {
        want(evidence, instr, 0, WANT_CONTAINER);
        return;
    }
    if (instr->op == OP_INDEX && evidence->has_handles && looks_like_call(instr))
        return;
    for (int k = 1; k <= instr->steps[0].count; k++)
        want(evidence, instr, k, WANT_OPERAND | WANT_WHOLE);
    if (instr->op == OP_INDEX &&
        (result_wants(instr) & WANT_NUMBER || seems_to_hold_numbers(evidence->program, instr)))
        want(evidence, instr, 0, WANT_ELEMENTS | (result_wants(instr) & WANT_CHAR));
    const Instr *stored = instr->args[last].value->def;
    if (instr->op == OP_STORE && stored && find_intrinsic(stored) &&
        find_intrinsic(stored)->cls == DA_LOGICAL)
        want(evidence, instr, 0, WANT_ELEMENTS | WANT_FLAGS);
    if (instr->op == OP_STORE && arg_type(instr, last).classes & CLASS_BIT(DA_DOUBLE)) {
        want(evidence, instr, 0, WANT_ELEMENTS);
        want(evidence, instr, last, WANT_SCALAR);
    }
}

static void weigh_arithmetic(Evidence *evidence, const Instr *instr, const Builtin *builtin) {
    unsigned result = result_wants(instr);
    unsigned wants = WANT_OPERAND | (result & WANT_SCALAR);
    if (result & (WANT_ARRAY | WANT_NEAR_ARRAY))
        wants = WANT_NEAR_ARRAY;
    DaBinaryOp op = builtin->rule == RULE_UNARY ? DA_BINARY_COUNT : (DaBinaryOp)builtin->variant;
    if (builtin->rule == RULE_UNARY ? builtin->variant == DA_NOT
                                    : binary_ops[op].kind == BINARY_LOGIC)
        wants = result & WANT_TESTED;
    else if (result & WANT_TESTED)
        wants |= WANT_SCALAR;
    if (op == DA_PLUS || op == DA_MINUS || op == DA_TIMES)
        wants |= result & WANT_WHOLE;
    if (builtin->rule == RULE_BINARY && (op == DA_TIMES || op == DA_RDIVIDE || op == DA_POWER))
        wants |= WANT_NEAR_ARRAY; /* whoever writes .* expects arrays */
    for (int k = call_first_arg(instr); k < instr->arg_count; k++) {
        if (!looks_like_scalar(instr->args[k].value) || instr->args[k].value->wants & WANT_ARRAY)
            wants = WANT_NEAR_ARRAY;
        else if (op == DA_MINUS || (op >= DA_EQ && op <= DA_GE))
            wants |= arg_type(instr, k).classes == CLASS_BIT(DA_CHAR) ? WANT_CHAR : 0;
    }
    for (int k = call_first_arg(instr); k < instr->arg_count; k++)
        want(evidence, instr, k, wants);
}

/* What is cast may be of any class, so there only its shape is guessed. */
static void weigh_scalar_form(Evidence *evidence, const Instr *instr, const Builtin *builtin) {
    int first = call_first_arg(instr);
    bool casts = builtin->rule == RULE_CAST && type_class(arg_type(instr, first)) != DA_CLASS_COUNT;
    if (!(casts || has_exact_form(builtin)) ||
        !(result_wants(instr) & (WANT_NUMBER | WANT_TESTED)) || result_wants(instr) & WANTS_AGAINST)
        return;
    for (int k = first; k < instr->arg_count; k++)
        want(evidence, instr, k, WANT_OPERAND | (!casts && takes_char(builtin) ? WANT_CHAR : 0));
}

static void weigh_call(Evidence *evidence, const Instr *instr) {
    const Builtin *builtin = named_builtin(instr);
    int first = call_first_arg(instr);
    bool measures = builtin && (builtin->rule == RULE_SIZE || builtin->rule == RULE_NUMEL ||
                                builtin->rule == RULE_LENGTH || builtin->rule == RULE_ISEMPTY);
    for (int k = first; k < instr->arg_count && (measures || instr->function->file); k++)
        want(evidence, instr, k,
             WANT_SINGLE | (measures && instr->function->is_overloaded ? WANT_NO_OBJECT : 0));
    const Instr *source =
        measures && first < instr->arg_count ? instr->args[first].value->def : NULL;
    if (source && builtin->rule == RULE_ISEMPTY && reads_a_place(source)) {
        want(evidence, instr, first, WANT_ASKED);
        return;
    }
    if (!builtin || call_arg_count(instr) == 0) {
        for (int k = first; k < instr->arg_count && instr->function->file; k++)
            want(evidence, instr, k, result_wants(instr) & WANT_NUMBER ? WANT_OPERAND : 0);
        return;
    }
    weigh_scalar_form(evidence, instr, builtin);
    if (call_arg_count(instr) == (builtin->rule == RULE_UNARY ? 1 : 2) &&
        (builtin->rule == RULE_UNARY || builtin->rule == RULE_BINARY ||
         builtin->rule == RULE_MATRIX))
        weigh_arithmetic(evidence, instr, builtin);
    else if (builtin->rule == RULE_BINARY || builtin->rule == RULE_TRANSPOSE ||
             builtin->rule >= RULE_REDUCE)
        want(evidence, instr, first, WANT_ARRAY);
}

static int count_array_args(const Instr *instr) {
    int count = 0;
    for (int k = 0; k < instr->arg_count; k++)
        count += (instr->args[k].value->wants & WANT_MADE_ARRAY) != 0;
    return count;
}

static bool call_makes_array(const Instr *instr) {
    const Builtin *builtin = named_builtin(instr);
    switch (builtin ? builtin->rule : RULE_ANY) {
    case RULE_FILL: return instr->arg_count > 0;
    case RULE_TRANSPOSE:
    case RULE_REARRANGE: return true;
    case RULE_UNARY:
    case RULE_CAST: return count_array_args(instr) > 0;
    case RULE_BINARY: return instr->arg_count == 2 && count_array_args(instr) > 0;
    case RULE_MATRIX: return count_array_args(instr) == 1; /* x' * y is a scalar */
    default: return false;
    }
}

static bool makes_array(const Program *program, const Instr *instr) {
    Type hint = stored_type(program, instr);
    if (hint.classes)
        return !type_is_scalar(hint);
    switch (instr->op) {
    case OP_CONCAT: return instr->arg_count > 1;
    case OP_TABLE: return instr->count > 0;
    case OP_RANGE:
    case OP_STORE: return true;
    case OP_PHI:
    case OP_COPY: return count_array_args(instr) > 0;
    case OP_CALL: return call_makes_array(instr);
    case OP_INDEX:
        return instr->steps[instr->step_count - 1].kind == STEP_PAREN && !instr->function &&
               instr->arg_count > 1 && !looks_like_element(instr);
    default: return false;
    }
}

static bool seems_number(unsigned wants) {
    return wants & WANT_NUMBER && !(wants & WANTS_AGAINST);
}

static bool is_carried(const Instr *def) {
    return def && def->op == OP_PHI && def->block->loop && def->block == def->block->loop->header;
}

static void weigh(Evidence *evidence, const Instr *instr) {
    switch (instr->op) {
    case OP_PHI:
    case OP_COPY:
        for (int k = 0; k < instr->arg_count; k++)
            want(evidence, instr, k,
                 (result_wants(instr) & ~(unsigned)WANT_MADE_ARRAY) |
                     (is_carried(instr) ? WANT_CARRIED : 0));
        break;
    case OP_CALL: weigh_call(evidence, instr); break;
    case OP_INDEX:
    case OP_STORE:
    case OP_DELETE: (instr->function ? weigh_call : weigh_access)(evidence, instr); break;
    case OP_RANGE:
    case OP_RANGE_AT:
        for (int k = 0; k < instr->arg_count; k++) {
            bool counts = instr->op == OP_RANGE_AT && k < 2 && result_wants(instr) & WANT_WHOLE;
            want(evidence, instr, k, WANT_SCALAR | (counts ? WANT_WHOLE | WANT_COUNTER : 0));
        }
        break;
    case OP_TRUTH:
    case OP_DECIDES: want(evidence, instr, 0, WANT_TESTED); break;
    case OP_IS_DEFINED:
        want(evidence, instr, 0, instr->args[0].variable->is_unlikely ? WANT_ABSENT : 0);
        break;
    case OP_CHOOSES: want(evidence, instr, 0, WANT_CONTAINER); break;
    case OP_END: want(evidence, instr, 0, WANT_ARRAY); break;
    case OP_COLUMN:
        want(evidence, instr, 0, WANT_ARRAY | (seems_number(result_wants(instr)) ? WANT_ROW : 0));
        break;
    default: break;
    }
}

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
            ? wants & (WANT_SINGLE | WANT_TESTED) && !(wants & WANTS_AGAINST)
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

static Type guess(const Program *program, Instr *instr, int index, Type type) {
    const Value *value = instr->results[index].value;
    bool is_in_loop = can_version(instr->block);
    if (value->variable->opaque || !type_defined(type).classes ||
        (instr->op == OP_PHI && is_in_loop))
        return type;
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
    if (is_in_loop && outruns_counter(instr, value->wants, type))
        expected = type_coarsen(type_whole(0, 0));
    if (is_in_loop && index == 0 && !type_is_simple_scalar(type) &&
        usual_result(program, instr).classes && !is_array)
        expected = type_defined(type_meet(type, usual_result(program, instr)));
    hint_from_types(instr);
    if (instr->expected)
        instr->expected[index] = expected;
    return expected.classes ? type_meet(type, expected) : type;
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

static void gather(Evidence *evidence, const Body *body, unsigned admitted) {
    evidence->admitted = admitted;
    do {
        evidence->changed = false;
        FOR_EACH (block, body->order)
            FOR_EACH_INSTR (instr, block)
                if (instr->is_live && makes_array(evidence->program, instr))
                    add_wants(evidence, instr->results[0].value, WANT_MADE_ARRAY);
        for (int k = body->order.count - 1; k >= 0; k--)
            for (const Instr *instr = body->order.items[k]->last; instr; instr = instr->previous)
                if (instr->is_live)
                    weigh(evidence, instr);
    } while (evidence->changed);
}

bool guess_types(Program *program, Spec *spec) {
    Body *body = &spec->body;
    if (body->loops.count == 0 || !has_work_to_gain(body))
        return false;
    Evidence evidence = {.program = program, .has_handles = program->makes_handles};
    /* What speaks against scalars is gathered first, since it decides what speaks for them. */
    gather(&evidence, body, WANT_MADE_ARRAY);
    gather(&evidence, body, WANTS_AGAINST);
    gather(&evidence, body, ~0U);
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
