/* Sparse matrices as Octave 7 shows them. */
#pragma once

#include "runtime/matlab/builtins/text/buffer.h"

/* Appends the lines of disp(matrix). */
void mm_put_sparse(MMBuffer *out, const DArray *matrix);
