/* Finding code while the program runs: the search path, and the way into the interpreter. Only a
 * program that needs them fills in the first or links the second. */
#pragma once

#include "runtime/matlab/core/call.h"
#include "runtime/matlab/core/frame.h"

/* Stands for the file of code that was given as text. */
#define MM_TEXT_FILE "<text>"

/* What the translator knew. Its paths are absolute. */
typedef struct MMSearch {
    const char *origin;         /* where the names of the compiled files start from */
    const char *const *folders; /* the search path; ends with NULL */
    const char *const *library; /* the folders of our own M functions; ends with NULL */
    bool octave_strings;
} MMSearch;
extern MMSearch mm_search;

/* Changes whenever a name may have come to mean another file. */
extern unsigned mm_search_version;

/* The search path now, without the current folder; ends with NULL. */
const char *const *mm_search_path(void);
/* These take an absolute path. A folder that is there already moves. */
void mm_add_folder(const char *folder, bool at_end);
bool mm_remove_folder(const char *folder);

/* Paths that these return are absolute and in scratch memory; NULL means that there is none. */

/* What a path names, with links followed. */
const char *mm_real_path(const char *path);
/* The file of a frame or an MMFunction, which need not exist any more. */
const char *mm_source_path(const char *file);
/* A file or folder, in the current folder or along the search path. */
const char *mm_find_on_path(const char *relative);
/* The M-file of a name that may have package dots. The first looks where mm_find_on_path does. */
const char *mm_find_user_file(const char *name);
const char *mm_find_library_file(const char *name);
const char *mm_find_private_file(const char *name, const char *calling_file);
bool mm_is_library_file(const char *file);
/* Whether there is such a built-in, linked or not. */
bool mm_is_builtin_name(const char *name);

/* The file whose code a frame is running, or whose code gave it the text that it is running. */
const char *mm_running_file(const MMFrame *frame);
/* Whether code in `file` may use a function whose MMFunction has this scope. */
bool mm_sees(const char *file, const char *scope);

/* All NULL unless main() has called mm_start_interpreter. */
typedef struct MMInterpreter {
    const MMFunction *(*find)(const char *name);
    const MMFunction *(*find_by_key)(const char *key);
    DArray *(*make_handle)(const char *text); /* of "@..."; it captures nothing */
} MMInterpreter;
extern MMInterpreter mm_interpreter;

void mm_start_interpreter(void);
