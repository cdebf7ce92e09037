/* Text to pieces and back: strsplit, strtok and strjoin. */
#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/text/template.h"

typedef struct Delimiters {
    int64_t count;
    MMSpan *spans;
} Delimiters;

static Delimiters unescaped_delimiters(const MMCall *call, int index) {
    MMTexts texts = mm_arg_texts(call, index);
    Delimiters delimiters = {texts.count, da_scratch(texts.count, sizeof(MMSpan))};
    for (int64_t k = 0; k < texts.count; k++)
        delimiters.spans[k] = mm_span(mm_unescape(mm_texts_at(&texts, k)));
    return delimiters;
}

/* Each char of the set is a delimiter. */
static Delimiters single_delimiters(MMSpan set) {
    Delimiters delimiters = {set.length, da_scratch(set.length, sizeof(MMSpan))};
    for (int64_t k = 0; k < set.length; k++)
        delimiters.spans[k] = mm_span_part(set, k, k + 1);
    return delimiters;
}

static Delimiters white_space(void) {
    return single_delimiters(mm_span(da_text(" \f\n\r\t\v")));
}

/* The length of the longest delimiter at `at`, or 0. */
static int64_t delimiter_length(const Delimiters *delimiters, MMSpan text, int64_t at) {
    int64_t longest = 0;
    for (int64_t k = 0; k < delimiters->count; k++) {
        MMSpan delimiter = delimiters->spans[k];
        if (delimiter.length > longest && delimiter.length <= text.length - at &&
            delimiter.chars[0] == text.chars[at] &&
            mm_span_equal(mm_span_part(text, at, at + delimiter.length), delimiter, false))
            longest = delimiter.length;
    }
    return longest;
}

static int64_t skip_delimiters(const Delimiters *delimiters, MMSpan text, int64_t at) {
    for (int64_t length; (length = delimiter_length(delimiters, text, at)) > 0;)
        at += length;
    return at;
}

static int64_t skip_piece(const Delimiters *delimiters, MMSpan text, int64_t at) {
    while (at < text.length && delimiter_length(delimiters, text, at) == 0)
        at++;
    return at;
}

/* Counts the pieces. Stores them, and what lies between them, in the cells that are not NULL. */
static int64_t split(MMSpan text, const Delimiters *delimiters, bool collapses, DArray *pieces,
                     DArray *matches) {
    for (int64_t count = 0, start = 0;; count++) {
        int64_t end = skip_piece(delimiters, text, start);
        if (pieces)
            da_store(&da_slots(pieces)[count], mm_span_chars(mm_span_part(text, start, end)));
        if (end == text.length)
            return count + 1;
        start = collapses ? skip_delimiters(delimiters, text, end)
                          : end + delimiter_length(delimiters, text, end);
        if (matches)
            da_store(&da_slots(matches)[count], mm_span_chars(mm_span_part(text, end, start)));
    }
}

typedef struct SplitOptions {
    bool collapses, uses_patterns;
} SplitOptions;

static SplitOptions read_split_options(const MMCall *call, int first) {
    SplitOptions options = {.collapses = true};
    for (int arg = first; arg < call->nargin; arg += 2) {
        if (mm_arg_is(call, arg, "CollapseDelimiters"))
            options.collapses = mm_arg_flag(call, arg + 1);
        else if (!mm_arg_is(call, arg, "DelimiterType"))
            mm_fail(call, "MATLAB:InputParser:UnmatchedParameter", "there is no option '%s'",
                    mm_arg_text(call, arg));
        else if (mm_arg_is(call, arg + 1, "RegularExpression"))
            options.uses_patterns = true;
        else if (!mm_arg_is(call, arg + 1, "Simple"))
            mm_fail(call, "MATLAB:unrecognizedStringChoice",
                    "the DelimiterType is 'Simple' or 'RegularExpression'");
    }
    return options;
}

/* regexp is found by name, so that only the programs that can get here load its library. */
static void split_at_patterns(const MMCall *call, bool collapses) {
    const MMFunction *regexp = mm_find_function("regexp");
    if (!regexp)
        mm_unsupported(call, "'RegularExpression', unless it is a literal in the program,");
    MMTexts patterns = mm_arg_texts(call, 1);
    MMBuffer any;
    mm_buffer_init(&any);
    for (int64_t k = 0; k < patterns.count; k++) {
        mm_put_utf8(&any, k == 0 ? "(?:" : "|");
        mm_put_span(&any, mm_texts_at(&patterns, k));
    }
    mm_put_utf8(&any, collapses ? ")+" : ")");
    DArray *args[] = {call->args[0], mm_buffer_row(&any), da_text("split"), da_text("match")};
    mm_call(regexp, 4, args, call->nargout > 1 ? 2 : 1, call->out);
}

void mm_builtin_strsplit(const MMCall *call) {
    MMSpan text = mm_arg_span(call, 0);
    bool has_delimiters = call->nargin % 2 == 0;
    SplitOptions options = read_split_options(call, has_delimiters ? 2 : 1);
    if (has_delimiters && options.uses_patterns) {
        split_at_patterns(call, options.collapses);
        return;
    }
    Delimiters delimiters = has_delimiters ? unescaped_delimiters(call, 1) : white_space();
    int64_t count = split(text, &delimiters, options.collapses, NULL, NULL);
    DaClass cls = call->args[0]->cls == DA_STRING ? DA_STRING : DA_CELL;
    call->out[0] = da_new_matrix(cls, 1, count);
    if (call->nargout > 1)
        call->out[1] = da_new_matrix(cls, 1, count - 1);
    split(text, &delimiters, options.collapses, call->out[0],
          call->nargout > 1 ? call->out[1] : NULL);
}

static Delimiters token_delimiters(const MMCall *call) {
    if (call->nargin == 1)
        return white_space();
    MMTexts sets = mm_arg_texts(call, 1);
    MMBuffer all;
    mm_buffer_init(&all);
    for (int64_t k = 0; k < sets.count; k++)
        mm_put_span(&all, mm_texts_at(&sets, k));
    return single_delimiters(mm_span(mm_buffer_row(&all)));
}

void mm_builtin_strtok(const MMCall *call) {
    MMTexts texts = mm_arg_texts_or_missing(call, 0);
    Delimiters delimiters = token_delimiters(call);
    DaClass kind = call->args[0]->cls;
    DArray *tokens = mm_new_texts(kind, &texts), *rests = mm_new_texts(kind, &texts);
    for (int64_t k = 0; k < texts.count; k++) {
        if (mm_texts_is_missing(&texts, k))
            continue;
        MMSpan text = mm_texts_at(&texts, k);
        int64_t start = skip_delimiters(&delimiters, text, 0);
        int64_t end = skip_piece(&delimiters, text, start);
        da_store(&da_slots(tokens)[k], mm_span_chars(mm_span_part(text, start, end)));
        if (call->nargout > 1)
            da_store(&da_slots(rests)[k], mm_span_chars(mm_span_part(text, end, text.length)));
    }
    call->out[0] = mm_finish_texts(kind, tokens);
    if (call->nargout > 1)
        call->out[1] = mm_finish_texts(kind, rests);
}

void mm_builtin_strjoin(const MMCall *call) {
    if (call->args[0]->cls != DA_CELL && call->args[0]->cls != DA_STRING)
        mm_fail(call, "MATLAB:strjoin:InvalidCellType",
                "argument 1 must be a string array or a cell array of char rows");
    MMTexts texts = mm_arg_texts(call, 0);
    DArray *delimiter = NULL;
    MMTexts delimiters = {1, &delimiter, NULL};
    if (call->nargin == 2 && !da_is_text(call->args[1]))
        delimiters = mm_arg_texts(call, 1); /* taken literally */
    else
        delimiter = call->nargin == 2 ? mm_unescape(mm_arg_span(call, 1)) : da_text(" ");
    if (delimiters.count != 1 && delimiters.count != texts.count - 1)
        mm_fail(call, "MATLAB:strjoin:WrongNumberOfDelimiterElements",
                "there must be one delimiter, or one fewer than there are texts");
    MMBuffer out;
    mm_buffer_init(&out);
    for (int64_t k = 0; k < texts.count; k++) {
        if (k > 0)
            mm_put_span(&out, mm_texts_at(&delimiters, k - 1));
        mm_put_span(&out, mm_texts_at(&texts, k));
    }
    call->out[0] = mm_text_like(call->args[0], mm_span_chars(mm_buffer_since(&out, 0)));
}
