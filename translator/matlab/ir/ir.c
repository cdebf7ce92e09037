#include "translator/matlab/ir/ir.h"

#include <string.h>

enum { PURE = TRAIT_PURE, CONTROL = TRAIT_CONTROL, TERMINATOR = TRAIT_TERMINATOR };

static const struct {
    const char *name;
    unsigned traits;
} ops[] = {
#define OP(id, name, traits) {name, traits},
#include "translator/matlab/ir/ops.def"
};

const char *op_name(Op op) {
    return ops[op].name;
}

bool op_has(Op op, unsigned trait) {
    return (ops[op].traits & trait) != 0;
}

Variable *ir_variable(Body *body, VariableKind kind, const char *name) {
    Variable *variable = NEW(&body->arena, Variable);
    *variable = (Variable){.name = name, .kind = kind, .id = body->variables.count};
    PUSH(&body->arena, body->variables, variable);
    return variable;
}

Variable *ir_hidden(Body *body, const char *role) {
    /* No name of the user's starts with a digit. */
    return ir_variable(body, VARIABLE_HIDDEN,
                       arena_format(&body->arena, "%d_%s", ++body->hidden_count, role));
}

Value *ir_value(Body *body, Variable *variable, Instr *def) {
    Value *value = NEW(&body->arena, Value);
    *value = (Value){.variable = variable, .def = def, .id = body->value_count++};
    return value;
}

Block *ir_block(Body *body, const char *role) {
    Block *block = NEW(&body->arena, Block);
    block->id = body->block_count++;
    block->role = role;
    return block;
}

Instr *ir_instr(Body *body, Op op, int arg_count, int result_count) {
    Instr *instr = NEW(&body->arena, Instr);
    instr->op = op;
    instr->arg_count = arg_count;
    instr->result_count = result_count;
    instr->args = NEW_ARRAY(&body->arena, Ref, arg_count + result_count);
    instr->results = instr->args + arg_count;
    return instr;
}

Instr *ir_instr_like(Body *body, const Instr *model, Op op, int arg_count, int result_count) {
    Instr *instr = ir_instr(body, op, arg_count, result_count);
    instr->position = model->position;
    instr->script = model->script;
    return instr;
}

static void link_between(Block *block, Instr *previous, Instr *next, Instr *instr) {
    instr->block = block;
    instr->previous = previous;
    instr->next = next;
    *(previous ? &previous->next : &block->first) = instr;
    *(next ? &next->previous : &block->last) = instr;
}

void ir_insert_before(Instr *place, Instr *instr) {
    link_between(place->block, place->previous, place, instr);
}

void ir_append(Block *block, Instr *instr) {
    link_between(block, block->last, NULL, instr);
}

void ir_remove(Instr *instr) {
    *(instr->previous ? &instr->previous->next : &instr->block->first) = instr->next;
    *(instr->next ? &instr->next->previous : &instr->block->last) = instr->previous;
}

bool loop_contains(const Loop *loop, const Block *block) {
    for (const Loop *inner = block->loop; inner; inner = inner->parent)
        if (inner == loop)
            return true;
    return false;
}

BlockList loop_blocks(BlockList all, int header) {
    int end = header;
    while (end < all.count && loop_contains(all.items[header]->loop, all.items[end]))
        end++;
    return (BlockList){all.items + header, end - header, end - header};
}

bool runs_often(const Block *block) {
    return block->loop && block->loop->copy != COPY_GENERAL && !block->loop->is_fallback;
}

bool reads_a_place(const Instr *instr) {
    if (instr->op == OP_COPY)
        return instr->args[0].variable->opaque != NULL;
    return instr->op == OP_INDEX && instr->nargout == 1 && instr->count <= 1 &&
           instr->steps[instr->step_count - 1].kind != STEP_PAREN;
}

const char *written_name(const Variable *variable) {
    return variable->spelling ? variable->spelling : variable->name;
}

bool value_is_temporary(const Value *value) {
    return value->variable->kind == VARIABLE_TEMPORARY;
}

Instr *sole_source(const Instr *instr, int index) {
    const Value *value = instr->args[index].value;
    return value_is_temporary(value) && value->use_count == 1 ? value->def : NULL;
}

bool is_past_end(const Value *subscript) {
    const Instr *sum = subscript->def;
    const Instr *end =
        sum && sum->op == OP_CALL && sum->arg_count == 2 ? sum->args[0].value->def : NULL;
    return end && end->op == OP_END && called_builtin(sum) &&
           strcmp(sum->function->name, "plus") == 0;
}

bool trims_own_variable(const Instr *instr) {
    if (instr->op != OP_INDEX || instr->step_count != 1 || instr->arg_count != 2 ||
        instr->nargout != 1 || instr->steps[0].kind != STEP_PAREN)
        return false;
    const Value *base = instr->args[0].value, *result = instr->results[0].value;
    const Value *range = instr->args[1].value;
    return base->variable == result->variable && !base->variable->opaque && range->is_folded &&
           range->def->op == OP_RANGE && range->def->arg_count == 2 && !base->type.is_small &&
           !result->type.is_small && !type_is_scalar(base->type) && !type_is_scalar(result->type);
}

Type arg_type(const Instr *instr, int index) {
    return type_defined(instr->args[index].value->type);
}

int call_first_arg(const Instr *instr) {
    return instr->op == OP_INDEX;
}

int call_arg_count(const Instr *instr) {
    return instr->arg_count - call_first_arg(instr) - (instr->nargout == NARGOUT_DYNAMIC);
}

bool may_be_object(const Instr *instr, int index) {
    return instr->args[index].value->type.classes & (CLASS_BIT(DA_OBJECT) | CLASSES_LIST);
}

bool may_dispatch(const Instr *instr) {
    for (int k = 0; instr->function->is_overloaded && k < call_arg_count(instr); k++)
        if (may_be_object(instr, call_first_arg(instr) + k))
            return true;
    return instr->function->methods.count > 0;
}

const Builtin *named_builtin(const Instr *instr) {
    bool is_call = instr->op == OP_CALL || instr->op == OP_INDEX || instr->op == OP_GUARD_REAL;
    if (!is_call || !instr->function || instr->function->methods.count > 0)
        return NULL;
    return instr->function->builtin;
}

bool names_builtin(const Instr *instr, const char *name) {
    return instr && named_builtin(instr) && strcmp(instr->function->name, name) == 0;
}

const Builtin *called_builtin(const Instr *instr) {
    const Builtin *builtin = named_builtin(instr);
    return builtin && !may_dispatch(instr) ? builtin : NULL;
}
