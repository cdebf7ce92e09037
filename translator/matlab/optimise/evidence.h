/* What the uses of a value suggest that it is, as bits of Value.wants. */
#pragma once

#include "translator/matlab/ir/ir.h"

enum {
    WANT_SCALAR = 1,  /* it would hardly be anything else */
    WANT_OPERAND = 2, /* of arithmetic, which is mostly on scalars if nothing says otherwise */
    WANT_WHOLE = 4,
    WANT_CHAR = 8,
    WANT_TESTED = 16,
    WANT_ELEMENTS = 32,    /* single elements are read or written */
    WANT_ARRAY = 64,       /* it is indexed, measured or reduced */
    WANT_NEAR_ARRAY = 128, /* it goes into something that is an array */
    WANT_CONTAINER = 256,
    WANT_MADE_ARRAY = 512,    /* it comes from brackets, a range, zeros or the like */
    WANT_COUNTER = 1024,      /* it starts or steps a loop whose variable is a subscript */
    WANT_ROW = 2048,          /* a loop takes numbers from it, column by column */
    WANT_ABSENT = 4096,       /* a loop calls the function that it would shadow */
    WANT_SINGLE = 1 << 16,    /* it is an argument, and a list would keep the call general */
    WANT_CALLED = 1 << 17,    /* parentheses follow it */
    WANT_CARRIED = 1 << 13,   /* a loop hands it to its next pass */
    WANT_FLAGS = 1 << 14,     /* true or false is stored in it */
    WANT_NO_OBJECT = 1 << 18, /* a built-in measures it, where a method might instead */
    WANT_ASKED = 1 << 19,     /* whether it is empty, as a place is before it is set */
    WANTS_AGAINST = WANT_ARRAY | WANT_NEAR_ARRAY | WANT_CONTAINER | WANT_MADE_ARRAY,
    WANT_NUMBER = WANT_SCALAR | WANT_OPERAND,
};

void gather_evidence(const Program *program, const Body *body);
/* Whether it is the phi of a loop's header. */
bool is_carried(const Instr *def);
