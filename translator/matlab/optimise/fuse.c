/* Finds the formulas of a function: trees of element-wise operators within one statement.
 *
 * No type has to be known, since the runtime tests the operands and may decline. Types only say
 * where that would be in vain, and which formulas are of singles. */
#include "translator/matlab/optimise/fuse.h"

#include <string.h>

#include "translator/matlab/infer/rules.h"
#include "translator/matlab/optimise/waiting.h"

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

/* Arithmetic whose arrays are all known to be single. The rest is left to the library. */
static bool is_of_singles(const Instr *instr) {
    const Builtin *builtin = named_builtin(instr);
    for (int k = 0; k < instr->arg_count; k++) {
        Type type = arg_type(instr, k);
        if (is_fused_number(instr, k) ? !only_classes(type, CLASSES_FLOAT)
                                      : type.classes != CLASS_BIT(DA_SINGLE))
            return false;
    }
    if (builtin->rule == RULE_UNARY)
        return unary_ops[builtin->variant].kind == UNARY_KEEP || builtin->variant == DA_SQRT;
    return binary_ops[builtin->variant].kind == BINARY_ARITHMETIC ||
           (builtin->variant == DA_POWER && arg_type(instr, 1).is_whole);
}

static bool is_test(const Instr *instr) {
    const Builtin *builtin = named_builtin(instr);
    if (builtin->rule == RULE_UNARY)
        return unary_ops[builtin->variant].kind == UNARY_TEST;
    return binary_ops[builtin->variant].kind >= BINARY_COMPARE;
}

/* A field or an argument of unknown class, times an array, is more often a scalar than a matrix. */
static bool may_scale(const Instr *instr, int index) {
    Type type = arg_type(instr, index);
    return type_is_scalar(type) || (type_may_be_scalar(type) && type_class(type) == DA_CLASS_COUNT);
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
        if (!(is_usable(instr, k) || is_of_singles(instr)) || value->type.classes & CLASSES_LIST ||
            is_lazy_transpose)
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
    return instr->op == OP_INDEX && instr->nargout == 1 && !instr->fusion && !instr->waiting_rows &&
           takes_block(instr) &&
           (is_usable(instr, 0) || arg_type(instr, 0).classes == CLASS_BIT(DA_SINGLE));
}

static bool is_member(const Instr *instr, const Instr *last) {
    return instr->fusion && instr->fusion->last == last;
}

static bool can_join(const Grower *grower, const Instr *instr) {
    return can_wait(grower->program, instr, grower->fusion->last, is_member);
}

static Instr *written_source(const Instr *instr, int index) {
    return instr->args[index].value->is_folded ? NULL : sole_source(instr, index);
}

/* The counts already have the operator's own arguments, as if none were a member. The right one
 * goes first, since it is the later, and the left must wait past it. */
static void grow(Grower *grower, Instr *operator) {
    operator->fusion = grower->fusion;
    grower->operators++;
    for (int k = 0; k < operator->arg_count; k++)
        *(is_fused_number(operator, k) ? &grower->numbers : &grower->operands) += 1;
    for (int k = operator->arg_count - 1; k >= 0; k--) {
        Instr *source = written_source(operator, k);
        if (!source || is_fused_number(operator, k) || !can_join(grower, source))
            continue;
        if (is_slice(source)) {
            source->fusion = grower->fusion;
            grower->slices++;
        } else if (is_operator(source) && is_of_singles(source) == grower->fusion->is_single &&
                   grower->operands < MM_MOST_OPERANDS && grower->numbers + 2 <= MM_MOST_NUMBERS &&
                   grower->operators < MOST_OPERATORS) {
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
    bool stores = instr->op == OP_STORE && takes_block(instr) && !instr->waiting_rows;
    bool reduces = instr->op == OP_CALL && instr->arg_count == 1 && instr->nargout == 1 &&
                   !instr->is_typed && named_builtin(instr);
    Instr *top = stores || reduces ? written_source(instr, instr->arg_count - 1) : NULL;
    if (top && is_operator(top) &&
        (stores || (!is_of_singles(top) && find_closing(instr, top, &fusion.closing))))
        fusion.top = top;
    fusion.end = stores ? FUSION_STORE : FUSION_REDUCTION;
    return fusion;
}

static void try_to_fuse(const Program *program, Body *body, Instr *instr) {
    Fusion plan = instr->fusion ? (Fusion){0} : fusion_ending_at(instr);
    Grower grower = {.program = program, .body = body, .fusion = &plan};
    if (!plan.top || (plan.top != instr && !can_join(&grower, plan.top)))
        return;
    Fusion *fusion = grower.fusion = NEW(&body->arena, Fusion);
    *fusion = plan;
    fusion->is_single = is_of_singles(fusion->top);
    grow(&grower, fusion->top);
    bool gains = grower.operators + grower.slices + (fusion->top != instr) > 1;
    instr->fusion = fusion->top->fusion = gains ? fusion : NULL;
    if (gains)
        fusion->members = gather_members(
            body, instr, grower.operators + grower.slices - (fusion->top == instr), is_member);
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
