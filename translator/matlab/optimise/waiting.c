/* An instruction may wait past others that have no effect. It may pass one that fails; of two
 * faults in a statement, either can be reported. */
#include "translator/matlab/optimise/waiting.h"

#include <string.h>

static bool may_run_code(const Program *program, const Instr *instr) {
    if (instr->op == OP_CALL)
        return may_dispatch(instr);
    return instr->op == OP_INDEX &&
           (instr->function || (program->makes_handles && instr->steps[0].kind == STEP_PAREN &&
                                arg_type(instr, 0).classes & CLASS_BIT(DA_HANDLE)));
}

static bool has_no_effect(const Program *program, const Instr *instr) {
    for (int k = 0; k < instr->result_count; k++)
        if (!value_is_temporary(instr->results[k].value))
            return false;
    if (instr->spec || instr->op == OP_DRAIN || instr->op == OP_SAVE || instr->op == OP_ECHO)
        return false;
    if (instr->is_typed || op_has(instr->op, TRAIT_PURE) || instr->op == OP_RANGE ||
        instr->op == OP_CONCAT)
        return true;
    if (instr->op == OP_INDEX)
        return !may_run_code(program, instr);
    const Builtin *builtin = instr->op == OP_CALL ? named_builtin(instr) : NULL;
    return builtin && builtin->flags == 0 && builtin->rule >= RULE_UNARY;
}

/* It draws a random number or reads a global, so a call must keep its place before it. */
static bool feels_calls(const Instr *instr) {
    for (int k = 0; k < instr->arg_count; k++)
        if (instr->args[k].variable->opaque)
            return true;
    return instr->function && strncmp(instr->function->name, "rand", strlen("rand")) == 0;
}

bool can_wait(const Program *program, const Instr *instr, const Instr *last,
              Membership *is_member) {
    if (instr->block != last->block)
        return false;
    bool may_call = may_run_code(program, instr);
    for (const Instr *next = instr->next; next != last; next = next->next)
        if (!is_member(next, last) &&
            (!has_no_effect(program, next) || (may_call && feels_calls(next))))
            return false;
    return true;
}

/* What a member reads must not be handed over, as at a last use, while it waits. */
static void keep_operands(const Instr *member, const Instr *last, Membership *is_member) {
    for (Instr *next = member->next; next != last; next = next->next)
        for (int k = 0; k < next->arg_count && !is_member(next, last); k++)
            for (int read = 0; read < member->arg_count; read++)
                if (next->args[k].variable == member->args[read].variable)
                    next->args[k].is_last_use = false;
}

InstrList gather_members(Body *body, Instr *last, int count, Membership *is_member) {
    InstrList members = {0};
    Instr *first = last;
    while (count > 0)
        count -= is_member(first = first->previous, last);
    for (; first != last; first = first->next) {
        if (is_member(first, last)) {
            PUSH(&body->arena, members, first);
            keep_operands(first, last, is_member);
        }
    }
    return members;
}
