/* Showing objects. */
#pragma once

#include "runtime/matlab/builtins/text/buffer.h"

/* Shows a variable by its class's `display` or `disp`. Returns false if it has neither. */
bool mm_echo_object(const char *name, DArray *object);
/* Appends the lines of disp for a class written in M. Returns false for other classes. */
bool mm_put_object(MMBuffer *out, int indent, DArray *object);

/* The variable that a `display` method is showing, for its inputname(1); else NULL. */
extern const char *mm_echoed_name;
