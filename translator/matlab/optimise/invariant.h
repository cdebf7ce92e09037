/* Fields and globals that a loop reads but cannot change are read, and tested, once before it. */
#pragma once

#include "translator/matlab/ir/ir.h"

/* A variable, and what a guard is to test it for. */
typedef struct Guess {
    Variable *variable;
    Type expected;
} Guess;
typedef LIST(Guess) GuessList;

typedef struct Invariant {
    const Loop *loop; /* the outermost one that cannot change it */
    Instr *peek;      /* in no block yet; it reads the value into a variable of its own */
    Type expected;    /* or bottom */
} Invariant;
typedef LIST(Invariant) InvariantList;

/* Makes the twins of a nest's blocks read such values from variables, and returns what fills them.
 */
InvariantList hoist_invariants(const Program *program, Body *body, BlockList blocks);
/* pin.c: the same for the places that a loop changes, and for properties. */
InvariantList pin_places(const Program *program, Body *body, BlockList blocks);
/* The literal that a subscript is, or NULL. */
const Instr *constant_of(const Ref *subscript);
/* Reads the invariants of `loop` at the end of `block`, and adds what must be tested of them. */
void read_invariants(Body *body, InvariantList invariants, const Loop *loop, Block *block,
                     GuessList *guesses);
