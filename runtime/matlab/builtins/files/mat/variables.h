/* Variables on their way to or from a file. */
#pragma once

#include "runtime/matlab/builtins/files/contents.h"

typedef enum MMFormat {
    MM_MAT4,
    MM_MAT6, /* level 5 */
    MM_MAT7, /* level 5, compressed */
    MM_MAT73,
    MM_OCTAVE_TEXT,
    MM_ASCII,
} MMFormat;

typedef struct MMVariables {
    DArray *values;  /* a 1x1 struct */
    DArray *globals; /* a 1x1 struct that has a field for each of them that is global */
} MMVariables;

/* The names that load or save was given. With none, it means all. */
typedef struct MMChoice {
    const char **patterns;
    int count;
    int first_regexp; /* those before it are names, perhaps with wildcards */
} MMChoice;

MMVariables mm_no_variables(void);
void mm_add_variable(MMVariables variables, const char *name, DArray *value, bool is_global);

/* Has room for all the arguments of the call. */
MMChoice mm_new_choice(const MMCall *call);
/* Takes a name, a pattern or -regexp. Returns false for any other option. */
bool mm_extend_choice(MMChoice *choice, const char *word);
bool mm_pattern_matches(const MMChoice *choice, int index, const char *name);
bool mm_is_chosen(const MMChoice *choice, const char *name);

/* By the file's first bytes. Level 5 is always MM_MAT7. */
MMFormat mm_format_of(const MMCall *call, const char *path);
_Noreturn void mm_fail_damaged(const MMCall *call, const char *path, const char *cause);
/* For a variable that holds what only MATLAB or Octave can read. */
_Noreturn void mm_fail_foreign(const MMCall *call, const char *path, const char *name,
                               const char *kind);

/* Tagged structs stay as they are in the file. */
MMVariables mm_read_mat(const MMCall *call, const char *path, MMFormat format,
                        const MMChoice *choice);
MMVariables mm_read_octave_text(const MMCall *call, const char *path, const MMChoice *choice);

typedef struct MMMatTarget {
    const char *path;
    const char *shown_path; /* for messages */
    MMFormat format;
    bool compresses;
} MMMatTarget;

/* Returns only if the whole file was written. */
void mm_write_mat(const MMCall *call, MMMatTarget target, MMVariables variables);
