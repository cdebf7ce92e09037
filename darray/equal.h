/* Whether two values are the same, as isequal and isequaln see it. */
#pragma once

#include "darray/value.h"

/* Plain arrays compare by shape and value, whatever their classes: exactly, except that a double is
 * rounded to meet a single, as for ==. A string scalar is its chars, and the order of fields does
 * not matter. Nesting beyond DA_MAX_NESTING is an error. */
bool da_equal(const DArray *a, const DArray *b, bool nan_equal);

/* Called, if set, on an object before it is compared: one that can hold the same contents in
 * several ways puts itself into one of them. */
extern void (*da_normalise_hook)(const DArray *object);
