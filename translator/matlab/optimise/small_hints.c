/* Each hint only leads to a guess, which a guard tests, so it may rest on custom. */
#include "translator/matlab/optimise/small_hints.h"

#include <ctype.h>

#include "darray/elementwise.h"
#include "translator/matlab/infer/rules.h"
#include "translator/matlab/infer/small.h"

enum { MAX_DEPTH = 6 };

static bool is_unknown(Type type) {
    return type.classes & CLASS_BIT(DA_DOUBLE) && type_class(type) == DA_CLASS_COUNT;
}

static const Builtin *operator_of(const Instr *instr) {
    const Builtin *builtin = instr && instr->op == OP_CALL ? named_builtin(instr) : NULL;
    int operands = !builtin                                                       ? -1
                   : builtin->rule == RULE_UNARY                                  ? 1
                   : builtin->rule == RULE_BINARY || builtin->rule == RULE_MATRIX ? 2
                                                                                  : -1;
    return builtin && instr->arg_count == operands ? builtin : NULL;
}

/* By custom a matrix has a capital, as a variable or as a field. */
static bool is_named_like_matrix(const Value *value) {
    const char *name = written_name(value->variable);
    if (!name && is_made_by(value, OP_INDEX))
        name = value->def->steps[value->def->step_count - 1].field;
    return name && isupper((unsigned char)name[0]);
}

/* Marks the unknowns that a scalar is computed from. */
static void hint_scalar(Value *value, bool may_be_matrix, int depth) {
    if (!is_unknown(value->type) || value->variable->opaque ||
        (may_be_matrix && is_named_like_matrix(value)))
        return;
    if (!operator_of(value->def)) {
        value->wants |= HINT_SCALAR;
        return;
    }
    for (int k = 0; k < value->def->arg_count && depth > 0; k++)
        hint_scalar(value->def->args[k].value, may_be_matrix, depth - 1);
}

/* [1 dt; 0 1]: rows of equally many items, most of them scalars. */
static void hint_entries(const Instr *stack) {
    int items = 0, scalars = 0;
    for (int k = 0; k < stack->arg_count; k++) {
        const Instr *row = stack->args[k].value->def;
        if (!is_made_by(stack->args[k].value, OP_CONCAT) || row->arg_count < 2 ||
            row->arg_count != stack->args[0].value->def->arg_count)
            return;
        for (int at = 0; at < row->arg_count; at++, items++)
            scalars += is_double_scalar(arg_type(row, at));
    }
    for (int k = 0; k < stack->arg_count && 2 * scalars > items; k++) {
        const Instr *row = stack->args[k].value->def;
        for (int at = 0; at < row->arg_count; at++)
            hint_scalar(row->args[at].value, false, MAX_DEPTH);
    }
}

/* Whether the program makes matrices with two rows or columns, and none with three. */
static bool works_in_plane(const Program *program) {
    bool has_two = false, has_three = false;
    FOR_EACH (spec, program->specs) {
        FOR_EACH (block, spec->body.order) {
            FOR_EACH_INSTR (instr, block) {
                const Builtin *builtin = instr->op == OP_CALL ? named_builtin(instr) : NULL;
                bool fills = builtin && builtin->rule == RULE_FILL && instr->arg_count == 2 &&
                             !spec->function->file->is_library;
                for (int k = 0; fills && k < 2; k++) {
                    Type size = arg_type(instr, k);
                    has_two |= type_is_constant(size) && size.low == 2;
                    has_three |= type_is_constant(size) && size.low == 3;
                }
            }
        }
    }
    return has_two && !has_three;
}

/* The hint for the matrix of which a value is one whole row or column, or 0. */
static unsigned slice_hint(const Value *value) {
    const Instr *read = value->def;
    if (!is_made_by(value, OP_INDEX) || read->step_count != 1 ||
        read->steps[0].kind != STEP_PAREN || read->steps[0].count != 2)
        return 0;
    for (int k = 1; k <= 2; k++)
        if (is_colon(arg_type(read, k)) && type_is_scalar(arg_type(read, 3 - k)) &&
            !is_colon(arg_type(read, 3 - k)))
            return k == 2 ? HINT_POINT_ROWS : HINT_POINT_COLUMNS;
    return 0;
}

/* A loop is entered with what the first argument of its phi has. */
static void hint_matrix(Value *value, unsigned hint) {
    for (int depth = 0; depth < MAX_DEPTH && is_made_by(value, OP_PHI) && value->def->block->loop;
         depth++)
        value = value->def->args[0].value;
    value->wants |= hint;
}

/* x(i, :) - x(j, :) in a nest of loops, as over pairs of particles. */
static void hint_points(const Program *program, const Instr *difference) {
    const Value *a = difference->args[0].value, *b = difference->args[1].value;
    unsigned hint = slice_hint(a);
    if (!hint || hint != slice_hint(b) || a->def->args[0].value != b->def->args[0].value ||
        !can_version(difference->block) || !difference->block->loop->parent)
        return;
    hint_matrix(a->def->args[0].value, hint | (works_in_plane(program) ? HINT_PLANE : 0));
}

void hint_from_form(const Program *program, const Body *body) {
    FOR_EACH (block, body->order) {
        FOR_EACH_INSTR (instr, block) {
            const Builtin *builtin = instr->is_live ? operator_of(instr) : NULL;
            if (builtin && builtin->rule == RULE_BINARY && builtin->variant == DA_MINUS)
                hint_points(program, instr);
            else if (instr->is_live && instr->op == OP_CONCAT && instr->index == 0)
                hint_entries(instr);
        }
    }
}

void hint_from_types(const Instr *instr) {
    const Builtin *builtin = can_version(instr->block) ? operator_of(instr) : NULL;
    if (!builtin || builtin->rule != RULE_MATRIX)
        return;
    Type left = arg_type(instr, 0), right = arg_type(instr, 1);
    bool multiplies = builtin->variant == DA_TIMES;
    if (multiplies && type_fits_small(right))
        hint_scalar(instr->args[0].value, right.rows > 1, MAX_DEPTH);
    if (type_fits_small(left) && (builtin->variant == DA_RDIVIDE || (multiplies && left.cols == 1)))
        hint_scalar(instr->args[1].value, left.cols > 1, MAX_DEPTH);
}

int count_hints(const Body *body) {
    int count = 0;
    FOR_EACH (block, body->order)
        FOR_EACH_INSTR (instr, block)
            for (int k = 0; k < instr->result_count; k++)
                count += (instr->results[k].value->wants & HINT_SCALAR) != 0;
    return count;
}

/* A function may only hand on what another gives, as @(t, y) f(t, y, p) does. */
static Type likely_type(const Value *value) {
    const Instr *call = value->def;
    Type type = type_defined(value->type);
    bool is_handed_on = call && call->spec && call->nargout == 1 && is_unknown(type);
    return is_handed_on && call->spec->likely_result.classes ? call->spec->likely_result : type;
}

void note_likely_result(Spec *spec) {
    spec->likely_result = (Type){0};
    FOR_EACH (block, spec->body.order)
        if (block->last->op == OP_RETURN && block->last->is_live && spec->result_count > 0)
            spec->likely_result =
                type_join(spec->likely_result, likely_type(block->last->args[0].value));
}

Type hinted_shape(const Instr *instr, Type type, Type stored) {
    Type likely = instr->spec && instr->nargout == 1 ? instr->spec->likely_result : stored;
    if (!is_real_double(likely) || !has_small_dim(likely) || type_within(type, likely) ||
        !type_defined(type_meet(type, likely)).classes || type.classes & CLASSES_UNDEFINED)
        return likely_shape(instr, type);
    return likely;
}

Type hinted_type(const Value *value, Type type) {
    Type hinted = {0};
    int coordinates = value->wants & HINT_PLANE ? 2 : 3;
    if (value->wants & HINT_POINT_ROWS && type.cols == DIM_UNKNOWN)
        hinted = type_matrix(DA_DOUBLE, DIM_UNKNOWN, coordinates);
    else if (value->wants & HINT_POINT_COLUMNS && type.rows == DIM_UNKNOWN)
        hinted = type_matrix(DA_DOUBLE, coordinates, DIM_UNKNOWN);
    else if (value->wants & HINT_SCALAR && is_unknown(type))
        hinted = type_scalar(DA_DOUBLE);
    if (!type_defined(type_meet(type, hinted)).classes)
        return (Type){0};
    hinted.classes |= type.classes & CLASSES_UNDEFINED;
    return hinted;
}
