/* Finds the matrices whose rows a loop adds or removes, and otherwise only reads and writes by rows
 * or elements; see compiled/rows.h in the runtime. */
#include "translator/matlab/infer/rules.h"
#include "translator/matlab/optimise/optimise.h"

enum { MAX_DEPTH = 8 };

static bool is_boxed_matrix(const Value *value) {
    return !value->type.is_small && !type_is_c_scalar(value->type);
}

static bool has_two_subscripts(const Instr *instr) {
    bool is_access = instr->op == OP_STORE || instr->op == OP_DELETE ||
                     (instr->op == OP_INDEX && !instr->function && instr->nargout == 1);
    return is_access && instr->step_count == 1 && instr->steps[0].kind == STEP_PAREN &&
           instr->steps[0].count == 2;
}

static bool may_be_row(Type type) {
    return type.cols != 1 && (type.classes & ~(unsigned)CLASSES_LIST) == type.classes &&
           type.classes & CLASS_BIT(DA_DOUBLE);
}

static bool is_row_access(const Instr *instr) {
    return has_two_subscripts(instr) && is_double_scalar(arg_type(instr, 1)) &&
           is_colon(arg_type(instr, 2)) &&
           (instr->op != OP_STORE || may_be_row(arg_type(instr, 3)));
}

static bool is_double_element(const Instr *instr) {
    return has_two_subscripts(instr) && instr->is_typed && !instr->small &&
           instr->form == FORM_REAL && instr->op != OP_DELETE &&
           is_real_double(instr->op == OP_STORE ? typed_result(instr) : arg_type(instr, 0));
}

static bool stacks_rows(const Instr *instr) {
    return instr->op == OP_CONCAT && instr->index == 0 && instr->arg_count == 2 &&
           !instr->is_typed && instr->args[0].variable == instr->results[0].variable &&
           may_be_row(arg_type(instr, 1));
}

static bool measures(const Instr *instr) {
    const Builtin *builtin = instr->op == OP_CALL ? called_builtin(instr) : NULL;
    return instr->is_typed && !instr->small &&
           (instr->op == OP_END ||
            (builtin && (builtin->rule == RULE_SIZE || builtin->rule == RULE_NUMEL ||
                         builtin->rule == RULE_ISEMPTY)));
}

static bool knows_of_waiting(const Instr *instr) {
    return is_row_access(instr) || is_double_element(instr) || stacks_rows(instr) ||
           measures(instr);
}

static bool only_passes(const Instr *instr) {
    return instr->op == OP_PHI || instr->op == OP_NARROW || instr->op == OP_GUARD ||
           instr->op == OP_REQUIRE;
}

static bool suits(const Instr *instr, const Variable *matrix) {
    for (int k = 0; k < instr->arg_count; k++)
        if (instr->args[k].variable == matrix && instr->op != OP_PHI &&
            !(is_boxed_matrix(instr->args[k].value) &&
              (only_passes(instr) || (k == 0 && knows_of_waiting(instr)))))
            return false;
    for (int k = 0; k < instr->result_count; k++) {
        const Value *value = instr->results[k].value;
        bool updates = only_passes(instr) ||
                       (instr->op != OP_INDEX && instr->op != OP_CALL && knows_of_waiting(instr));
        if (value->variable == matrix &&
            !(updates && is_boxed_matrix(value) && value->type.rows == DIM_UNKNOWN))
            return false;
    }
    return true;
}

static bool starts_empty(const Value *value) {
    for (int depth = 0; depth < MAX_DEPTH && value->def; depth++) {
        if (value->def->op != OP_PHI && value->def->op != OP_STORE && value->def->op != OP_NARROW)
            break;
        value = value->def->args[0].value;
    }
    return value->type.classes == CLASSES_UNDEFINED || value->type.rows == 0;
}

static bool changes_rows(const Instr *instr) {
    if (instr->op == OP_CONCAT || instr->op == OP_DELETE)
        return stacks_rows(instr) || is_row_access(instr);
    return instr->op == OP_STORE && knows_of_waiting(instr) &&
           (is_past_end(instr->args[1].value) || starts_empty(instr->args[0].value));
}

static void try_to_defer(Body *body, BlockList blocks, Variable *matrix) {
    FOR_EACH (block, blocks)
        FOR_EACH_INSTR (instr, block)
            if (!suits(instr, matrix))
                return;
    Variable *waiting = ir_hidden(body, "rows");
    PUSH(&body->arena, blocks.items[0]->loop->deferrals, ((Deferral){matrix, waiting}));
    FOR_EACH (block, blocks) {
        FOR_EACH_INSTR (instr, block) {
            if (!knows_of_waiting(instr) || instr->args[0].variable != matrix)
                continue;
            instr->waiting_rows = waiting;
            if (is_double_element(instr))
                instr->form = FORM_WAITING;
            if (instr->small == SMALL_READ) { /* it would fail where the row waits */
                instr->small = SMALL_NONE;
                instr->is_typed = false;
            }
        }
    }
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
                if (!instr->waiting_rows && changes_rows(instr) && !instr->args[0].variable->opaque)
                    try_to_defer(body, blocks, instr->args[0].variable);
    }
}
