/* Runs M code that is known only at run time. It walks the translator's own syntax trees and calls
 * the runtime as compiled code does, so both mean the same. A built-in that uses this has the flag
 * EVALUATES, which makes the translator link what the text may call. */
#pragma once

#include "runtime/matlab/core/call.h"
#include "runtime/matlab/core/frame.h"

/* Runs text among the variables of `frame`, which must be shared. If outputs are asked for, the
 * text must be one expression, and they are left in `out` as temporaries. */
void mm_evaluate_text(MMFrame *frame, const char *text, int nargout, DArray **out);
/* The value of an expression that sees no variables. */
DArray *mm_evaluate_alone(const char *text);
/* Runs the script of an absolute path in the innermost frame, which must be shared. A function
 * file is called with no arguments. */
void mm_run_file(const char *path);
/* The names in an expression that are not called or indexed, as a sorted cell column. */
DArray *mm_free_names(const char *text);
