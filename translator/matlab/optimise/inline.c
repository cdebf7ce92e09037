/* Which reads and stores of places are tried inline, and which results are merely borrowed.
 *
 * A result is borrowed if all that happens up to its last use is typed code and other plain reads,
 * so that nothing can release it. Where a guard fails on the way, it gets its reference after all.
 */
#include "translator/matlab/infer/rules.h"
#include "translator/matlab/optimise/places.h"
#include "translator/matlab/resolve/property.h"

enum { MOST_SUBSCRIPTS = 3 };

/* Each step selects one place by a name or by scalars, and only a field follows parentheses. */
static bool has_simple_steps(const Instr *instr) {
    for (int k = 0, arg = 1; k < instr->step_count; k++) {
        const Step *step = &instr->steps[k];
        if (step->kind == STEP_FIELD ? !step->field
                                     : step->count == 0 || step->count > MOST_SUBSCRIPTS)
            return false;
        if (step->kind == STEP_PAREN && k + 1 < instr->step_count && step[1].kind != STEP_FIELD)
            return false;
        for (int end = arg + step->count; arg < end; arg++)
            if (!is_scalar_subscript(arg_type(instr, arg)) ||
                !type_is_simple_scalar(arg_type(instr, arg)))
                return false;
    }
    return true;
}

static bool has_simple_value(const Program *program, const Instr *store) {
    const Step *last = &store->steps[store->step_count - 1];
    int index = store->arg_count - 1;
    if (type_is_simple_scalar(arg_type(store, index)))
        return true;
    return last->kind != STEP_PAREN && !(arg_type(store, index).classes & CLASSES_LIST) &&
           store->args[index].variable != store->args[0].variable &&
           !(last->field && name_traits(program, last->field) & NAME_IS_CHECKED);
}

static bool can_be_inline(const Program *program, const Instr *instr) {
    if (instr->is_typed || instr->fusion || instr->strips ||
        (instr->op != OP_INDEX && instr->op != OP_STORE && instr->op != OP_TARGET_END) ||
        !has_simple_steps(instr) || type_is_simple_scalar(arg_type(instr, 0)))
        return false;
    if (instr->op == OP_TARGET_END)
        return instr->step_count == 0 || instr->steps[instr->step_count - 1].kind != STEP_PAREN;
    return instr->op == OP_STORE ? has_simple_value(program, instr) : reads_a_place(instr);
}

static bool is_quiet_read(const Program *program, const Instr *instr) {
    if (!instr->is_inline || instr->op != OP_INDEX)
        return false;
    const char *field = instr->steps[instr->step_count - 1].field;
    if (instr->steps[0].kind == STEP_PAREN && program->makes_handles &&
        arg_type(instr, 0).classes & CLASS_BIT(DA_HANDLE))
        return false;
    return !(name_traits(program, field ? field : "") & NAME_RUNS_CODE);
}

/* It neither runs other code nor takes an operand over, and writes only its results. */
static bool only_looks(const Program *program, const Instr *instr) {
    if (!instr->is_typed)
        return is_quiet_read(program, instr);
    switch (instr->op) {
    case OP_NUMBER:
    case OP_TEXT:
    case OP_CALL:
    case OP_INDEX:
    case OP_END:
    case OP_COPY:
    case OP_NARROW:
    case OP_REQUIRE:
    case OP_PHI:
    case OP_JUMP:
    case OP_GUARD:
    case OP_GUARD_REAL: return true;
    default: return false;
    }
}

static bool ends_loan(const Instr *instr, const Variable *variable) {
    if (instr->op == OP_NARROW && instr->args[0].variable == variable)
        return type_is_simple_scalar(instr->results[0].value->type);
    for (int k = 0; k < instr->arg_count && instr->op != OP_PHI; k++)
        if (instr->args[k].variable == variable && instr->args[k].is_last_use)
            return true;
    return false;
}

/* What runs next while guesses hold, or NULL if other paths join there. */
static Instr *next_on_path(const Instr *instr) {
    if (instr->next)
        return instr->next;
    const Block *block = instr->block->successors[0];
    return block->predecessors.count == 1 ? block->first : NULL;
}

static const Instr *last_borrower(const Program *program, const Instr *read) {
    for (const Instr *instr = next_on_path(read); instr && only_looks(program, instr);
         instr = next_on_path(instr)) {
        if (ends_loan(instr, read->results[0].variable))
            return instr;
        if (instr->result_count > 0 && !value_is_temporary(instr->results[0].value))
            break;
    }
    return NULL;
}

static void try_to_borrow(const Program *program, Body *body, Instr *read) {
    Value *value = read->results[0].value;
    const Instr *last = value_is_temporary(value) ? last_borrower(program, read) : NULL;
    read->is_borrowed = last != NULL;
    for (Instr *instr = read; last && instr != last; instr = next_on_path(instr))
        if (!instr->next && instr->block->successor_count > 1)
            PUSH(&body->arena, instr->loans, value);
}

static bool uses(const Instr *instr, const Value *value) {
    for (int k = 0; k < instr->arg_count; k++)
        if (instr->args[k].value == value)
            return true;
    return false;
}

static bool statement_uses(const Block *block, const Value *value) {
    FOR_EACH_INSTR (instr, block)
        if (instr->op == OP_DRAIN || uses(instr, value))
            return instr->op != OP_DRAIN;
    for (int k = 0; k < block->successor_count; k++)
        if (block->successors[k]->order > block->order &&
            statement_uses(block->successors[k], value))
            return true;
    return false;
}

/* The typed copy reads a hoisted or pinned array where it lies, so the temporary that stood for it
 * is needed only if a guard fails. */
static bool lend_to_general_copy(Body *body, Instr *copy) {
    Value *value = copy->results[0].value;
    const Instr *end = copy, *last_guard = NULL;
    for (; end->op != OP_DRAIN; end = next_on_path(end)) {
        bool is_guard = end->op == OP_GUARD || end->op == OP_GUARD_REAL;
        if (uses(end, value) ||
            (!end->next && ((!is_guard && end->op != OP_JUMP) || !next_on_path(end))))
            return false;
        if (is_guard && statement_uses(end->block->successors[1], value))
            last_guard = end;
    }
    for (Instr *instr = copy; last_guard; instr = next_on_path(instr)) {
        if (!instr->next && instr->block->successor_count > 1)
            PUSH(&body->arena, instr->loans, value);
        if (instr == last_guard)
            break;
    }
    return copy->is_borrowed = copy->is_idle = true;
}

static bool copies_holder(const Instr *instr) {
    return instr->op == OP_COPY && instr->args[0].variable->kind == VARIABLE_HIDDEN &&
           value_is_temporary(instr->results[0].value) && !type_is_c_scalar(arg_type(instr, 0)) &&
           !instr->args[0].value->type.is_small && !instr->results[0].value->type.is_small;
}

static void choose_loan(const Program *program, Body *body, Instr *instr) {
    bool is_read = copies_holder(instr)
                       ? !lend_to_general_copy(body, instr) && instr->args[0].variable->is_pinned
                       : reads_a_place(instr) && (instr->is_inline || instr->is_typed);
    if (is_read)
        try_to_borrow(program, body, instr);
}

void choose_inline_places(const Program *program, Spec *spec) {
    Body *body = &spec->body;
    FOR_EACH (block, body->order)
        FOR_EACH_INSTR (instr, block)
            instr->is_inline =
                (block->loop ? runs_often(block) : spec->is_hot) && can_be_inline(program, instr);
    FOR_EACH (block, body->order)
        FOR_EACH_INSTR (instr, block)
            if (runs_often(block))
                choose_loan(program, body, instr);
}
