/* Finding and replacing a literal pattern. As in MATLAB, matches may overlap. */
#include <math.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/text/buffer.h"

static int64_t next_match(MMSpan text, MMSpan pattern, int64_t first) {
    return pattern.length == 0 ? -1 : mm_span_find(text, pattern, first);
}

static DArray *find_all(MMSpan text, MMSpan pattern) {
    int64_t count = 0;
    for (int64_t at = -1; (at = next_match(text, pattern, at + 1)) >= 0;)
        count++;
    DArray *places = da_new_matrix(DA_DOUBLE, count > 0, count);
    for (int64_t k = 0, at = -1; k < count; k++) {
        at = next_match(text, pattern, at + 1);
        ((double *)places->data)[k] = (double)at + 1;
    }
    return places;
}

void mm_builtin_strfind(const MMCall *call) {
    MMTexts texts = mm_arg_texts_or_missing(call, 0);
    MMSpan pattern = mm_arg_span(call, 1);
    if (!mm_arg_option(call, 2, "ForceCellOutput") && !texts.array) {
        call->out[0] = find_all(mm_texts_at(&texts, 0), pattern);
        return;
    }
    call->out[0] = mm_new_for_each(DA_CELL, &texts);
    for (int64_t k = 0; k < texts.count; k++)
        da_store(&da_slots(call->out[0])[k], find_all(mm_texts_at(&texts, k), pattern));
}

void mm_builtin_findstr(const MMCall *call) {
    MMSpan first = mm_arg_span(call, 0), second = mm_arg_span(call, 1);
    call->out[0] = first.length < second.length ? find_all(second, first) : find_all(first, second);
}

static DArray *replace_all(MMSpan text, MMSpan pattern, MMSpan replacement) {
    MMBuffer out;
    mm_buffer_init(&out);
    int64_t done = 0;
    for (int64_t at = -1; (at = next_match(text, pattern, at + 1)) >= 0;) {
        if (at > done)
            mm_put_span(&out, mm_span_part(text, done, at));
        mm_put_span(&out, replacement);
        done = at + pattern.length;
    }
    mm_put_span(&out, mm_span_part(text, done, text.length));
    return mm_span_chars(mm_buffer_since(&out, 0));
}

void mm_builtin_strrep(const MMCall *call) {
    MMTexts model = {.count = 1};
    for (int k = 0; k < 3 && model.count == 1; k++)
        if (!da_is_plain(call->args[k]))
            model = mm_arg_texts_or_missing(call, k);
    DArray *empty = da_text("");
    bool is_erasing = call->args[2]->cls == DA_DOUBLE && call->args[2]->numel == 0;
    MMTexts texts = mm_arg_texts_for(call, 0, &model), olds = mm_arg_texts_for(call, 1, &model);
    MMTexts news = is_erasing ? (MMTexts){1, &empty, NULL} : mm_arg_texts_for(call, 2, &model);
    DaClass kind = mm_text_class(call, 3);
    DArray *result = mm_new_texts(kind, &model);
    for (int64_t k = 0; k < model.count; k++)
        if (!mm_texts_is_missing(&texts, k) && !mm_texts_is_missing(&news, k))
            da_store(
                &da_slots(result)[k],
                replace_all(mm_texts_at(&texts, k), mm_texts_at(&olds, k), mm_texts_at(&news, k)));
    call->out[0] = mm_finish_texts(kind, result);
}

/* The pattern of these four is no longer than the text. */

static bool contains(MMSpan text, MMSpan pattern) {
    return pattern.length == 0 || mm_span_find(text, pattern, 0) >= 0;
}

static bool starts_with(MMSpan text, MMSpan pattern) {
    return mm_span_equal(mm_span_part(text, 0, pattern.length), pattern, false);
}

static bool ends_with(MMSpan text, MMSpan pattern) {
    return starts_with(mm_span_part(text, text.length - pattern.length, text.length), pattern);
}

static bool equals(MMSpan text, MMSpan pattern) {
    return mm_span_equal(text, pattern, false);
}

static void match_any(const MMCall *call, bool (*matches)(MMSpan text, MMSpan pattern)) {
    MMTexts texts = mm_arg_texts_or_missing(call, 0), patterns = mm_arg_texts(call, 1);
    bool ignores_case = mm_arg_option(call, 2, "IgnoreCase");
    call->out[0] = mm_new_for_each(DA_LOGICAL, &texts);
    size_t mark = da_mark();
    for (int64_t k = 0; k < texts.count; k++) {
        MMSpan text =
            ignores_case ? mm_span_folded(mm_texts_at(&texts, k)) : mm_texts_at(&texts, k);
        bool is_found = false;
        for (int64_t other = 0;
             other < patterns.count && !is_found && !mm_texts_is_missing(&texts, k); other++) {
            MMSpan pattern = mm_texts_at(&patterns, other);
            is_found = pattern.length <= text.length &&
                       matches(text, ignores_case ? mm_span_folded(pattern) : pattern);
        }
        ((uint8_t *)call->out[0]->data)[k] = is_found;
        da_drain(mark);
    }
}

void mm_builtin_contains(const MMCall *call) {
    match_any(call, contains);
}

void mm_builtin_starts_with(const MMCall *call) {
    match_any(call, starts_with);
}

void mm_builtin_ends_with(const MMCall *call) {
    match_any(call, ends_with);
}

void mm_builtin_matches(const MMCall *call) {
    match_any(call, equals);
}

void mm_builtin_strlength(const MMCall *call) {
    MMTexts texts = mm_arg_texts_or_missing(call, 0);
    call->out[0] = mm_new_for_each(DA_DOUBLE, &texts);
    for (int64_t k = 0; k < texts.count; k++)
        ((double *)call->out[0]->data)[k] =
            mm_texts_is_missing(&texts, k) ? NAN : (double)mm_texts_at(&texts, k).length;
}
