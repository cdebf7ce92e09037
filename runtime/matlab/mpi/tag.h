/* A tag is identified by its num2str text. One whose text is a whole number of up to 15 digits is
 * kept as that number, so the usual tags are never formatted, and 7 and '7' are still one tag. */
#pragma once

#include "darray/value.h"

#include <string.h>

enum { MM_TAG_LIMIT = 1024 }; /* bytes of text */
#define MM_TAG_NUMBER_LIMIT INT64_C(999999999999999)

typedef struct MMTag {
    const char *text; /* UTF-8, not NUL-terminated; NULL for a number */
    union {
        int64_t number;
        int64_t length;
    };
} MMTag;

/* The text may lie in scratch memory. Raises an error if the value is no tag. */
MMTag mm_tag_from_text(DArray *value);

static inline bool mm_is_tag_number(double number) {
    return __builtin_fabs(number) <= MM_TAG_NUMBER_LIMIT && number == (double)(int64_t)number;
}

static inline MMTag mm_tag(DArray *value) {
    if (value->cls == DA_DOUBLE && value->numel == 1 && !value->is_complex) {
        double number = *(const double *)value->data;
        if (mm_is_tag_number(number))
            return (MMTag){.number = (int64_t)number};
    }
    return mm_tag_from_text(value);
}

static inline bool mm_tags_equal(MMTag a, MMTag b) {
    if (a.number != b.number || !a.text != !b.text)
        return false;
    return !a.text || memcmp(a.text, b.text, (size_t)a.length) == 0;
}

typedef struct MMTagText {
    char text[MM_TAG_LIMIT + 1];
} MMTagText;

/* Writes the NUL-terminated text into `room`, and returns it. */
const char *mm_tag_text(MMTag tag, MMTagText *room);
/* The number that the text spells, or NaN. */
double mm_tag_value(MMTag tag);

/* In a pattern, * stands for any text. */
bool mm_tag_is_pattern(MMTag tag);
bool mm_tag_matches(MMTag pattern, MMTag tag);
