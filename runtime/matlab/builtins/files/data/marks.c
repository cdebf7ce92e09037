/* Delimiters, quotes and comments, for textscan and for the readers of whole files. */
#include "runtime/matlab/builtins/files/data/marks.h"

#include "runtime/matlab/builtins/text/template.h"

MMMarks mm_arg_marks(const MMCall *call, int index) {
    MMTexts texts = mm_arg_texts(call, index);
    MMMarks marks = {da_scratch(texts.count + 1, sizeof(MMSpan)), 0};
    for (int64_t k = 0; k < texts.count; k++)
        if (mm_texts_at(&texts, k).length > 0)
            marks.items[marks.count++] = mm_span(mm_unescape(mm_texts_at(&texts, k)));
    return marks;
}

MMMarks mm_marks_of_chars(MMSpan chars) {
    MMMarks marks = {da_scratch(chars.length + 1, sizeof(MMSpan)), chars.length};
    for (int64_t k = 0; k < chars.length; k++)
        marks.items[k] = mm_span_part(chars, k, k + 1);
    return marks;
}

bool mm_starts_at(MMSpan text, int64_t at, MMSpan start) {
    for (int64_t k = 0; k < start.length; k++)
        if (mm_span_at(text, at + k) != start.chars[k])
            return false;
    return true;
}

int64_t mm_mark_at(MMMarks marks, MMSpan text, int64_t at) {
    int64_t longest = 0;
    for (int64_t k = 0; k < marks.count; k++)
        if (marks.items[k].length > longest && mm_starts_at(text, at, marks.items[k]))
            longest = marks.items[k].length;
    return longest;
}

int64_t mm_skip_comment(MMMarks style, MMSpan text, int64_t at) {
    if (style.count == 0 || !mm_starts_at(text, at, style.items[0]))
        return at;
    if (style.count > 1) {
        int64_t end = mm_span_find(text, style.items[1], at + style.items[0].length);
        return end < 0 ? text.length : end + style.items[1].length;
    }
    while (at < text.length && !mm_line_end_at(text, at))
        at++;
    return at;
}

bool mm_read_quoted(MMSpan text, int64_t *at, MMSpan *content) {
    int64_t first = *at + 1, end = first, pairs = 0;
    for (; end < text.length; end++) {
        if (text.chars[end] != '"')
            continue;
        if (mm_span_at(text, end + 1) != '"')
            break;
        pairs++;
        end++;
    }
    *content = mm_span_part(text, first, end);
    if (pairs > 0) {
        DaChar *chars = da_scratch(content->length, sizeof *chars);
        *content = (MMSpan){chars, content->length - pairs};
        for (int64_t k = first; k < end; k += 1 + (text.chars[k] == '"'))
            *chars++ = text.chars[k];
    }
    *at = end + (end < text.length);
    return end < text.length;
}

bool mm_is_in_set(MMSpan set, DaChar code) {
    for (int64_t k = 0; k < set.length; k++) {
        DaChar first = set.chars[k];
        if (k + 2 < set.length && set.chars[k + 1] == '-' && first <= set.chars[k + 2])
            k += 2;
        if (code >= first && code <= set.chars[k])
            return true;
    }
    return false;
}
