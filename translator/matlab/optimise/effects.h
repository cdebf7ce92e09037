/* What may read or change a global, a shared variable or a handle's property without naming it. */
#pragma once

#include "translator/matlab/ir/ir.h"

/* Whether an instruction may run code that does, or links a variable. It goes by the last
 * inference, so in a trial it holds only for the typed copy. */
bool may_reach_places(const Program *program, const Instr *instr);
/* Whether a call of the function may. */
bool body_reaches_places(const Program *program, const Body *body);
