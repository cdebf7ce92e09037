/* The expressions that a loop over strips can compute. Each function returns NULL if there is none,
 * and may have marked instructions as members by then; leave_members undoes that. */
#pragma once

#include "translator/matlab/optimise/strips.h"

typedef struct Planner {
    const Program *program;
    Arena *arena;
    Strips *strips;
    InstrList taken;
    int operand_count;
} Planner;

typedef struct Likely {
    DaClass cls; /* of an array whose class is unknown */
    bool scales; /* it may be the scalar side of a matrix operator */
} Likely;

const Strip *plan_argument(Planner *planner, const Instr *user, int index, Likely likely);
const Strip *plan_result(Planner *planner, const Instr *instr, Likely likely);
/* What an access selects of its base. */
const Strip *plan_selection(Planner *planner, const Instr *access, Likely likely);
/* Makes the instruction that gives an argument a member, if it can be one. */
bool take_source(Planner *planner, const Instr *user, int index);
void leave_members(Planner *planner, int kept);

bool is_strip_member(const Instr *instr, const Instr *last);
/* The class to test an array of this type for, or DA_CLASS_COUNT. */
DaClass strip_class(Type type, DaClass likely);
