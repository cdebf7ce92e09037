/* Spans of chars, and the readers of text arguments. */
#include "runtime/matlab/builtins/text/span.h"

#include <string.h>

#include "runtime/matlab/builtins/builtin.h"

int mm_digit_value(int code) {
    if (mm_is_digit(code))
        return code - '0';
    if (code >= 'a' && code <= 'z')
        return code - 'a' + 10;
    return code >= 'A' && code <= 'Z' ? code - 'A' + 10 : 36;
}

MMSpan mm_span_row(const DArray *chars, int64_t row) {
    if (chars->rows == 1)
        return mm_span(chars);
    const DaChar *all = chars->data;
    DaChar *gathered = da_scratch(chars->cols, sizeof(DaChar));
    for (int64_t col = 0; col < chars->cols; col++)
        gathered[col] = all[row + col * chars->rows];
    return (MMSpan){gathered, chars->cols};
}

MMSpan mm_span_folded(MMSpan text) {
    DaChar *chars = da_scratch(text.length, sizeof *chars);
    for (int64_t k = 0; k < text.length; k++)
        chars[k] = mm_lower(text.chars[k]);
    return (MMSpan){chars, text.length};
}

int64_t mm_span_skip_blanks(MMSpan span, int64_t first) {
    while (first < span.length && mm_is_blank(span.chars[first]))
        first++;
    return first;
}

MMSpan mm_span_trim_start(MMSpan span) {
    return mm_span_part(span, mm_span_skip_blanks(span, 0), span.length);
}

MMSpan mm_span_trim_end(MMSpan span) {
    while (span.length > 0 && mm_is_blank(span.chars[span.length - 1]))
        span.length--;
    return span;
}

bool mm_span_equal(MMSpan a, MMSpan b, bool ignore_case) {
    if (a.length != b.length)
        return false;
    if (!ignore_case)
        return a.length == 0 || memcmp(a.chars, b.chars, a.length * sizeof(DaChar)) == 0;
    for (int64_t k = 0; k < a.length; k++)
        if (a.chars[k] != b.chars[k] && mm_lower(a.chars[k]) != mm_lower(b.chars[k]))
            return false;
    return true;
}

int64_t mm_span_find(MMSpan text, MMSpan pattern, int64_t first) {
    const char *bytes = (const char *)text.chars;
    size_t size = text.length * sizeof(DaChar), pattern_size = pattern.length * sizeof(DaChar);
    for (size_t offset = first * sizeof(DaChar); offset + pattern_size <= size; offset++) {
        const char *found = memmem(bytes + offset, size - offset, pattern.chars, pattern_size);
        if (!found)
            break;
        offset = found - bytes;
        if (offset % sizeof(DaChar) == 0) /* else the bytes matched across chars */
            return offset / sizeof(DaChar);
    }
    return -1;
}

DArray *mm_span_chars(MMSpan span) {
    DArray *chars = da_new_matrix(DA_CHAR, span.length > 0, span.length);
    if (span.length > 0)
        memcpy(chars->data, span.chars, span.length * sizeof(DaChar));
    return chars;
}

DArray *mm_stack_spans(int64_t count, const MMSpan *rows) {
    int64_t width = 0;
    for (int64_t row = 0; row < count; row++)
        if (rows[row].length > width)
            width = rows[row].length;
    DArray *matrix = da_new_matrix(DA_CHAR, count == 1 && width == 0 ? 0 : count, width);
    DaChar *chars = matrix->data;
    for (int64_t row = 0; row < count; row++)
        for (int64_t col = 0; col < width; col++)
            chars[row + col * count] = col < rows[row].length ? rows[row].chars[col] : ' ';
    return matrix;
}

static _Noreturn void fail_not_text(const MMCall *call, int index) {
    mm_fail(call, "MATLAB:string:MustBeCharCellArrayOrString",
            "argument %d must be a char row, a string or a cell array of char rows", index + 1);
}

MMSpan mm_arg_span(const MMCall *call, int index) {
    if (!da_is_text(call->args[index]))
        mm_fail(call, "MATLAB:string:MustBeSingleString",
                "argument %d must be a char row or a string", index + 1);
    return mm_span(da_chars(call->args[index]));
}

MMTexts mm_arg_texts_or_missing(const MMCall *call, int index) {
    const DArray *value = call->args[index];
    if (value->cls == DA_STRING)
        return (MMTexts){value->numel, da_slots(value), value->numel == 1 ? NULL : value};
    if (da_is_text(value))
        return (MMTexts){1, &call->args[index], NULL};
    if (value->cls != DA_CELL)
        fail_not_text(call, index);
    DArray *const *items = da_slots(value);
    for (int64_t k = 0; k < value->numel; k++)
        if (items[k]->cls != DA_CHAR || !da_is_text(items[k]))
            fail_not_text(call, index);
    return (MMTexts){value->numel, items, value};
}

MMTexts mm_arg_texts(const MMCall *call, int index) {
    MMTexts texts = mm_arg_texts_or_missing(call, index);
    for (int64_t k = 0; call->args[index]->cls == DA_STRING && k < texts.count; k++)
        if (mm_texts_is_missing(&texts, k))
            mm_fail(call, "MATLAB:string:MissingNotSupported", "argument %d has a missing string",
                    index + 1);
    return texts;
}

MMTexts mm_arg_texts_for(const MMCall *call, int index, const MMTexts *others) {
    MMTexts texts = mm_arg_texts_or_missing(call, index);
    if (texts.count != 1 && !(others->array && da_same_shape(texts.array, others->array)))
        mm_fail(call, "MATLAB:string:InvalidArgumentSize",
                "argument %d must be one text, or have the size of the others", index + 1);
    return texts;
}

DArray *mm_new_for_each(DaClass cls, const MMTexts *texts) {
    return texts->array ? da_new(cls, false, texts->array->ndims, texts->array->dims)
                        : da_new_matrix(cls, 1, 1);
}

DArray *mm_new_texts(DaClass kind, const MMTexts *model) {
    return mm_new_for_each(kind == DA_STRING ? DA_STRING : DA_CELL, model);
}

DArray *mm_finish_texts(DaClass kind, DArray *slots) {
    return kind == DA_CHAR ? da_slots(slots)[0] : slots;
}

DaClass mm_text_class(const MMCall *call, int count) {
    DaClass kind = DA_CHAR;
    for (int arg = 0; arg < count && kind != DA_STRING; arg++)
        if (call->args[arg]->cls == DA_STRING || call->args[arg]->cls == DA_CELL)
            kind = call->args[arg]->cls;
    return kind;
}

bool mm_arg_option(const MMCall *call, int first, const char *name) {
    if (call->nargin <= first)
        return false;
    if (call->nargin != first + 2 || !mm_arg_is(call, first, name))
        mm_fail(call, "MATLAB:string:UnrecognizedParameterName",
                "the only option is '%s', followed by true or false", name);
    return mm_arg_flag(call, first + 1);
}

DArray *mm_edit_text(const MMCall *call, int index, DArray *(*edit)(DArray *chars)) {
    DArray *value = call->args[index];
    if (value->cls == DA_CHAR)
        return edit(value);
    if (value->cls != DA_CELL && value->cls != DA_STRING)
        fail_not_text(call, index);
    DArray *result = da_new(value->cls, false, value->ndims, value->dims);
    size_t mark = da_mark();
    for (int64_t k = 0; k < value->numel; k++) {
        if (da_slots(value)[k]->cls == DA_CHAR)
            da_store(&da_slots(result)[k], edit(da_slots(value)[k]));
        else if (value->cls == DA_CELL)
            fail_not_text(call, index);
        da_drain(mark);
    }
    return result;
}

DArray *mm_text_like(const DArray *model, DArray *chars) {
    return model->cls == DA_STRING ? da_string(chars) : chars;
}
