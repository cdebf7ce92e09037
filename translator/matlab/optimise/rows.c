/* Finds the matrices that a loop does nothing with but add rows; see compiled/rows.h in the runtime.
 */
#include "translator/matlab/infer/rules.h"
#include "translator/matlab/optimise/optimise.h"

enum { MAX_DEPTH = 8 };

static bool is_boxed_matrix(const Value *value) {
    return !value->type.is_small && !type_is_scalar(value->type);
}

/* x = [x; rows] or x(k, :) = row */
static bool adds_rows(const Instr *instr) {
    if ((instr->op != OP_CONCAT && instr->op != OP_STORE) || instr->arg_count < 2 ||
        instr->args[0].variable != instr->results[0].variable ||
        arg_type(instr, instr->arg_count - 1).cols == 1 ||
        !(arg_type(instr, instr->arg_count - 1).classes & CLASS_BIT(DA_DOUBLE)))
        return false;
    if (instr->op == OP_CONCAT)
        return instr->index == 0 && instr->arg_count == 2 && !instr->is_typed;
    return instr->step_count == 1 && instr->steps[0].kind == STEP_PAREN &&
           instr->steps[0].count == 2 && is_double_scalar(arg_type(instr, 1)) &&
           is_colon(arg_type(instr, 2));
}

static bool can_miss_rows(const Instr *instr) {
    switch (instr->op) {
    case OP_PHI:
    case OP_NARROW:
    case OP_GUARD:
    case OP_REQUIRE: return true;
    case OP_END: return instr->is_typed && instr->count == 2;
    default: return adds_rows(instr);
    }
}

static bool suits(const Instr *instr, const Variable *matrix) {
    for (int k = 0; k < instr->arg_count; k++) {
        bool is_added = k > 0 && instr->op != OP_PHI && instr->op != OP_GUARD;
        if (instr->args[k].variable == matrix &&
            (is_added || !can_miss_rows(instr) || !is_boxed_matrix(instr->args[k].value)))
            return false;
    }
    for (int k = 0; k < instr->result_count; k++) {
        const Value *value = instr->results[k].value;
        if (value->variable == matrix &&
            (!can_miss_rows(instr) || !is_boxed_matrix(value) || value->type.rows != DIM_UNKNOWN))
            return false;
    }
    return true;
}

/* Whether it began as zeros(m, n) or the like, and so is not meant to grow. */
static bool has_room(const Value *value) {
    for (int depth = 0; depth < MAX_DEPTH && value->def; depth++) {
        const Instr *def = value->def;
        if (def->op == OP_CALL)
            return named_builtin(def) && named_builtin(def)->rule == RULE_FILL &&
                   value->type.rows != 0;
        if (def->op != OP_PHI && def->op != OP_STORE && def->op != OP_NARROW)
            break;
        value = def->args[0].value;
    }
    return false;
}

static void try_to_defer(Body *body, BlockList blocks, Variable *matrix) {
    FOR_EACH (block, blocks)
        FOR_EACH_INSTR (instr, block)
            if (!suits(instr, matrix))
                return;
    Variable *waiting = ir_hidden(body, "rows");
    PUSH(&body->arena, blocks.items[0]->loop->deferrals, ((Deferral){matrix, waiting}));
    FOR_EACH (block, blocks)
        FOR_EACH_INSTR (instr, block)
            if ((instr->op == OP_END ? instr->index == 0 : adds_rows(instr)) &&
                instr->args[0].variable == matrix)
                instr->waiting_rows = waiting;
}

void defer_rows(Spec *spec) {
    Body *body = &spec->body;
    if (spec->function->escape != ESCAPE_NEVER)
        return;
    FOR_EACH (header, body->blocks) {
        const Loop *loop = header->loop;
        if (!loop || header != loop->header || loop->is_whole_body || loop->has_try || header->try)
            continue;
        BlockList blocks = loop_blocks(body->blocks, header_index);
        FOR_EACH (block, blocks)
            FOR_EACH_INSTR (instr, block)
                if (adds_rows(instr) && !instr->waiting_rows && !instr->args[0].variable->opaque &&
                    (instr->op == OP_CONCAT || !has_room(instr->args[0].value)))
                    try_to_defer(body, blocks, instr->args[0].variable);
    }
}
