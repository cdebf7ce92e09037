/* The prototypes of the built-ins. Few sources need them, so a new row rebuilds little. */
#pragma once

#include "runtime/matlab/core/call.h"

#define MM_BUILTIN(name, min_in, max_in, max_out, rule, entry, ...) void entry(const MMCall *call);
#include "runtime/matlab/builtins/table.def"
#undef MM_BUILTIN
