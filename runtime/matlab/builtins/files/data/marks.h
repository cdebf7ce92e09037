/* What separates and surrounds the fields of a data file: delimiters, quotes and comments. */
#pragma once

#include "runtime/matlab/builtins/text/buffer.h"

/* A set of texts, such as delimiters. None is empty. */
typedef struct MMMarks {
    MMSpan *items;
    int64_t count;
} MMMarks;

/* From a text or a cell of texts, with escapes such as \t replaced. */
MMMarks mm_arg_marks(const MMCall *call, int index);
/* One mark for each char. */
MMMarks mm_marks_of_chars(MMSpan chars);
bool mm_starts_at(MMSpan text, int64_t at, MMSpan start);
/* The length of the longest mark that begins at `at`, or 0. */
int64_t mm_mark_at(MMMarks marks, MMSpan text, int64_t at);
/* The length of the LF, CRLF or CR at `at`, or 0. */
static inline int mm_line_end_at(MMSpan text, int64_t at) {
    int code = mm_span_at(text, at);
    return code == '\r' ? 1 + (mm_span_at(text, at + 1) == '\n') : code == '\n';
}
/* One mark begins a comment that stops before the line's end; two begin and end one. Returns where
 * the comment at `at` ends, or `at` if there is none. */
int64_t mm_skip_comment(MMMarks style, MMSpan text, int64_t at);
/* Reads the "text" at *at, in which "" is one quote, and moves past it. Returns false if it has no
 * end; it is then all that is left. */
bool mm_read_quoted(MMSpan text, int64_t *at, MMSpan *content);
/* `set` is what stands between the brackets of %[...], with ranges such as a-z. */
bool mm_is_in_set(MMSpan set, DaChar code);
