/* MATLAB's regular expressions, rewritten in the syntax of PCRE2. Results are in scratch memory. */
#pragma once

#include "runtime/matlab/builtins/text/span.h"

/* A pair of capturing parentheses. Only the outermost are tokens. Just before a token comes an
 * empty group, which records where it was expected, and whether the match came that way at all. */
typedef struct MMGroup {
    int number; /* as PCRE2 counts */
    int name;   /* its place among the names, or -1 */
    bool is_token;
    bool is_in_alternative;
} MMGroup;

enum { MM_MAX_LOOKBEHINDS = 100 };

typedef struct MMRegexSyntax {
    MMSpan pattern;
    MMGroup *groups;
    const char **names;
    int group_count, name_count;
    /* Those that were taken out. Callout 2k asks that number k ends here, and 2k + 1 that it does
     * not. Each makes callout 0 wherever it ends, and then fails. */
    MMSpan lookbehinds[MM_MAX_LOOKBEHINDS];
    int lookbehind_count;
} MMRegexSyntax;

typedef struct MMRegexDialect {
    bool is_free_spacing;
    bool separates_lookbehinds; /* PCRE2 itself takes only those of fixed length */
} MMRegexDialect;

void mm_translate_regex(const MMCall *call, MMSpan pattern, MMRegexDialect dialect,
                        MMRegexSyntax *syntax);
/* The char that the text after a backslash at `*at` stands for. Moves `*at` past it. */
DaChar mm_read_regex_escape(MMSpan text, int64_t *at);
