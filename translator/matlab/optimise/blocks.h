/* Cutting and copying blocks, for the passes that give a loop a second copy. */
#pragma once

#include "translator/matlab/ir/ir.h"

/* A block in the same loop and `try` as `model`, in no list yet. */
Block *block_like(Body *body, const Block *model, const char *role);
void end_with_jump(Body *body, Block *block, const Instr *model, Block *target);
/* Moves `first` and what follows it to a new block. */
Block *split_before(Body *body, Instr *first);
Block *new_preheader(Body *body, Loop *loop, const Block *model, const char *role);
Instr *copy_instr(Body *body, const Instr *instr);
/* The twin of a loop within `root`, which is made if there is none. */
Loop *copy_loop(Body *body, Loop *loop, const Loop *root);
/* Gives each block of a loop a twin, without phis. The caller clears the twins when it is done. */
void copy_blocks(Body *body, BlockList blocks, const Loop *root);
