/* Finding any of several literal patterns, from left to right and without overlap. */
#pragma once

#include "runtime/matlab/builtins/text/span.h"

/* Chars first .. end-1 are the pattern with this number. Begin with MM_BEFORE_TEXT. */
typedef struct MMHit {
    int64_t first, end, pattern;
} MMHit;

#define MM_BEFORE_TEXT ((MMHit){-1, 0, 0})

/* Moves to the next hit, or returns false. Of patterns that begin at one place the first in the
 * list wins. An empty pattern is found before every char and at the end. */
bool mm_next_hit(MMSpan text, const MMTexts *patterns, MMHit *hit);
