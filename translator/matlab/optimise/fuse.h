/* Groups of element-wise instructions that one kernel can do; see runtime/matlab/fused/formula.h.
 */
#pragma once

#include "runtime/matlab/fused/formula.h"
#include "translator/matlab/ir/ir.h"

typedef enum FusionEnd { FUSION_VALUE, FUSION_STORE, FUSION_REDUCTION } FusionEnd;

/* Its members are not written where they stand, but at the last instruction, for when the kernel
 * declines. They are operators, and the slices that those read. */
struct Fusion {
    FusionEnd end;
    MMClosing closing;
    Instr *top;        /* the operator whose value the kernel computes */
    Instr *last;       /* the same, or the store or the reduction that takes the value */
    bool is_single;    /* its arrays and its value are of singles */
    InstrList members; /* in order, without `last` */
};

void fuse_formulas(const Program *program, Spec *spec);

/* The member that makes an argument, or NULL. */
const Instr *fused_source(const Instr *instr, int index);
/* An argument that the kernel gets as a double. */
bool is_fused_number(const Instr *instr, int index);
/* Whether a matrix operator is a column times a row, which is .* with expansion. */
bool is_outer_product(const Instr *instr);
