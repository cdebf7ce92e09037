/* What a missing name may have been meant as. */
#pragma once

#include "translator/matlab/resolve/program.h"

/* The nearest name of a function that `file` can call, or NULL if none is near. */
const char *near_spelling(Program *program, const File *file, const char *name);
