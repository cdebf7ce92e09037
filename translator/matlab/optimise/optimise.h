/* The passes between lowering and C. */
#pragma once

#include "translator/matlab/ir/ir.h"

/* pipeline.c: lowers a spec afresh and leaves its body typed, versioned and free of dead code. */
void build_body(Program *program, Spec *spec);

/* splice.c: puts the code of some calls in their place. Returns true if it has, and SSA is then
 * stale.
 */
bool splice_calls(Program *program, Spec *spec);
bool gains_from_splicing(const Body *body);

/* ranges.c: where a variable that holds a range is a subscript, puts the range itself. Returns true
 * if it has, and SSA is then stale. */
bool repeat_ranges(Program *program, Spec *spec);

/* guess.c: runs a trial inference in which values of unknown type are what their uses in loops
 * suggest. Returns false, having changed nothing, if no loop has anything to gain. */
bool guess_types(Program *program, Spec *spec);
/* version.c: gives loops a typed copy, guarded by the guesses of the trial. SSA is then stale. */
void version_loops(const Program *program, Body *body);

/* prune.c: removes what inference found cannot be reached. */
void prune(Body *body);
/* dead.c: folds constants, removes what has no use, and counts uses. */
void remove_dead_code(const Program *program, Body *body);
/* A typed instruction that only computes its results. */
bool is_pure_scalar(const Instr *instr);

/* small.c: runs on the whole program, once its types are final. */
void choose_small_arrays(Program *program);

/* explain.c */
void explain_loops(const Spec *spec, Writer *writer);

/* rows.c */
void defer_rows(Spec *spec);
