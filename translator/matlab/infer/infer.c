/* The fixed point. Blocks are swept in reverse postorder until no type grows, so code without loops
 * takes one sweep. A type only ever grows, and those that go round a loop are widened. A block is
 * followed only as far as its instructions can return. */
#include "translator/matlab/infer/rules.h"
#include "translator/matlab/infer/small.h"

typedef struct Inference {
    Program *program;
    Spec *spec;
    Guesser *guesser;
    bool changed;
} Inference;

bool can_version(const Block *block) {
    return block->loop && !block->loop->has_try && !block->loop->is_fallback;
}

static void grow(Inference *inference, Value *value, Type type, bool widens) {
    if (value->variable->opaque)
        return;
    type = widens ? type_widen(value->type, type) : type_join(value->type, type);
    inference->changed |= !type_equal(type, value->type);
    value->type = type;
}

static Type maybe_undefined(Type type) {
    return type_join(type, type_undefined());
}

static Type call_rule(Inference *inference, Instr *instr, int index) {
    if (instr->spec)
        return index < instr->spec->result_count ? instr->spec->results[index] : type_undefined();
    const Builtin *builtin = called_builtin(instr);
    if (builtin && inference->program->options->optimise)
        return builtin_rule(instr, builtin, index);
    return instr->nargout == 0 ? maybe_undefined(type_any()) : type_any();
}

static Type text_rule(Instr *instr) {
    if (instr->index == DA_STRING)
        return type_scalar(DA_STRING);
    instr->is_typed = instr->count == 1;
    if (instr->is_typed)
        return type_number(DA_CHAR, (unsigned char)instr->text[0]);
    return type_matrix(DA_CHAR, instr->count > 0, instr->count > 0 ? DIM_UNKNOWN : 0);
}

static Type input_rule(const Inference *inference, Instr *instr) {
    const Spec *spec = inference->spec;
    instr->is_typed = true;
    if (spec->is_general)
        return maybe_undefined(type_any());
    return instr->op == OP_PARAMETER ? spec->parameters[instr->index]
                                     : spec->function->capture_types[instr->index];
}

static Type without_list(Type type) {
    if (type.classes & CLASSES_LIST)
        type = type_join(type_any(), type);
    type.classes &= ~(unsigned)CLASSES_LIST;
    return type;
}

/* Rules that depend on no optimisation. */
static Type plain_rule(Inference *inference, Instr *instr) {
    Type type;
    switch (instr->op) {
    case OP_NUMBER:
        type = type_number((DaClass)instr->index, instr->number);
        instr->is_typed = true;
        return type;
    case OP_IMAGINARY: instr->is_typed = true; return type_complex_scalar();
    case OP_TEXT: return text_rule(instr);
    case OP_TABLE: return type_matrix(DA_DOUBLE, instr->index, instr->count);
    case OP_PARAMETER:
    case OP_CAPTURE: return input_rule(inference, instr);
    case OP_CAPTURED: instr->is_typed = true; return instr->function->capture_types[instr->index];
    case OP_VARARGIN:
        return inference->spec->is_general
                   ? type_array(CLASS_BIT(DA_CELL))
                   : type_matrix(DA_CELL, instr->arg_count > 0, instr->arg_count);
    case OP_COPY: instr->is_typed = true; return arg_type(instr, 0);
    case OP_CLEAR: instr->is_typed = true; return type_undefined();
    case OP_NARROW:
        instr->is_typed = true;
        return type_meet(instr->args[0].value->type, instr->expected[0]);
    case OP_ANS: return without_list(type_join(arg_type(instr, 0), instr->args[1].value->type));
    case OP_RESTORE:
        instr->is_typed = true;
        return instr->try && !instr->index ? instr->results[0].value->type
                                           : maybe_undefined(type_any());
    case OP_PEEK:
    case OP_PIN: instr->is_typed = true; return maybe_undefined(type_any());
    case OP_LIST: return type_join(type_any(), type_array(CLASSES_LIST));
    case OP_LIST_ITEM: return without_list(arg_type(instr, 0));
    case OP_HANDLE:
        type = type_scalar(DA_HANDLE);
        type.function = instr->function;
        return type;
    default: return type_any();
    }
}

static Type array_rule(Inference *inference, Instr *instr) {
    switch (instr->op) {
    case OP_STORE:
    case OP_STORE_LIST: return store_rule(instr);
    case OP_DELETE: return delete_rule(instr);
    case OP_CONCAT:
    case OP_CELL_ROW: return concat_rule(instr);
    case OP_RANGE: return range_rule(instr);
    case OP_RANGE_AT: return range_at_rule(instr);
    case OP_COLUMN: return column_rule(instr);
    default: return plain_rule(inference, instr);
    }
}

static Type result_type(Inference *inference, Instr *instr, int index) {
    bool optimises = inference->program->options->optimise;
    if (op_has(instr->op, TRAIT_CONTROL))
        return control_rule(instr);
    if (instr->nargout == NARGOUT_DYNAMIC)
        return type_join(type_any(), type_array(CLASSES_LIST));
    const Ref *forwarded = optimises ? forwarded_value(instr) : NULL;
    if (forwarded)
        return type_defined(forwarded->value->type);
    if (instr->op == OP_CALL || (instr->op == OP_INDEX && instr->function))
        return call_rule(inference, instr, index);
    if (instr->op == OP_INDEX)
        return index_rule(instr);
    if (optimises || instr->op == OP_STORE_LIST)
        return array_rule(inference, instr);
    return plain_rule(inference, instr);
}

Type typed_result(const Instr *instr) {
    Instr copy = *instr; /* the rules write their findings into it */
    copy.is_typed = false;
    if (instr->op == OP_STORE)
        return store_rule(&copy);
    if (instr->op == OP_RANGE_AT)
        return range_at_rule(&copy);
    return builtin_rule(&copy, called_builtin(instr), 0);
}

/* At -O0 nothing is known of the user's variables but whether they are assigned. */
static Type forget(Type type) {
    Type forgotten = type_any();
    forgotten.classes |= type.classes;
    return type_defined(type).classes ? forgotten : type;
}

static void choose_callee(Inference *inference, Instr *instr) {
    bool optimises = inference->program->options->optimise;
    if (instr->op == OP_INDEX) {
        Type base = arg_type(instr, 0);
        bool is_call = instr->step_count == 1 && instr->steps[0].kind == STEP_PAREN &&
                       base.classes == CLASS_BIT(DA_HANDLE) && optimises;
        instr->function = is_call ? base.function : NULL;
    }
    instr->spec =
        instr->function ? specialise_call(inference->program, inference->spec, instr) : NULL;
    instr->mapped = specialise_mapping(inference->program, inference->spec, instr);
    if (inference->guesser && can_version(instr->block))
        instr->is_real = instr->wants_real = instr->nargout == 1 && has_real_domain(instr);
}

/* Returns false if control cannot get past the instruction. */
static bool visit(Inference *inference, Instr *instr) {
    instr->is_typed = instr->may_fail = false;
    instr->form = FORM_REAL;
    switch (instr->op) {
    case OP_CALL:
    case OP_INDEX:
        choose_callee(inference, instr);
        if (instr->spec && !instr->spec->returns)
            return false;
        break;
    case OP_REQUIRE: instr->is_typed = instr->may_fail = true; return arg_type(instr, 0).classes;
    case OP_HANDLE: specialise_captures(inference->program, instr); break;
    case OP_SAVE:
        if (instr->restore)
            grow(inference, instr->restore->results[0].value, instr->args[0].value->type, true);
        instr->is_typed = true;
        break;
    case OP_COMMENT:
    case OP_DRAIN: instr->is_typed = true; break;
    default: break;
    }
    for (int k = 0; k < instr->result_count; k++) {
        Value *value = instr->results[k].value;
        Type type = result_type(inference, instr, k);
        if (inference->program->options->optimise)
            type = refine_shape(instr, type);
        if (inference->program->uses_sparse)
            type = allow_for_sparse(instr, type);
        type.seems_complex = seems_complex(instr, type);
        if (inference->guesser)
            type = inference->guesser(inference->program, instr, k, type);
        if (!inference->program->options->optimise && value->variable->kind == VARIABLE_NAMED)
            type = forget(type);
        grow(inference, value, type, false);
        if (!value->type.classes)
            return false;
    }
    return true;
}

static bool edge_is_taken(const Block *from, const Block *to) {
    return (from->takes[0] && from->successors[0] == to) ||
           (from->takes[1] && from->successors[1] == to);
}

/* A bound that is far above the last, as a remainder's is, is likely to be final. */
static bool takes_leap(Value *value, Type next) {
    enum { LEAP = 64 };
    if (value->has_leapt || !value->type.is_whole || !next.is_whole ||
        next.high < value->type.high + LEAP || next.high >= WHOLE_MODEST)
        return false;
    return value->has_leapt = true;
}

static void visit_phi(Inference *inference, Instr *phi) {
    Type forward = {0}, backward = {0};
    FOR_EACH (source, phi->block->predecessors) {
        Type *side = source->order < phi->block->order ? &forward : &backward;
        if (edge_is_taken(source, phi->block))
            *side = type_join(*side, phi->args[source_index].value->type);
    }
    if (inference->guesser)
        forward = inference->guesser(inference->program, phi, 0, forward);
    phi->is_typed = true;
    grow(inference, phi->results[0].value, forward, false);
    grow(inference, phi->results[0].value, backward, !takes_leap(phi->results[0].value, backward));
}

static void take(Inference *inference, Block *block, int successor) {
    inference->changed |= !block->takes[successor];
    block->takes[successor] = true;
    block->successors[successor]->is_reached = true;
}

static void visit_terminator(Inference *inference, Instr *instr) {
    bool first = instr->block->successor_count > 0;
    bool second = instr->block->successor_count > 1;
    instr->is_typed = instr->op != OP_TRY;
    if (instr->op == OP_BRANCH) {
        first = arg_type(instr, 0).high > 0;
        second = arg_type(instr, 0).low < 1;
    } else if (instr->op == OP_GUARD_REAL) {
        second = may_leave_reals(instr);
    } else if (instr->op == OP_GUARD) {
        second = false;
        for (int k = 0; k < instr->arg_count; k++) {
            Type type = instr->args[k].value->type;
            first &= type_meet(type, instr->expected[k]).classes != 0;
            second |= !type_within(type, instr->expected[k]);
        }
    }
    if (first)
        take(inference, instr->block, 0);
    if (second)
        take(inference, instr->block, 1);
}

static void visit_block(Inference *inference, Block *block) {
    FOR_EACH_INSTR (instr, block) {
        instr->is_live = true;
        if (instr->op == OP_PHI)
            visit_phi(inference, instr);
        else if (instr == block->last)
            visit_terminator(inference, instr);
        else if (!visit(inference, instr))
            return;
    }
}

/* Returns true if one sweep may not be enough. */
static bool reset(Body *body) {
    bool has_cycles = body->tries.count > 0;
    FOR_EACH (block, body->order) {
        block->is_reached = block_index == 0;
        block->takes[0] = block->takes[1] = false;
        FOR_EACH (source, block->predecessors)
            has_cycles |= source->order >= block->order;
        FOR_EACH_INSTR (instr, block) {
            instr->is_live = false;
            for (int k = 0; k < instr->result_count; k++) {
                instr->results[k].value->has_leapt = false;
                if (!instr->results[k].variable->opaque)
                    instr->results[k].value->type = (Type){0};
            }
        }
    }
    return has_cycles;
}

void infer(Program *program, Spec *spec, Guesser *guesser) {
    Inference inference = {program, spec, guesser, false};
    bool has_cycles = reset(&spec->body);
    do {
        inference.changed = false;
        FOR_EACH (block, spec->body.order)
            if (block->is_reached)
                visit_block(&inference, block);
    } while (inference.changed && has_cycles);
}
