/* Spans: borrowed runs of chars, and the arguments that are made of them. A span is valid for as
 * long as the value that it was taken from. */
#pragma once

#include "darray/text.h"
#include "runtime/matlab/core/call.h"

typedef struct MMSpan {
    const DaChar *chars;
    int64_t length;
} MMSpan;

/* All the elements of a char array. */
static inline MMSpan mm_span(const DArray *chars) {
    return (MMSpan){chars->data, chars->numel};
}

static inline MMSpan mm_span_part(MMSpan span, int64_t first, int64_t end) {
    return (MMSpan){end > first ? span.chars + first : span.chars, end - first};
}

/* The char at `index`, or -1 past the end. */
static inline int mm_span_at(MMSpan span, int64_t index) {
    return index < span.length ? span.chars[index] : -1;
}

/* The white space that trimming removes and that separates numbers: not the no-break spaces. */
static inline bool mm_is_blank(int code) {
    if (code < 0x80)
        return code == ' ' || (code >= '\t' && code <= '\r');
    return code == 0x1680 || (code >= 0x2000 && code <= 0x200A && code != 0x2007) ||
           code == 0x2028 || code == 0x2029 || code == 0x205F || code == 0x3000;
}

static inline bool mm_is_digit(int code) {
    return code >= '0' && code <= '9';
}

/* The value of a digit in the bases up to 36, or 36 if it is none. */
int mm_digit_value(int code);
DaChar mm_lower(DaChar code);
DaChar mm_upper(DaChar code);

/* A row of a char array, gathered in scratch memory if it is not the only one. */
MMSpan mm_span_row(const DArray *chars, int64_t row);
/* In lower case, in scratch memory. */
MMSpan mm_span_folded(MMSpan text);
MMSpan mm_span_trim_start(MMSpan span);
MMSpan mm_span_trim_end(MMSpan span);
/* The first index from `first` on that holds no white space. */
int64_t mm_span_skip_blanks(MMSpan span, int64_t first);
bool mm_span_equal(MMSpan a, MMSpan b, bool ignore_case);
/* The first index from `first` on where `pattern`, which is not empty, begins; or -1. */
int64_t mm_span_find(MMSpan text, MMSpan pattern, int64_t first);

/* A char row, or '' if the span is empty. */
DArray *mm_span_chars(MMSpan span);
/* A char matrix with these rows, padded with blanks. */
DArray *mm_stack_spans(int64_t count, const MMSpan *rows);

/* An argument that is a char row, a string array, or a cell array of char rows. */
typedef struct MMTexts {
    int64_t count;
    DArray *const *items;
    const DArray *array; /* the cell or string array; NULL for a char row and a string scalar */
} MMTexts;

/* Text `index`. A single text stands for as many as are needed. */
static inline MMSpan mm_texts_at(const MMTexts *texts, int64_t index) {
    return mm_span(texts->items[texts->count == 1 ? 0 : index]);
}

static inline bool mm_texts_is_missing(const MMTexts *texts, int64_t index) {
    return da_is_missing(texts->items[texts->count == 1 ? 0 : index]);
}

MMSpan mm_arg_span(const MMCall *call, int index); /* a char row or a string scalar */
MMTexts mm_arg_texts(const MMCall *call, int index);
/* The same, but a missing string is no error. Its span is empty. */
MMTexts mm_arg_texts_or_missing(const MMCall *call, int index);
/* The same, for an argument that has one text, or one for each of `others`. */
MMTexts mm_arg_texts_for(const MMCall *call, int index, const MMTexts *others);
/* Reads the pair `name`, flag, which alone may follow the first `first` arguments. */
bool mm_arg_option(const MMCall *call, int first, const char *name);

/* An array with an element for each text. */
DArray *mm_new_for_each(DaClass cls, const MMTexts *texts);
/* Slots for a result of class `kind` (char, cell or string), and that result once they are set. */
DArray *mm_new_texts(DaClass kind, const MMTexts *model);
DArray *mm_finish_texts(DaClass kind, DArray *slots);
/* The class that the first `count` arguments give together: string, or else cell, or else char. */
DaClass mm_text_class(const MMCall *call, int count);

/* Applies `edit` to a char array, to each string's chars, or to each char array of a cell array,
 * and returns the same kind of value. */
DArray *mm_edit_text(const MMCall *call, int index, DArray *(*edit)(DArray *chars));
/* `chars`, made a string if `model` is one. */
DArray *mm_text_like(const DArray *model, DArray *chars);
