/* Indexing for generated code: core/access.h with the steps spelled as a text, like a format.
 *
 *     mm_write(&s, value, ".(:n)", "grid", 3.0)        s.grid(:, 3) = value
 *
 * ( ) and { } enclose subscripts, and each letter takes its operands from the arguments:
 *     v  a value        n  a double        r  a range of three doubles        :  nothing
 *     .  a field's name */
#pragma once

#include <stdarg.h>

#include "runtime/matlab/compiled/elements.h"
#include "runtime/matlab/core/access.h"

/* The subscript of a letter. */
void mm_read_subscript(char letter, va_list *args, DaSubscript *subscript);

/* One step, or parentheses and then a field. */
DArray *mm_read(DArray *base, const char *path, ...);
/* The same where an object may be met; see mm_step. */
DArray *mm_read_step(DArray *base, MMSequel sequel, int64_t nargout, const char *path, ...);
/* The rest take parentheses alone. */
DArray *mm_view(DArray *base, const char *path, ...);
/* With no output asked for: NULL if the base is a handle that gives none. */
DArray *mm_read_optional(DArray *base, const char *path, ...);
void mm_read_all(int nargout, DArray **out, DArray *base, const char *path, ...);
DArray *mm_read_list(int64_t nargout, DArray *base, const char *path, ...);

/* These end the statement. */
void mm_write(DArray **slot, DArray *value, const char *path, ...);
void mm_write_list(DArray **slot, DArray *list, int64_t first, const char *path, ...);
void mm_erase(DArray **slot, const char *path, ...);

int64_t mm_count_targets(DArray *root, const char *path, ...);
int64_t mm_end_after(int position, int count, DArray *root, const char *path, ...);
