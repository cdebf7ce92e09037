/* The names of the built-ins alone, so that asking about one links none. */
#include <string.h>

#include "runtime/matlab/core/search.h"

static const char *const names[] = {
#define MM_BUILTIN(name, ...) #name,
#include "runtime/matlab/builtins/table.def"
};

bool mm_is_builtin_name(const char *name) {
    for (size_t k = 0; k < sizeof names / sizeof *names; k++)
        if (strcmp(names[k], name) == 0)
            return true;
    return false;
}
