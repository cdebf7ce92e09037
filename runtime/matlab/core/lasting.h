/* Global and persistent variables, as `clear`, `who` and the end of the program need them. Linking
 * to them is declared in frame.h. */
#pragma once

#include "runtime/matlab/core/frame.h"

typedef struct MMGlobal {
    struct MMGlobal *next;
    DArray *value;
    bool exists;
    char name[];
} MMGlobal;

/* The one record of a name, which is made if there is none. */
MMGlobal *mm_find_global(const char *name);
/* The place of a global. If it is new it takes the value `local`, unless that is NULL. */
DArray **mm_adopt_global(const char *name, DArray *local);
/* Makes a place that holds NULL a persistent variable of the innermost frame's function. */
void mm_keep_persistent(DArray **place);
bool mm_is_global(const MMFrame *frame, const char *name);
/* The names of the globals that exist, as a cell column in no order. */
DArray *mm_global_names(void);
/* Unlinks a global from every frame that keeps names, and releases its value. */
void mm_clear_global(const char *name);
/* Resets the persistent variables of a function, or of all if `name` is NULL. Those of functions
 * that are running stay. */
void mm_clear_persistents(const char *name);
/* Releases every global and persistent value, once no frame is left. */
void mm_release_lasting(void);
