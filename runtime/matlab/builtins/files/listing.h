/* Names with wildcards. As in MATLAB, only * is one, and a folder named ** means any depth. */
#pragma once

#include "runtime/matlab/builtins/files/contents.h"

/* The paths that match, in order. A name without a wildcard matches itself if it exists. */
typedef struct MMPaths {
    const char **items;
    int64_t count, capacity;
} MMPaths;

MMPaths mm_match_paths(const MMCall *call, const char *pattern);
bool mm_is_folder(const char *path);
