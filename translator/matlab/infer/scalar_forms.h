/* Scalar C for what a double cannot do: complex numbers, entries and exact integers. An instruction
 * that the other rules leave general is typed after all if it has one of these forms. */
#pragma once

#include "translator/matlab/ir/ir.h"

/* complex_rules.c. Each rule takes the type that the others gave, and may improve it. */
Type complex_rule(Instr *instr, const Builtin *builtin, Type type);
/* Whether a result comes of a number that was written as complex, so is unlikely to be real. */
bool seems_complex(const Instr *instr, Type type);

/* sparse_rules.c */
Type entry_rule(Instr *instr, const Builtin *builtin, Type type);
/* What follows mm_entry_ in the name of a built-in's function in compiled/entries.h, or NULL. */
const char *entry_function(const Builtin *builtin);

/* exact_rules.c */
Type exact_rule(Instr *instr, const Builtin *builtin, Type type);
/* Whether a built-in other than an operator has an exact form, and whether that is for a char. */
bool has_exact_form(const Builtin *builtin);
bool takes_char(const Builtin *builtin);
/* What follows mm_exact_ in the name of the call's function in compiled/integers.h. */
const char *exact_function(const Builtin *builtin);
/* The two limits of randi([low, high]), if they are valid constants; else NULL. */
const double *drawn_limits(const Instr *call);
/* An argument that is written as a row of chars, or NULL. */
const char *literal_text(const Instr *instr, int index);
/* The division of whole numbers that a call of floor, ceil or fix rounds, or NULL. */
const Instr *rounded_division(const Instr *call);
Type quotient_type(const Instr *division);
