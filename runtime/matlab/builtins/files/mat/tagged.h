/* Strings, function handles and objects, which a MAT file cannot hold plainly, as tagged structs
 * around their wire encoding. docs/files.md gives the format. */
#pragma once

#include "runtime/matlab/builtins/files/mat/variables.h"

static inline bool mm_needs_tag(const DArray *value) {
    return value->cls == DA_STRING || value->cls == DA_HANDLE || value->cls == DA_OBJECT;
}

DArray *mm_tagged(DArray *value);
/* Restores, in place, every tagged struct in variables that were just read. */
void mm_untag(const MMCall *call, const char *path, MMVariables variables);
