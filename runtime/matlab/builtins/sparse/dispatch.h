/* For the main() of a program that can make sparse matrices, which alone links their built-ins. */
#pragma once

/* Sets mm_sparse_dispatch. */
void mm_start_sparse(void);
