/* What formulas and strips share: their instructions wait, and are all done at the last one. */
#pragma once

#include "translator/matlab/ir/ir.h"

/* Whether an instruction waits for the same last one as the others of its group. */
typedef bool Membership(const Instr *instr, const Instr *last);

bool can_wait(const Program *program, const Instr *instr, const Instr *last, Membership *is_member);
/* The `count` members before `last`, in order. It sees to it that their operands last as long. */
InstrList gather_members(Body *body, Instr *last, int count, Membership *is_member);
