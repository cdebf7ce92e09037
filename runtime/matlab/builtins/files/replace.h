/* Replacing a file all at once. A reader, a crash or a full disk finds the old file or the new one,
 * and never a part. The new one keeps the old one's permissions, and a link stays a link. */
#pragma once

#include <limits.h>

#include "runtime/matlab/builtins/files/contents.h"

typedef struct MMReplacement {
    FILE *file;               /* write here, or to the name below */
    char temporary[PATH_MAX]; /* removed with the temporaries, unless the replacement finishes */
    const char *path, *target;
} MMReplacement;

MMReplacement *mm_begin_replacement(const MMCall *call, const char *path);
void mm_finish_replacement(const MMCall *call, MMReplacement *replacement);
