/* Guesses are made in loops, but a method or a step function may be all that a loop does. Such a
 * body is marked as a loop with no way back, and versioning does the rest. */
#include <string.h>

#include "translator/matlab/optimise/blocks.h"
#include "translator/matlab/optimise/places.h"

/* In instructions. The body is compiled twice, so this bounds the cost in build time. */
enum { MOST_ENCLOSED = 500 };

/* As a step of an integrator does: what the call gives may have a shape only by a guess. */
static bool calls_with_shapes(const Spec *spec, const Instr *instr) {
    if (!spec->keeps_shapes || instr->nargout != 1)
        return false;
    if (instr->op == OP_CALL)
        return instr->function->kind == FUNCTION_USER && instr->function != spec->function;
    for (int k = 0;
         instr->op == OP_INDEX && k < spec->nargin && k < spec->function->parameters.count; k++)
        if (spec->parameters[k].function && instr->args[0].variable->name &&
            strcmp(instr->args[0].variable->name, spec->function->parameters.items[k]) == 0)
            return true;
    return false;
}

static bool is_worth_enclosing(const Spec *spec) {
    const Body *body = &spec->body;
    int length = 0;
    bool needs_guess = false;
    /* In a general copy only innermost loops are versioned again. */
    FOR_EACH (loop, body->loops)
        if (loop->has_loop)
            return false;
    FOR_EACH (block, body->blocks) {
        FOR_EACH_INSTR (instr, block) {
            if (instr->shares_workspace || ++length > MOST_ENCLOSED)
                return false;
            needs_guess |= !block->loop && (reads_a_place(instr) || calls_with_shapes(spec, instr));
        }
    }
    return needs_guess && body->tries.count == 0;
}

static Instr *first_after_inputs(const Block *entry) {
    Instr *first = entry->first;
    FOR_EACH_INSTR (instr, entry)
        if (instr->op == OP_PARAMETER || instr->op == OP_CAPTURE)
            first = instr->next;
    return first;
}

void enclose_body(const Program *program, Spec *spec) {
    Body *body = &spec->body;
    if (!program->options->optimise || !spec->is_hot || spec->function->file->is_library ||
        !is_worth_enclosing(spec))
        return;
    Block *entry = body->blocks.items[0];
    Loop *whole = NEW(&body->arena, Loop);
    *whole = (Loop){.position = spec->function->position,
                    .preheader = entry,
                    .header = split_before(body, first_after_inputs(entry)),
                    .has_loop = body->loops.count > 0,
                    .is_whole_body = true};
    FOR_EACH (loop, body->loops)
        loop->parent = whole;
    PUSH(&body->arena, body->loops, whole);
    BlockList blocks = {0};
    PUSH(&body->arena, blocks, entry);
    FOR_EACH (block, body->blocks) {
        Block *inner = block == entry ? whole->header : block;
        inner->loop = inner->loop ? inner->loop : whole;
        PUSH(&body->arena, blocks, inner);
    }
    body->blocks = blocks;
}
