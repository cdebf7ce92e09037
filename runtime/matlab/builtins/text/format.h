/* What the rest of the runtime needs of the text built-ins. Results are temporaries. */
#pragma once

#include "darray/elementwise.h"

/* sprintf: args[0] is the format. The result is a char row, 1x0 if there are no characters. */
DArray *mm_format(int count, DArray *const *args);
/* num2str with one argument. Text is returned as chars. */
DArray *mm_num2str(DArray *value);
/* An operator with strings on either side: + joins, comparisons compare, and the rest are errors.
 */
DArray *mm_string_binary(DaBinaryOp op, DArray *left, DArray *right);
/* Joins the elements of whatever converts to strings, with expansion, as class `kind`. */
DArray *mm_append_texts(DaClass kind, int count, DArray *const *values);
