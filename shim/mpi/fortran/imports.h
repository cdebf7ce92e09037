/* Changes which function a loaded library calls by a name, and leaves every other caller alone. */
#pragma once

#include <stdbool.h>

typedef void ShimFunction(void);

/* Looks at each library whose file name passes `chooses`. `replace` gives the function for a name
 * that it imports, or NULL to leave that one. Returns how many libraries that was, or -1 if one
 * cannot be changed. */
int shim_rebind_imports(bool (*chooses)(const char *file),
                        ShimFunction *(*replace)(const char *name));
