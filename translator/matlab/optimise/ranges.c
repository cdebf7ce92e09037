/* After i = 2:n-1, the subscripts of u(i) and u(i + 1) are ranges again, so they select slices and
 * not lists of places. The bounds are kept where the variable is assigned. */
#include "darray/elementwise.h"
#include "translator/matlab/infer/rules.h"
#include "translator/matlab/optimise/optimise.h"

/* The variables that keep a range's operands, and its last element. */
typedef struct Bounds {
    const Instr *range;
    Variable *operands[3], *last;
} Bounds;

typedef struct Repeater {
    Program *program;
    Body *body;
    LIST(Bounds *) kept;
    int temporary_count;
} Repeater;

static Instr *range_of(const Value *value) {
    bool is_variable = !value_is_temporary(value) && value->def;
    return is_variable && value->def->op == OP_RANGE ? value->def : NULL;
}

static bool is_whole_double(Type type) {
    return is_double_scalar(type) && type.is_whole && type.low >= -WHOLE_COUNTED &&
           type.high <= WHOLE_COUNTED;
}

/* Then each element is exact, and so is its sum with a whole number. */
static bool can_shift(const Instr *range) {
    Type limit = arg_type(range, range->arg_count - 1);
    return is_whole_double(arg_type(range, 0)) &&
           (range->arg_count == 2 ? is_double_scalar(limit)
                                  : is_whole_double(arg_type(range, 1)) && is_whole_double(limit));
}

static Variable *add_before(Repeater *repeater, Instr *place, Op op, Variable *result, int count,
                            Variable *const *args) {
    Instr *instr = ir_instr_like(repeater->body, place, op, count, 1);
    for (int k = 0; k < count; k++)
        instr->args[k].variable = args[k];
    if (!result) {
        result = ir_variable(repeater->body, VARIABLE_TEMPORARY, NULL);
        result->number = ++repeater->temporary_count;
    }
    instr->results[0].variable = result;
    instr->nargout = op == OP_CALL;
    ir_insert_before(place, instr);
    return result;
}

static Variable *add_sum(Repeater *repeater, Instr *place, Function *function, Variable *result,
                         Variable *left, Variable *right) {
    result = add_before(repeater, place, OP_CALL, result, 2, (Variable *[]){left, right});
    place->previous->function = function;
    return result;
}

static Bounds *bounds_of(Repeater *repeater, Instr *range) {
    FOR_EACH (bounds, repeater->kept)
        if (bounds->range == range)
            return bounds;
    Bounds *bounds = NEW(&repeater->body->arena, Bounds);
    bounds->range = range;
    for (int k = 0; k < range->arg_count; k++)
        bounds->operands[k] =
            add_before(repeater, range, OP_COPY, ir_hidden(repeater->body, "bound"), 1,
                       &range->args[k].variable);
    range->is_repeated = true;
    PUSH(&repeater->body->arena, repeater->kept, bounds);
    return bounds;
}

/* A limit that may not be whole gives way to the last element: first + numel - 1. */
static Variable *whole_limit(Repeater *repeater, Instr *range, Bounds *bounds) {
    if (is_whole_double(arg_type(range, range->arg_count - 1)))
        return bounds->operands[range->arg_count - 1];
    if (bounds->last)
        return bounds->last;
    Instr *place = range->next->op == OP_DRAIN ? range->next->next : range->next;
    Variable *count = add_before(repeater, place, OP_END, NULL, 1, &range->results[0].variable);
    place->previous->count = 1;
    Variable *back = add_before(repeater, place, OP_NUMBER, NULL, 0, NULL);
    place->previous->number = -1;
    Function *plus = program_operator(repeater->program, "plus");
    Variable *before = add_sum(repeater, place, plus, NULL, bounds->operands[0], back);
    return bounds->last =
               add_sum(repeater, place, plus, ir_hidden(repeater->body, "bound"), before, count);
}

/* The side of range + whole, whole + range or range - whole that is the range, or -1. */
static int shifted_side(const Instr *sum) {
    const Builtin *builtin = sum->op == OP_CALL && sum->arg_count == 2 ? called_builtin(sum) : NULL;
    if (!builtin || builtin->rule != RULE_BINARY ||
        (builtin->variant != DA_PLUS && builtin->variant != DA_MINUS))
        return -1;
    for (int side = 0; side <= (builtin->variant == DA_PLUS); side++) {
        const Instr *range = range_of(sum->args[side].value);
        if (range && can_shift(range) && is_whole_double(arg_type(sum, !side)))
            return side;
    }
    return -1;
}

static void shift_range(Repeater *repeater, Instr *sum, int side) {
    Instr *range = range_of(sum->args[side].value);
    Bounds *bounds = bounds_of(repeater, range);
    Variable *offset = sum->args[!side].variable, *limit = whole_limit(repeater, range, bounds);
    Variable *operands[3] = {NULL, bounds->operands[1]};
    operands[0] = add_sum(repeater, sum, sum->function, NULL, bounds->operands[0], offset);
    operands[range->arg_count - 1] = add_sum(repeater, sum, sum->function, NULL, limit, offset);
    add_before(repeater, sum, OP_RANGE, sum->results[0].variable, range->arg_count, operands);
    sum->results[0].value->def = sum->previous;
    ir_remove(sum);
}

static bool repeat_at(Repeater *repeater, Instr *access, int index) {
    Value *subscript = access->args[index].value;
    Instr *range = range_of(subscript);
    if (range) {
        access->args[index].variable =
            add_before(repeater, access, OP_RANGE, NULL, range->arg_count,
                       bounds_of(repeater, range)->operands);
        return true;
    }
    int side =
        value_is_temporary(subscript) && subscript->def && subscript->def->block == access->block
            ? shifted_side(subscript->def)
            : -1;
    if (side >= 0)
        shift_range(repeater, subscript->def, side);
    return side >= 0;
}

static bool takes_slices(const Instr *instr) {
    return (instr->op == OP_INDEX || instr->op == OP_STORE) && instr->is_live && !instr->function &&
           instr->step_count == 1 && instr->steps[0].kind == STEP_PAREN &&
           type_class(arg_type(instr, 0)) != DA_HANDLE;
}

bool repeat_ranges(Program *program, Spec *spec) {
    Body *body = &spec->body;
    if (program_overloads(program, "colon") || program_overloads(program, "plus"))
        return false;
    Repeater repeater = {.program = program, .body = body};
    FOR_EACH (variable, body->variables)
        if (variable->number > repeater.temporary_count)
            repeater.temporary_count = variable->number;
    int first_free = repeater.temporary_count;
    bool changed = false;
    FOR_EACH (block, body->order) {
        FOR_EACH_INSTR (instr, block) {
            if (instr->op == OP_DRAIN)
                repeater.temporary_count = first_free;
            for (int k = 1;
                 (block->loop || spec->is_hot) && takes_slices(instr) && k <= instr->steps[0].count;
                 k++)
                changed |= repeat_at(&repeater, instr, k);
        }
    }
    return changed;
}
