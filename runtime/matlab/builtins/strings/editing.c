/* Edits of each text of an array, which keep its class and leave missing strings missing: replace,
 * erase, reverse, strip and pad. Also count, which finds what replace would. */
#include <string.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/strings/finding.h"
#include "runtime/matlab/builtins/text/buffer.h"

bool mm_next_hit(MMSpan text, const MMTexts *patterns, MMHit *hit) {
    int64_t at = hit->end + (hit->end == hit->first);
    if (patterns->count == 1 && patterns->items[0]->numel > 0) {
        at = mm_span_find(text, mm_texts_at(patterns, 0), at);
        *hit = (MMHit){at, at + patterns->items[0]->numel, 0};
        return at >= 0;
    }
    for (; at <= text.length; at++) {
        for (int64_t k = 0; k < patterns->count; k++) {
            MMSpan pattern = mm_texts_at(patterns, k);
            *hit = (MMHit){at, at + pattern.length, k};
            if (hit->end <= text.length &&
                mm_span_equal(mm_span_part(text, at, hit->end), pattern, false))
                return true;
        }
    }
    return false;
}

typedef void Edit(MMBuffer *out, MMSpan text, const void *how);

static void edit_each(const MMCall *call, Edit *edit, const void *how) {
    MMTexts texts = mm_arg_texts_or_missing(call, 0);
    DArray *result = mm_new_texts(call->args[0]->cls, &texts);
    MMBuffer out;
    mm_buffer_init(&out);
    for (int64_t k = 0; k < texts.count; k++) {
        if (mm_texts_is_missing(&texts, k))
            continue;
        out.length = 0;
        edit(&out, mm_texts_at(&texts, k), how);
        da_store(&da_slots(result)[k], mm_span_chars(mm_buffer_since(&out, 0)));
    }
    call->out[0] = mm_finish_texts(call->args[0]->cls, result);
}

typedef struct Exchange {
    MMTexts olds, news;
} Exchange;

static void put_replaced(MMBuffer *out, MMSpan text, const void *how) {
    const Exchange *exchange = how;
    int64_t done = 0;
    for (MMHit hit = MM_BEFORE_TEXT; mm_next_hit(text, &exchange->olds, &hit); done = hit.end) {
        mm_put_span(out, mm_span_part(text, done, hit.first));
        mm_put_span(out, mm_texts_at(&exchange->news, hit.pattern));
    }
    mm_put_span(out, mm_span_part(text, done, text.length));
}

/* With two arguments it is erase. */
void mm_builtin_replace(const MMCall *call) {
    DArray *empty = da_text("");
    Exchange exchange = {mm_arg_texts(call, 1),
                         call->nargin > 2 ? mm_arg_texts(call, 2) : (MMTexts){1, &empty, NULL}};
    if (exchange.news.count != 1 && exchange.news.count != exchange.olds.count)
        mm_fail(call, "MATLAB:string:ReplacementsMustMatchSize",
                "there must be one new text, or one for each old text");
    edit_each(call, put_replaced, &exchange);
}

static MMTexts folded_texts(MMTexts texts) {
    DArray **items = da_scratch(texts.count, sizeof *items);
    for (int64_t k = 0; k < texts.count; k++)
        items[k] = mm_span_chars(mm_span_folded(mm_texts_at(&texts, k)));
    return (MMTexts){texts.count, items, texts.array};
}

void mm_builtin_count(const MMCall *call) {
    MMTexts texts = mm_arg_texts_or_missing(call, 0), patterns = mm_arg_texts(call, 1);
    if (mm_arg_option(call, 2, "IgnoreCase")) {
        texts = folded_texts(texts);
        patterns = folded_texts(patterns);
    }
    call->out[0] = mm_new_for_each(DA_DOUBLE, &texts);
    for (int64_t k = 0; k < texts.count; k++) {
        double count = 0;
        for (MMHit hit = MM_BEFORE_TEXT; mm_next_hit(mm_texts_at(&texts, k), &patterns, &hit);)
            count++;
        da_set_real_at(call->out[0], k, count);
    }
}

/* The two halves of a char beyond 16 bits stay in order. */
static void put_reversed(MMBuffer *out, MMSpan text, const void *how) {
    enum { HALF_MASK = 0xFC00, HIGH_HALF = 0xD800, LOW_HALF = 0xDC00 };
    (void)how;
    for (int64_t end = text.length; end > 0;) {
        bool is_pair = end > 1 && (text.chars[end - 1] & HALF_MASK) == LOW_HALF &&
                       (text.chars[end - 2] & HALF_MASK) == HIGH_HALF;
        mm_put_span(out, mm_span_part(text, end - 1 - is_pair, end));
        end -= 1 + is_pair;
    }
}

void mm_builtin_reverse(const MMCall *call) {
    edit_each(call, put_reversed, NULL);
}

typedef struct Margins {
    bool left, right;
    int filler; /* a char, or -1 for white space */
    int64_t width;
} Margins;

/* Reads a side and a char, in that order and both optional, from argument `arg` on. */
static void read_margins(const MMCall *call, int arg, Margins *margins) {
    bool is_left = mm_arg_is(call, arg, "left"), is_right = mm_arg_is(call, arg, "right");
    if (is_left || is_right || mm_arg_is(call, arg, "both")) {
        margins->left = !is_right;
        margins->right = !is_left;
        arg++;
    }
    if (arg == call->nargin)
        return;
    MMSpan filler = mm_arg_span(call, arg);
    if (filler.length != 1 || arg + 1 < call->nargin)
        mm_fail(call, "MATLAB:string:InvalidSide",
                "argument %d must be 'left', 'right', 'both', or one char that comes last",
                arg + 1);
    margins->filler = filler.chars[0];
}

static bool is_filler(const Margins *margins, DaChar code) {
    return margins->filler < 0 ? mm_is_blank(code) : code == margins->filler;
}

static void put_stripped(MMBuffer *out, MMSpan text, const void *how) {
    const Margins *margins = how;
    int64_t first = 0, end = text.length;
    while (margins->left && first < end && is_filler(margins, text.chars[first]))
        first++;
    while (margins->right && first < end && is_filler(margins, text.chars[end - 1]))
        end--;
    mm_put_span(out, mm_span_part(text, first, end));
}

void mm_builtin_strip(const MMCall *call) {
    Margins margins = {.left = true, .right = true, .filler = -1};
    read_margins(call, 1, &margins);
    edit_each(call, put_stripped, &margins);
}

static void put_padded(MMBuffer *out, MMSpan text, const void *how) {
    const Margins *margins = how;
    int64_t lack = margins->width > text.length ? margins->width - text.length : 0;
    int64_t before = margins->left ? lack / (1 + margins->right) : 0;
    mm_put_repeated(out, (DaChar)margins->filler, before);
    mm_put_span(out, text);
    mm_put_repeated(out, (DaChar)margins->filler, lack - before);
}

void mm_builtin_pad(const MMCall *call) {
    Margins margins = {.right = true, .filler = ' '};
    MMTexts texts = mm_arg_texts_or_missing(call, 0);
    bool has_width = call->nargin > 1 && da_is_numeric(call->args[1]);
    if (has_width)
        margins.width = mm_arg_integer(call, 1);
    if (margins.width < 0 || margins.width > DA_MAX_NUMEL)
        mm_fail(call, "MATLAB:string:InvalidWidth", "the width is negative or too large");
    for (int64_t k = 0; !has_width && k < texts.count; k++)
        if (texts.items[k]->numel > margins.width)
            margins.width = texts.items[k]->numel;
    read_margins(call, 1 + has_width, &margins);
    edit_each(call, put_padded, &margins);
}
