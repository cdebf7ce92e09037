/* What the two files that write a loop over strips share. */
#pragma once

#include "translator/matlab/emit/element.h"
#include "translator/matlab/optimise/strips.h"

/* A strip of a named array, which a store into that array may overlap. */
typedef struct Reading {
    const Variable *variable;
    const Strip *strip;
    const char *name;
} Reading;

typedef struct StripWriter {
    Emitter *emitter;
    ElementLoop loop;
    NameList declarations, tests, spreadings;
    LIST(Reading) readings;
    int name_count;
} StripWriter;

/* Element `i` as C, and the MMSize of the whole; a number has none. */
typedef struct Term {
    Code code;
    const char *size;
} Term;

void add_declaration(StripWriter *writer, const char *pattern, ...)
    __attribute__((format(printf, 2, 3)));
void require(StripWriter *writer, const char *pattern, ...) __attribute__((format(printf, 2, 3)));

Term strip_term(StripWriter *writer, const Strip *strip);
/* Declares the MMStrip of a slice of `window`, or of the line that a pick chooses from. */
const char *declare_line(StripWriter *writer, const Strip *selection, const char *window);
bool has_unit_step(const Strip *selection);
/* The index that a pick reaches in its line on pass `i`. */
Term picked_index(StripWriter *writer, const Strip *pick, const char *line);
/* A scalar subscript, as an integer that is outside every array unless it is valid. */
const char *bound_text(Emitter *emitter, const Instr *instr, int index);
