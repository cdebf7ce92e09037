/* Only reads with a guessed type move, and only in a typed copy. The early read cannot fail: where
 * there is no such field it gives nothing, the guard fails, and general code raises the error. */
#include "translator/matlab/optimise/invariant.h"

#include <string.h>

#include "translator/matlab/infer/rules.h"
#include "translator/matlab/optimise/effects.h"
#include "translator/matlab/resolve/property.h"

typedef struct Finder {
    const Program *program;
    Body *body;
    BlockList blocks;
    InvariantList found;
    bool has_optional_fields;
} Finder;

static bool is_field_read(const Instr *instr) {
    return instr && instr->op == OP_INDEX && instr->step_count == 1 && instr->steps[0].field &&
           instr->nargout == 1;
}

static bool is_global_read(const Instr *instr) {
    return instr && instr->op == OP_COPY && instr->args[0].variable->opaque;
}

/* c{k} or p(k).name, which may start a chain of fields. */
static bool is_element_read(const Instr *instr) {
    if (!instr || instr->op != OP_INDEX || !reads_a_place(instr) ||
        instr->steps[0].kind == STEP_FIELD || instr->arg_count < 2 || instr->arg_count > 3)
        return false;
    for (int k = 1; k < instr->arg_count; k++)
        if (!is_double_scalar(arg_type(instr, k)))
            return false;
    return true;
}

static bool is_link(const Instr *instr) {
    return is_field_read(instr) || is_global_read(instr) || is_element_read(instr);
}

const Instr *constant_of(const Ref *subscript) {
    const Instr *def = subscript->value->def;
    return def && def->op == OP_NUMBER ? def : NULL;
}

/* The first instruction of a.b.c, given its last. */
static Instr *chain_start(Instr *read) {
    while (is_field_read(read) && value_is_temporary(read->args[0].value) &&
           is_link(read->previous) && read->previous->results[0].value == read->args[0].value)
        read = read->previous;
    return read;
}

static bool may_change_global(const Finder *finder, const Loop *loop, const Variable *global) {
    FOR_EACH (block, finder->blocks) {
        for (const Instr *instr = block->first; instr && loop_contains(loop, block);
             instr = instr->next) {
            if (may_reach_places(finder->program, instr))
                return true;
            for (int k = 0; k < instr->result_count; k++)
                if (instr->results[k].variable == global)
                    return true;
        }
    }
    return false;
}

static const Loop *outermost_unchanging(const Finder *finder, const Loop *inner,
                                        const Value *root) {
    const Loop *outermost = NULL;
    for (const Loop *loop = inner; loop != finder->blocks.items[0]->loop->parent;
         loop = loop->parent) {
        if (root->variable->opaque ? may_change_global(finder, loop, root->variable)
                                   : !root->def || loop_contains(loop, root->def->block))
            break;
        outermost = loop->is_whole_body ? outermost : loop;
    }
    return outermost;
}

static bool is_same_read(const Instr *a, const Instr *b) {
    bool is_same = a->args[0].variable == b->args[0].variable && a->step_count == b->step_count;
    for (int k = 0; is_same && k < a->step_count; k++)
        is_same = a->steps[k].kind == b->steps[k].kind && a->steps[k].count == b->steps[k].count &&
                  (!a->steps[k].field || strcmp(a->steps[k].field, b->steps[k].field) == 0);
    for (int k = 1; is_same && k < a->arg_count; k++)
        is_same = a->args[k].value == b->args[k].value;
    return is_same;
}

static void clear_at_start(Body *body, Block *block, Variable *holder) {
    if (block->first->op == OP_CLEAR && block->first->results[0].variable == holder)
        return;
    Instr *clear = ir_instr_like(body, block->first, OP_CLEAR, 0, 1);
    clear->results[0].variable = holder;
    ir_insert_before(block->first, clear);
}

/* An array that stayed shared would be copied by the next assignment to it. */
static void release_after(const Finder *finder, const Loop *loop, Variable *holder) {
    FOR_EACH (block, finder->blocks) {
        for (int k = 0; k < block->successor_count && loop_contains(loop, block); k++) {
            Block *exit = block->successors[k];
            if (loop_contains(loop, exit))
                continue;
            clear_at_start(finder->body, exit, holder);
            if (exit->twin)
                clear_at_start(finder->body, exit->twin, holder);
        }
    }
}

static Variable *holder_for(Finder *finder, const Loop *loop, const Instr *start,
                            const Instr *read) {
    Body *body = finder->body;
    Instr *peek = ir_instr_like(body, read, OP_PEEK, start->arg_count, 1);
    memcpy(peek->args, start->args, (size_t)start->arg_count * sizeof *peek->args);
    LIST(Step) steps = {0};
    for (const Instr *link = start; link != read->next; link = link->next)
        for (int k = 0; k < link->step_count; k++)
            PUSH(&body->arena, steps, link->steps[k]);
    peek->steps = steps.items;
    peek->step_count = steps.count;
    Type expected = type_defined(read->expected[0]);
    FOR_EACH (known, finder->found)
        if (known.loop == loop && known.peek->op == OP_PEEK && is_same_read(known.peek, peek) &&
            type_equal(known.expected, expected))
            return known.peek->results[0].variable;

    const char *field = steps.count ? steps.items[steps.count - 1].field : NULL;
    const char *name = field ? field : peek->args[0].variable->name;
    peek->results[0].variable = ir_hidden(body, name);
    PUSH(&body->arena, finder->found, ((Invariant){loop, peek, expected}));
    release_after(finder, loop, peek->results[0].variable);
    return peek->results[0].variable;
}

/* The temporary stays defined, for the general copy that a later guard may go to. */
static void read_from_holder(const Finder *finder, Instr *start, Instr *read, Variable *holder) {
    if (is_global_read(start) && start->previous && start->previous->op == OP_REQUIRE &&
        start->previous->args[0].variable == start->args[0].variable)
        ir_remove(start->previous);
    for (Instr *link = start; link != read; link = link->next)
        ir_remove(link);
    read->op = OP_COPY;
    read->step_count = 0;
    read->arg_count = 1;
    read->args[0].variable = holder;
    const Value *result = read->results[0].value;
    FOR_EACH (block, finder->blocks)
        FOR_EACH_INSTR (instr, block->twin)
            for (int k = 0; k < instr->arg_count && value_is_temporary(result); k++)
                if (instr->args[k].value == result)
                    instr->args[k].variable = holder;
}

static void try_to_hoist(Finder *finder, const Block *block, Instr *read) {
    if (!is_link(read) || !read->expected || !type_has_simple_elements(read->expected[0]) ||
        (!is_global_read(read) && finder->has_optional_fields))
        return;
    Instr *start = chain_start(read);
    for (const Instr *link = start; link != read->next; link = link->next)
        for (int k = 0; k < link->step_count; k++)
            if (link->steps[k].field && name_traits(finder->program, link->steps[k].field))
                return; /* likely a property, which only a site can read */
    const Value *root = start->args[0].value;
    const Loop *loop =
        value_is_temporary(root) ? NULL : outermost_unchanging(finder, block->loop, root);
    for (int k = 1; loop && k < start->arg_count; k++) {
        const Value *subscript = start->args[k].value;
        const Loop *fixed = constant_of(&start->args[k]) ? loop
                            : value_is_temporary(subscript)
                                ? NULL
                                : outermost_unchanging(finder, block->loop, subscript);
        loop = fixed && loop_contains(fixed, loop->header) ? loop : fixed;
    }
    if (loop)
        read_from_holder(finder, start, read, holder_for(finder, loop, start, read));
}

InvariantList hoist_invariants(const Program *program, Body *body, BlockList blocks) {
    Finder finder = {program, body, blocks, pin_places(program, body, blocks), false};
    FOR_EACH (block, blocks)
        FOR_EACH_INSTR (instr, block)
            finder.has_optional_fields |=
                instr->op == OP_CALL && strcmp(instr->function->name, "isfield") == 0;
    /* A guessed result is the last of its block. */
    FOR_EACH (block, blocks)
        try_to_hoist(&finder, block, block->twin->last->previous);
    return finder.found;
}

static void repeat_constant(Body *body, Ref *subscript, Block *block) {
    Instr *number = ir_instr_like(body, block->last, OP_NUMBER, 0, 1);
    number->number = constant_of(subscript)->number;
    number->index = DA_DOUBLE;
    number->results[0].variable = subscript->variable = ir_hidden(body, "subscript");
    ir_insert_before(block->last, number);
}

void read_invariants(Body *body, InvariantList invariants, const Loop *loop, Block *block,
                     GuessList *guesses) {
    FOR_EACH (invariant, invariants) {
        if (invariant.loop != loop)
            continue;
        for (int k = 1; invariant.peek->step_count > 0 && k <= invariant.peek->steps[0].count; k++)
            if (constant_of(&invariant.peek->args[k]))
                repeat_constant(body, &invariant.peek->args[k], block);
        ir_insert_before(block->last, invariant.peek);
        if (invariant.expected.classes)
            PUSH(&body->arena, *guesses,
                 ((Guess){invariant.peek->results[0].variable, invariant.expected}));
    }
}
