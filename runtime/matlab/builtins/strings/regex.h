/* Searching with a regular expression. Only regex.c refers to PCRE2. */
#pragma once

#include "runtime/matlab/builtins/text/span.h"

typedef enum MMRegexMode {
    MM_IGNORE_CASE = 1,
    MM_DOT_EXCEPT_NEWLINE = 2,
    MM_LINE_ANCHORS = 4,
    MM_FREE_SPACING = 8,
    MM_EMPTY_MATCH = 16,
    MM_ONCE = 32,
} MMRegexMode;

/* If the argument is the name of a mode or of its opposite, changes `modes` and returns true. */
bool mm_read_regex_mode(const char *word, unsigned *modes);

/* Chars first .. end-1 of the text, from 0. */
typedef struct MMExtent {
    int64_t first, end;
} MMExtent;

typedef struct MMMatch {
    MMExtent whole;
    MMExtent *named; /* one for each name */
    MMExtent *tokens;
    int token_count;
} MMMatch;

/* In scratch memory, but for the names, which last until the next search. */
typedef struct MMMatches {
    MMSpan text;
    MMMatch *items;
    int64_t count;
    bool has_tokens; /* the pattern has */
    const char *const *names;
    int name_count;
} MMMatches;

MMMatches mm_regex_search(const MMCall *call, MMSpan text, MMSpan pattern, unsigned modes);

static inline MMSpan mm_matched(const MMMatches *matches, MMExtent extent) {
    return mm_span_part(matches->text, extent.first, extent.end);
}
