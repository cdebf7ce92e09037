/* The format of textscan, parsed. */
#pragma once

#include "runtime/matlab/builtins/text/span.h"

typedef enum MMStepKind {
    MM_STEP_LITERAL,
    MM_STEP_NEWLINE,
    MM_STEP_NUMBER,
    MM_STEP_WORD,   /* %s */
    MM_STEP_QUOTED, /* %q */
    MM_STEP_SET,    /* %[...] */
    MM_STEP_CHARS,  /* %c */
} MMStepKind;

typedef struct MMStep {
    MMStepKind kind;
    DaClass cls; /* of its column */
    bool is_kept, is_negated;
    int64_t width, precision; /* -1 if there is none */
    MMSpan chars;             /* a literal, or a set */
} MMStep;

typedef struct MMPattern {
    MMStep *steps;
    int64_t count;
} MMPattern;

MMPattern mm_parse_pattern(const MMCall *call, MMSpan format);
/* %f, `count` times. */
MMPattern mm_numeric_pattern(int64_t count);
