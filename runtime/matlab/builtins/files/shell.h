/* Other programs, started with posix_spawn, which copies no memory that MPI has registered. */
#pragma once

#include "runtime/matlab/builtins/files/contents.h"

/* Runs a program from the PATH, and returns its status, or 128 + the signal that ended it. With
 * `output`, that gets what it wrote to both of its streams. `arguments` ends with NULL. */
int mm_run_program(const MMCall *call, const char *const *arguments, MMBytes *output);
