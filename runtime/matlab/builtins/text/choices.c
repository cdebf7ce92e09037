/* Finding a text in a list by its beginning, and lining up the rows of a list. */
#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/text/span.h"

static bool begins(MMSpan text, MMSpan start, bool ignore_case) {
    return start.length <= text.length &&
           mm_span_equal(mm_span_part(text, 0, start.length), start, ignore_case);
}

static bool is_padding(DaChar code) {
    return code == ' ' || code == 0;
}

static MMSpan unpadded(MMSpan text) {
    while (text.length > 0 && is_padding(text.chars[text.length - 1]))
        text.length--;
    return text;
}

/* An argument that is a char matrix or a list of texts, as a padded char matrix. */
static const DArray *arg_rows(const MMCall *call, int index) {
    if (call->args[index]->cls == DA_CHAR && call->args[index]->ndims == 2)
        return call->args[index];
    MMTexts texts = mm_arg_texts(call, index);
    MMSpan *rows = da_scratch(texts.count, sizeof *rows);
    for (int64_t k = 0; k < texts.count; k++)
        rows[k] = mm_texts_at(&texts, k);
    return mm_stack_spans(texts.count, rows);
}

void mm_builtin_strmatch(const MMCall *call) {
    MMTexts wanted = mm_arg_texts(call, 0);
    if (wanted.count != 1)
        mm_fail(call, "MATLAB:strmatch:InvalidInput", "there must be one text to look for");
    MMSpan start = mm_texts_at(&wanted, 0);
    const DArray *rows = arg_rows(call, 1);
    DArray *places = da_new_matrix(DA_DOUBLE, rows->rows, 1);
    int64_t count = 0;
    for (int64_t k = 0; k < rows->rows; k++) {
        MMSpan row = mm_span_row(rows, k);
        if (call->nargin > 2 ? mm_span_equal(unpadded(row), unpadded(start), false)
                             : begins(row, start, false))
            da_set_real_at(places, count++, (double)k + 1);
    }
    da_set_dims(places, 2, (int64_t[]){count, 1});
    call->out[0] = places;
}

/* Of several matches the shortest wins, if it begins all the others. */
void mm_builtin_validatestring(const MMCall *call) {
    MMSpan start = mm_arg_span(call, 0);
    MMTexts choices = mm_arg_texts(call, 1);
    MMSpan best = {0};
    for (int64_t k = 0; k < choices.count && start.length > 0; k++) {
        MMSpan choice = mm_texts_at(&choices, k);
        if (begins(choice, start, true) && (best.length == 0 || choice.length < best.length))
            best = choice;
    }
    if (best.length == 0)
        mm_fail(call, "MATLAB:unrecognizedStringChoice", "'%s' matches none of the valid values",
                mm_arg_text(call, 0));
    for (int64_t k = 0; k < choices.count; k++) {
        MMSpan choice = mm_texts_at(&choices, k);
        if (begins(choice, start, true) && !begins(choice, best, true))
            mm_fail(call, "MATLAB:ambiguousStringChoice", "'%s' matches more than one valid value",
                    mm_arg_text(call, 0));
    }
    call->out[0] = mm_text_like(call->args[1], mm_span_chars(best));
}

/* How many halves of a row's padding go before it. */
static int halves_before(const MMCall *call) {
    if (call->nargin == 1 || mm_arg_is(call, 1, "right"))
        return 2;
    if (!mm_arg_is(call, 1, "center") && !mm_arg_is(call, 1, "left"))
        mm_fail(call, "MATLAB:strjust:UnknownParameter", "the side is 'left', 'center' or 'right'");
    return mm_arg_is(call, 1, "center");
}

static DArray *justified(const DArray *rows, int halves) {
    DArray *result = da_new_matrix(DA_CHAR, rows->rows, rows->cols);
    for (int64_t row = 0; row < rows->rows; row++) {
        MMSpan text = unpadded(mm_span_row(rows, row));
        while (text.length > 0 && is_padding(text.chars[0]))
            text = mm_span_part(text, 1, text.length);
        int64_t indent = (rows->cols - text.length) * halves / 2;
        for (int64_t col = 0; col < rows->cols; col++)
            ((DaChar *)result->data)[col * rows->rows + row] =
                col >= indent && col - indent < text.length ? text.chars[col - indent] : ' ';
    }
    return result;
}

void mm_builtin_strjust(const MMCall *call) {
    int halves = halves_before(call);
    if (call->args[0]->cls == DA_CHAR) {
        call->out[0] = justified(arg_rows(call, 0), halves);
        return;
    }
    MMTexts texts = mm_arg_texts_or_missing(call, 0);
    call->out[0] = mm_new_texts(call->args[0]->cls, &texts);
    for (int64_t k = 0; k < texts.count; k++)
        if (!mm_texts_is_missing(&texts, k))
            da_store(&da_slots(call->out[0])[k], justified(texts.items[k], halves));
}
