/* The passes about places: fields, cells and globals. */
#pragma once

#include "translator/matlab/ir/ir.h"

/* body.c: if a short function is called often and reads places, or hands small arrays on, makes its
 * body a loop of one pass, so that it gets guesses and a typed copy. This comes before SSA. */
void enclose_body(const Program *program, Spec *spec);

/* promote.c: gives loops a copy in which a struct's fields are variables. This comes before SSA. */
void promote_fields(const Program *program, Spec *spec);

/* hints.c: what the program has been seen to store under each field's or global's name. */
void note_hints(Program *program, const Body *body);
/* What a read is likely to give, or bottom. */
Type stored_type(const Program *program, const Instr *read);
/* The same for the scalar that a function gives while its guesses hold. */
void note_usual_result(Program *program, const Spec *spec);
Type usual_result(const Program *program, const Instr *call);
bool seems_map(const Program *program, const Value *value);

/* inline.c: marks the accesses that try runtime/matlab/compiled/places.h first, and the values that
 * need no reference of their own. */
void choose_inline_places(const Program *program, Spec *spec);
