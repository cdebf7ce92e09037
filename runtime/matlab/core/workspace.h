/* A frame's variables by name. A built-in has no frame, so mm_frame is its caller's; with the flag
 * WORKSPACE or CREATES, that frame has its variables in their slots and knows their names. A
 * variable that no code names has no slot, and is kept beside the frame until the frame is left. */
#pragma once

#include "runtime/matlab/core/frame.h"

enum { MM_LONGEST_NAME = 63 };

/* As isvarname says. */
bool mm_is_variable_name(const char *name);
bool mm_is_keyword(const char *name);
extern const char *const mm_keywords[]; /* sorted; ends with NULL */

/* An error unless the frame's variables may be used by name now. */
void mm_require_shared(const MMFrame *frame);
/* The caller of the innermost frame, or the outermost one. It must be shared. */
MMFrame *mm_outer_frame(bool is_base);

/* Borrowed, or NULL if it is unassigned. */
DArray *mm_get_variable(const MMFrame *frame, const char *name);
/* Retains the value, and releases no temporaries. */
void mm_set_variable(MMFrame *frame, const char *name, DArray *value);
/* Where the variable lives until it is next cleared or linked. It holds NULL if it is new. */
DArray **mm_variable_place(MMFrame *frame, const char *name);
/* The variable that lives there, or "". */
const char *mm_name_of_place(const MMFrame *frame, DArray *const *place);
/* A global or persistent variable is unlinked, and keeps its value. */
void mm_clear_variable(MMFrame *frame, const char *name);
/* The names of the assigned variables, sorted, in scratch memory. */
const char **mm_variable_names(const MMFrame *frame, int64_t *count);
/* Sorts names, and gives them as a cell column. */
DArray *mm_sorted_names(const char **names, int64_t count);

/* The global or persistent place that stands in for a variable, or NULL. */
DArray **mm_variable_link(const MMFrame *frame, const char *name);
/* Whether a link is to a variable that nested functions share; in builtins/classes/nesting.c. */
bool mm_is_shared_place(const MMFrame *frame, DArray *const *place);
/* Makes `place` stand in for a variable. That is an error if compiled code names the
 * variable and never declares it global or persistent, for it would not look for the link. */
void mm_link_variable(MMFrame *frame, const char *name, DArray **place);
/* Removes the frame's links to `place`. */
void mm_unlink_place(MMFrame *frame, DArray *const *place);

/* For mm_leave: releases the variables that have no slot. */
void mm_release_extras(MMFrame *frame);
