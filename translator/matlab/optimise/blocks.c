#include "translator/matlab/optimise/blocks.h"

#include <string.h>

Block *block_like(Body *body, const Block *model, const char *role) {
    Block *block = ir_block(body, role);
    block->loop = model->loop;
    block->try = model->try;
    return block;
}

void end_with_jump(Body *body, Block *block, const Instr *model, Block *target) {
    ir_append(block, ir_instr_like(body, model, OP_JUMP, 0, 0));
    block->successors[0] = target;
    block->successor_count = 1;
}

Block *split_before(Body *body, Instr *first) {
    Block *head = first->block;
    Block *tail = block_like(body, head, "resume");
    for (Instr *instr = first, *next; instr; instr = next) {
        next = instr->next;
        ir_remove(instr);
        ir_append(tail, instr);
    }
    memcpy(tail->successors, head->successors, sizeof tail->successors);
    tail->successor_count = head->successor_count;
    end_with_jump(body, head, first, tail);
    return tail;
}

Block *new_preheader(Body *body, Loop *loop, const Block *model, const char *role) {
    loop->preheader = block_like(body, model, role);
    end_with_jump(body, loop->preheader, model->last, loop->header);
    return loop->preheader;
}

Instr *copy_instr(Body *body, const Instr *instr) {
    Instr *copy = ir_instr(body, instr->op, instr->arg_count, instr->result_count);
    Ref *refs = copy->args;
    *copy = *instr;
    copy->args = memcpy(refs, instr->args, (size_t)instr->arg_count * sizeof *refs);
    /* The results need not follow the arguments, since a pass may have dropped some of those. */
    copy->results =
        memcpy(refs + instr->arg_count, instr->results, (size_t)instr->result_count * sizeof *refs);
    copy->is_real = instr->wants_real;
    return copy;
}

Loop *copy_loop(Body *body, Loop *loop, const Loop *root) {
    if (!loop->twin) {
        loop->twin = NEW(&body->arena, Loop);
        *loop->twin = *loop;
        loop->twin->copy = COPY_TYPED;
        loop->twin->twin = NULL;
        if (loop != root)
            loop->twin->parent = copy_loop(body, loop->parent, root);
        PUSH(&body->arena, body->loops, loop->twin);
    }
    return loop->twin;
}

static Block *twin_or_same(Block *block) {
    return block->twin ? block->twin : block;
}

void copy_blocks(Body *body, BlockList blocks, const Loop *root) {
    FOR_EACH (block, blocks) {
        block->twin = block_like(body, block, block->role);
        block->twin->loop = copy_loop(body, block->loop, root);
        FOR_EACH_INSTR (instr, block)
            if (instr->op != OP_PHI)
                ir_append(block->twin, copy_instr(body, instr));
    }
    FOR_EACH (block, blocks) {
        block->twin->successor_count = block->successor_count;
        for (int k = 0; k < block->successor_count; k++)
            block->twin->successors[k] = twin_or_same(block->successors[k]);
        if (block == block->loop->header) {
            block->loop->twin->header = block->twin;
            block->loop->twin->preheader = twin_or_same(block->loop->preheader);
        }
    }
}
