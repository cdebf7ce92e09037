/* Tags that need their text: see tag.h. */
#include "runtime/matlab/mpi/tag.h"

#include "darray/error.h"
#include "darray/text.h"
#include "runtime/matlab/builtins/text/format.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_DIGITS = 15 };

/* Only the spelling that num2str gives counts: '007', '+7' and '-0' stay text. */
static bool read_whole_number(const char *text, size_t length, int64_t *number) {
    bool is_negative = text[0] == '-';
    const char *digits = text + is_negative;
    size_t count = length - is_negative;
    if (count == 0 || count > MOST_DIGITS || strspn(digits, "0123456789") != count ||
        (digits[0] == '0' && length > 1))
        return false;
    *number = strtoll(text, NULL, 10);
    return true;
}

MMTag mm_tag_from_text(DArray *value) {
    if (!da_is_plain(value) && value->cls != DA_STRING)
        da_fail("Isthmus:mpi:badTag", "A tag must be a number or text, not a %s.",
                da_class_of(value));
    if (!da_is_text(value) && !value->is_complex && value->cls != DA_CHAR && value->numel == 1) {
        double number = da_real_at(value, 0);
        if (mm_is_tag_number(number))
            return (MMTag){.number = (int64_t)number};
    }
    DArray *chars = da_is_text(value) ? value : mm_num2str(value);
    if (!da_is_text(chars))
        da_fail("Isthmus:mpi:badTag", "A tag must have one row, but this one is %s.",
                da_shape_text(value));
    size_t length = 0;
    const char *text = da_utf8_sized(chars, &length);
    if (length > MM_TAG_LIMIT || strlen(text) != length)
        da_fail("Isthmus:mpi:badTag", "A tag must be at most %d bytes of text, without char(0).",
                MM_TAG_LIMIT);
    int64_t number = 0;
    if (read_whole_number(text, length, &number))
        return (MMTag){.number = number};
    return (MMTag){.text = text, .length = (int64_t)length};
}

const char *mm_tag_text(MMTag tag, MMTagText *room) {
    if (tag.text)
        snprintf(room->text, sizeof room->text, "%.*s", (int)tag.length, tag.text);
    else
        snprintf(room->text, sizeof room->text, "%" PRId64, tag.number);
    return room->text;
}

double mm_tag_value(MMTag tag) {
    if (!tag.text)
        return (double)tag.number;
    MMTagText room;
    const char *text = mm_tag_text(tag, &room);
    /* strtod alone would also take spaces, hexadecimal and "infinity". */
    if (text[strspn(text, "0123456789+-.eE")] && strcmp(text + (text[0] == '-'), "Inf") != 0)
        return NAN;
    char *end = NULL;
    double number = strtod(text, &end);
    return end == text || *end ? NAN : number;
}

bool mm_tag_is_pattern(MMTag tag) {
    return tag.text && memchr(tag.text, '*', (size_t)tag.length);
}

/* After a mismatch, only the latest star need take one more character. */
static bool text_matches(const char *pattern, const char *text) {
    const char *after_star = NULL, *retry = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = text;
        } else if (*pattern == *text) {
            pattern++;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

bool mm_tag_matches(MMTag pattern, MMTag tag) {
    if (!mm_tag_is_pattern(pattern))
        return mm_tags_equal(pattern, tag);
    if (pattern.length == 1)
        return true;
    MMTagText pattern_room, tag_room;
    return text_matches(mm_tag_text(pattern, &pattern_room), mm_tag_text(tag, &tag_room));
}
