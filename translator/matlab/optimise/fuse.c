/* Finds the formulas of a function: trees of element-wise operators within one statement.
 *
 * No type has to be known, since the runtime tests the operands and may decline. Types only say
 * where that would be in vain. A member waits for the tree's last instruction, so it may not pass
 * one that has an effect. It may pass one that fails; of two faults in a statement, either can be
 * reported. */
#include "translator/matlab/optimise/fuse.h"

#include <string.h>

#include "translator/matlab/infer/rules.h"

enum { USABLE_CLASSES = CLASS_BIT(DA_DOUBLE) | CLASS_BIT(DA_LOGICAL) | CLASS_BIT(DA_CHAR) };
enum { MOST_SUBSCRIPTS = 3, MOST_OPERATORS = 64 };

typedef struct Grower {
    const Program *program;
    Body *body;
    Fusion *fusion;
    int operators, operands, numbers, slices;
} Grower;

const Instr *fused_source(const Instr *instr, int index) {
    const Instr *source = instr->args[index].value->def;
    return source && source->fusion == instr->fusion ? source : NULL;
}

bool is_fused_number(const Instr *instr, int index) {
    return type_is_simple_scalar(arg_type(instr, index));
}

static bool is_usable(const Instr *instr, int index) {
    const Instr *source = instr->args[index].value->def;
    return arg_type(instr, index).classes & USABLE_CLASSES &&
           !(source && source->op == OP_IMAGINARY);
}

static bool is_test(const Instr *instr) {
    const Builtin *builtin = named_builtin(instr);
    if (builtin->rule == RULE_UNARY)
        return unary_ops[builtin->variant].kind == UNARY_TEST;
    return binary_ops[builtin->variant].kind >= BINARY_COMPARE;
}

static bool may_be_scalar(Type type) {
    return (type.rows == 1 || type.rows == DIM_UNKNOWN) &&
           (type.cols == 1 || type.cols == DIM_UNKNOWN);
}

/* A field or an argument of unknown class, times an array, is more often a scalar than a matrix. */
static bool may_scale(const Instr *instr, int index) {
    Type type = arg_type(instr, index);
    return type_is_scalar(type) || (may_be_scalar(type) && type_class(type) == DA_CLASS_COUNT);
}

bool is_outer_product(const Instr *instr) {
    Type left = arg_type(instr, 0), right = arg_type(instr, 1);
    return named_builtin(instr)->variant == DA_TIMES && left.cols == 1 && right.rows == 1 &&
           !left.maybe_nd && !right.maybe_nd && !type_is_scalar(left) && !type_is_scalar(right);
}

static bool works_on_elements(const Instr *instr, const Builtin *builtin) {
    if (builtin->rule == RULE_UNARY)
        return instr->arg_count == 1;
    if (instr->arg_count != 2 || (builtin->rule != RULE_BINARY && builtin->rule != RULE_MATRIX))
        return false;
    DaBinaryOp op = (DaBinaryOp)builtin->variant;
    if (builtin->rule == RULE_MATRIX)
        return op == DA_TIMES
                   ? may_scale(instr, 0) || may_scale(instr, 1) || is_outer_product(instr)
               : op == DA_RDIVIDE ? may_scale(instr, 1)
                                  : op == DA_POWER && may_scale(instr, 0) && may_scale(instr, 1);
    /* Of two logicals these give a logical, which the runtime can rule out only for an array. */
    bool are_masks = only_classes(arg_type(instr, 0), CLASS_BIT(DA_LOGICAL)) ||
                     only_classes(arg_type(instr, 1), CLASS_BIT(DA_LOGICAL));
    return binary_ops[op].kind != BINARY_BITS && !((op == DA_MIN || op == DA_MAX) && are_masks);
}

/* An object among the operands makes the runtime decline, so a method need not be feared. */
static bool is_operator(const Instr *instr) {
    const Builtin *builtin = instr->op == OP_CALL ? named_builtin(instr) : NULL;
    if (!builtin || instr->is_typed || instr->nargout != 1 || instr->fusion ||
        instr->results[0].value->is_folded || !works_on_elements(instr, builtin))
        return false;
    for (int k = 0; k < instr->arg_count; k++) {
        const Value *value = instr->args[k].value;
        bool is_lazy_transpose =
            value->is_folded && value->def->op == OP_CALL && !value->def->is_typed;
        if (!is_usable(instr, k) || value->type.classes & CLASSES_LIST || is_lazy_transpose)
            return false;
    }
    return !type_is_scalar(instr->results[0].value->type);
}

/* Parentheses with a colon or a range in them, which is hardly a call. */
static bool takes_block(const Instr *instr) {
    if (instr->is_typed || instr->function || instr->step_count != 1 ||
        instr->steps[0].kind != STEP_PAREN || instr->steps[0].count > MOST_SUBSCRIPTS)
        return false;
    bool has_span = false;
    for (int k = 1; k <= instr->steps[0].count; k++) {
        const Instr *source = instr->args[k].value->def;
        Type type = arg_type(instr, k);
        has_span |= is_colon(type) || (source && source->op == OP_RANGE) ||
                    (is_real_double(type) && type.rows == 1 && !type_is_scalar(type));
    }
    return has_span;
}

static bool is_slice(const Instr *instr) {
    return instr->op == OP_INDEX && instr->nargout == 1 && !instr->fusion && takes_block(instr) &&
           is_usable(instr, 0);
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
        return !instr->function && !(program->makes_handles && instr->steps[0].kind == STEP_PAREN &&
                                     arg_type(instr, 0).classes & CLASS_BIT(DA_HANDLE));
    const Builtin *builtin = instr->op == OP_CALL ? named_builtin(instr) : NULL;
    return builtin && builtin->flags == 0 && builtin->rule >= RULE_UNARY;
}

static bool can_wait(const Grower *grower, const Instr *instr) {
    const Instr *last = grower->fusion->last;
    if (instr->block != last->block)
        return false;
    for (const Instr *next = instr->next; next != last; next = next->next)
        if (next->fusion != grower->fusion && !has_no_effect(grower->program, next))
            return false;
    return true;
}

static Instr *sole_source(const Instr *instr, int index) {
    const Value *value = instr->args[index].value;
    return value_is_temporary(value) && value->use_count == 1 && !value->is_folded ? value->def
                                                                                   : NULL;
}

/* The counts already have the operator's own arguments, as if none were a member. The right one
 * goes first, since it is the later, and the left must wait past it. */
static void grow(Grower *grower, Instr *operator) {
    operator->fusion = grower->fusion;
    grower->operators++;
    for (int k = 0; k < operator->arg_count; k++)
        *(is_fused_number(operator, k) ? &grower->numbers : &grower->operands) += 1;
    for (int k = operator->arg_count - 1; k >= 0; k--) {
        Instr *source = sole_source(operator, k);
        if (!source || is_fused_number(operator, k) || !can_wait(grower, source))
            continue;
        if (is_slice(source)) {
            source->fusion = grower->fusion;
            grower->slices++;
        } else if (is_operator(source) && grower->operands < MM_MOST_OPERANDS &&
                   grower->numbers + 2 <= MM_MOST_NUMBERS && grower->operators < MOST_OPERATORS) {
            grower->operands--;
            grow(grower, source);
        }
    }
}

static bool find_closing(const Instr *instr, const Instr *top, MMClosing *closing) {
    static const char *const names[] = {[MM_SUM] = "sum",
                                        [MM_LARGEST] = "max",
                                        [MM_SMALLEST] = "min",
                                        [MM_ANY] = "any",
                                        [MM_ALL] = "all"};
    for (*closing = MM_SUM; *closing <= MM_ALL; ++*closing)
        if (strcmp(instr->function->name, names[*closing]) == 0)
            return *closing == MM_SUM || is_test(top) == (*closing >= MM_ANY);
    return false;
}

/* The fusion that would end with this instruction, with no members yet. `top` is NULL for none. */
static Fusion fusion_ending_at(Instr *instr) {
    Fusion fusion = {.last = instr};
    if (is_operator(instr)) {
        fusion.top = instr;
        return fusion;
    }
    bool stores = instr->op == OP_STORE && takes_block(instr);
    bool reduces = instr->op == OP_CALL && instr->arg_count == 1 && instr->nargout == 1 &&
                   named_builtin(instr);
    Instr *top = stores || reduces ? sole_source(instr, instr->arg_count - 1) : NULL;
    if (top && is_operator(top) && (stores || find_closing(instr, top, &fusion.closing)))
        fusion.top = top;
    fusion.end = stores ? FUSION_STORE : FUSION_REDUCTION;
    return fusion;
}

/* What a waiting member reads must not be handed over, as at a last use, before the kernel runs. */
static void keep_operands(const Fusion *fusion, const Instr *member) {
    for (Instr *next = member->next; next != fusion->last; next = next->next)
        for (int k = 0; k < next->arg_count && next->fusion != fusion; k++)
            for (int read = 0; read < member->arg_count; read++)
                if (next->args[k].variable == member->args[read].variable)
                    next->args[k].is_last_use = false;
}

static void try_to_fuse(const Program *program, Body *body, Instr *instr) {
    Fusion plan = instr->fusion ? (Fusion){0} : fusion_ending_at(instr);
    Grower grower = {.program = program, .body = body, .fusion = &plan};
    if (!plan.top || (plan.top != instr && !can_wait(&grower, plan.top)))
        return;
    Fusion *fusion = grower.fusion = NEW(&body->arena, Fusion);
    *fusion = plan;
    grow(&grower, fusion->top);
    bool gains = grower.operators + grower.slices + (fusion->top != instr) > 1;
    instr->fusion = fusion->top->fusion = gains ? fusion : NULL;
    Instr *first = instr;
    for (int left = grower.operators + grower.slices - (fusion->top == instr); gains && left > 0;)
        left -= (first = first->previous)->fusion == fusion;
    for (; first != instr; first = first->next) {
        if (first->fusion == fusion) {
            PUSH(&body->arena, fusion->members, first);
            keep_operands(fusion, first);
        }
    }
}

/* A kernel costs the C compiler time, so code that runs only once gets none. */
void fuse_formulas(const Program *program, Spec *spec) {
    const Function *function = spec->function;
    bool may_repeat = function != program->main && !function->file->is_library;
    FOR_EACH (block, spec->body.order)
        for (Instr *instr = block->last; instr && (block->loop || may_repeat);
             instr = instr->previous)
            try_to_fuse(program, &spec->body, instr);
}
