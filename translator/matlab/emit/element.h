/* The body of a loop over elements, as kernels and loops over strips both write it. */
#pragma once

#include "translator/matlab/emit/emitter.h"

typedef struct ElementLoop {
    Emitter *emitter;
    NameList lines; /* that come before the statement which uses the element */
    int local_count;
    bool may_fail; /* some line sets `declines` */
} ElementLoop;

/* The element as a name, for code that reads it twice. */
Code named_element(ElementLoop *loop, Code code);
void decline_if(ElementLoop *loop, const char *condition);
/* The same for a loop that cannot be vectorised anyway, and must not go on. */
void stop_if(ElementLoop *loop, const char *condition);
/* As a double, with the loop declining where the function of it would be complex. */
Code within_domain(ElementLoop *loop, DaUnaryOp op, Code operand);

/* An element-wise call's element, of class `cls`, from those of its operands. */
Code unary_element(ElementLoop *loop, const Instr *call, Code operand, DaClass cls);
Code binary_element(ElementLoop *loop, const Instr *call, Code left, Code right, DaClass cls);
