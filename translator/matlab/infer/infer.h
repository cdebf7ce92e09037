/* Type inference over SSA, and the specialisation of functions that it drives. */
#pragma once

#include "translator/matlab/ir/ir.h"

/* Replaces the type of result `index` by what it is guessed to be. */
typedef Type Guesser(const Program *program, Instr *instr, int index, Type type);

/* Gives every value its type, and finds which blocks and edges can be reached. It is optimistic:
 * nothing is assumed to happen until it is shown that it can. With a guesser the result is only a
 * trial, which shows what the loops would be if the guesses held. */
void infer(Program *program, Spec *spec, Guesser *guesser);

/* Analyses the main function and all that it can call, until no type changes. */
void specialise_program(Program *program);
/* The form of `function` for a call's argument types, analysed if it is new; NULL if the call must
 * go through the general form. `caller` is analysed again whenever the results change. */
Spec *specialise_call(Program *program, Spec *caller, const Instr *call);
/* Notes the types that a handle captures. */
void specialise_captures(Program *program, const Instr *handle);

/* Whether the loop around a block can have a typed copy, which guesses may enter. */
bool can_version(const Block *block);

/* A built-in whose call with no argument is a scalar that C can make directly. */
typedef struct Intrinsic {
    const char *name;
    DaClass cls;
    double number;
    const char *call; /* NULL for a constant */
} Intrinsic;
const Intrinsic *find_intrinsic(const Instr *instr);
