/* Statements on vectors that become a C loop where they stand; see compiled/strips.h in the
 * runtime.
 *
 * A formula's kernel costs some hundred nanoseconds to start, which is nothing beside a long array
 * but all of the time for a short one. Such a loop starts at once, and knows fewer shapes. */
#pragma once

#include "translator/matlab/ir/ir.h"

typedef enum StripKind {
    STRIP_NUMBER,    /* argument `index` of the instruction */
    STRIP_WHOLE,     /* the same */
    STRIP_SLICE,     /* the instruction's base, along subscript `index` */
    STRIP_PICK,      /* the same, at the places in `left` */
    STRIP_RANGE,     /* the rest are results of the instruction */
    STRIP_TRANSPOSE, /* of `left` */
    STRIP_OPERATOR,  /* on `left`, and on `right` if there is one */
} StripKind;

/* A node of the expression that the loop computes. */
typedef struct Strip {
    StripKind kind;
    const Instr *instr;
    int index;
    DaClass cls;
    bool is_loose; /* it is likely enough to be a scalar that the loop allows for it */
    const struct Strip *left, *right;
} Strip;

typedef enum StripEnd {
    STRIPS_VALUE,
    STRIPS_STORE,  /* `other` is the target: a slice, or a pick */
    STRIPS_MASKED, /* `other` is a mask of the target */
    STRIPS_SUM,
    STRIPS_MEAN,
    STRIPS_PROD,
    STRIPS_MAX,
    STRIPS_MIN,
    STRIPS_NORM,
    STRIPS_NNZ,
    STRIPS_ANY,
    STRIPS_ALL,
    STRIPS_FIND,
    STRIPS_PRODUCT, /* from here, `other` is the second argument */
    STRIPS_DOT,
    STRIPS_EQUAL,
    STRIPS_MEMBER,
    /* From here there is no loop. The first member is a row or a column of a sparse matrix. */
    STRIPS_ENTRIES,
    STRIPS_LINE_PRODUCT,
} StripEnd;

/* Its members are written at the last instruction, for when the loop declines. */
struct Strips {
    StripEnd end;
    Instr *last;
    InstrList members; /* in order, without `last` */
    const Strip *value, *other;
    int dim;            /* that a reduction names, or 0; of a sparse line, the colon's place */
    int longest;        /* the count above which other code is quicker or differs, or 0 */
    Variable *boxes[2]; /* for scalar results that are temporaries and must be boxed */
};

void plan_strips(const Program *program, Spec *spec);
/* Whether a general call is likely to become such a loop, and so to need no box for an operand. */
bool suits_strips(const Instr *instr);

/* The range that a subscript of a slice is, or NULL for a colon. */
const Instr *slice_range(const Strip *slice);
