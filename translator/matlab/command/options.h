/* The command line of mm2mpi. */
#pragma once

#include "translator/matlab/translate.h"

typedef enum Action {
    ACTION_TRANSLATE,
    ACTION_RUN,
    ACTION_EXPLAIN,
    ACTION_CHECK,
    ACTION_HELP,
    ACTION_VERSION,
} Action;

typedef struct Options {
    Action action;
    TranslateOptions translate;
    bool prints;        /* the product goes to standard output */
    const char *folder; /* NULL for the default */
    const char *mpi, *cpu;
    int ranks; /* 0 to run without mpirun */
} Options;

extern const char options_help[];

/* Returns false after reporting bad usage. */
bool options_parse(Arena *arena, int argc, char **argv, Options *options);
