/* What the files that write small arrays share. Each form is spelled out element by element. */
#pragma once

#include "translator/matlab/emit/emitter.h"
#include "translator/matlab/infer/small.h"

/* An argument of fixed shape, whose elements can be read any number of times. */
typedef struct Operand {
    Code code;
    int rows, cols;
} Operand;

/* small_value.c */
/* Declares a constant. The braces that hold it are open until close_bindings. */
Code bind(Emitter *emitter, Code code);
void close_bindings(Emitter *emitter);
Operand operand_of(Emitter *emitter, const Instr *instr, int index);
/* As a double; a scalar is every element. */
Code element_at(Emitter *emitter, Operand operand, int index);
/* An array of the type's shape, or a scalar. */
Code gathered(Emitter *emitter, Type type, const Code *elements);

/* small_block.c */
void emit_block_read(Emitter *emitter, const Instr *instr);
void emit_block_write(Emitter *emitter, const Instr *instr);
