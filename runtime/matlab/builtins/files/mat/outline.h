/* A check of a MAT file's framing, made before matio reads it and after matio writes it.
 *
 * matio trusts the lengths in a file, fills with zeros what is missing, and ignores both failed
 * writes and zlib's checksum. A file that passes here has none of those faults. */
#pragma once

#include "runtime/matlab/builtins/files/mat/variables.h"

/* For each variable of a file of level 4 or 5, in order. */
typedef struct MMOutline {
    const char *name;    /* empty for MATLAB's data about objects, which come last */
    const char *foreign; /* the kind of an object or handle that it holds, or NULL */
    const struct MMOutline *next;
} MMOutline;

/* Returns NULL, or what is wrong. The elements of a plain array that is not chosen go unchecked. */
const char *mm_outline(const MMCall *call, const char *path, MMFormat format,
                       const MMChoice *choice, const MMOutline **first);
