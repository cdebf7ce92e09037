/* Names of variables and fields, made from any text. */
#pragma once

#include "runtime/matlab/builtins/text/span.h"

/* matlab.lang.makeValidName, with its default options. */
DArray *mm_valid_name(MMSpan text);
