/* What a loop does with a value is the evidence for its type: a subscript is likely a whole number,
 * and what is indexed by scalars a real array. */
#include "translator/matlab/optimise/evidence.h"

#include "darray/elementwise.h"
#include "translator/matlab/infer/rules.h"
#include "translator/matlab/optimise/places.h"
#include "translator/matlab/resolve/property.h"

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

static bool looks_like_scalar(const Value *value) {
    return type_is_scalar(value->type) ||
           (type_may_be_scalar(value->type) && !(value->wants & WANT_MADE_ARRAY));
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
        (result_wants(instr) & WANT_NUMBER || arg_type(instr, 0).seems_sparse ||
         seems_to_hold_numbers(evidence->program, instr)))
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
    if (source && builtin->rule == RULE_ISEMPTY) {
        want(evidence, instr, first, WANT_ASKED);
        if (reads_a_place(source))
            return;
    }
    if (!builtin || call_arg_count(instr) == 0) {
        for (int k = first; k < instr->arg_count && instr->function->file; k++)
            want(evidence, instr, k, result_wants(instr) & WANT_NUMBER ? WANT_OPERAND : 0);
        return;
    }
    weigh_scalar_form(evidence, instr, builtin);
    const DirectForm *direct = named_direct_form(instr);
    for (int k = 0; direct && k < instr->arg_count; k++)
        want(evidence, instr, k,
             k == 0 && direct->has_vector ? WANT_ARRAY | WANT_ELEMENTS
                                          : result_wants(instr) & (WANT_NUMBER | WANT_NEAR_ARRAY));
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

bool is_carried(const Instr *def) {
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

void gather_evidence(const Program *program, const Body *body) {
    Evidence evidence = {.program = program, .has_handles = program->makes_handles};
    /* What speaks against scalars is gathered first, since it decides what speaks for them. */
    gather(&evidence, body, WANT_MADE_ARRAY);
    gather(&evidence, body, WANTS_AGAINST);
    gather(&evidence, body, ~0U);
}
