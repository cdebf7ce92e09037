/* regexp and regexpi: the matches of each text, in the forms that are asked for. Pieces of a string
 * are strings, and lists of them are string arrays where those of chars are cell arrays. */
#include <strings.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/strings/regex.h"

typedef enum Output { START, END, EXTENTS, MATCH, TOKENS, NAMES, SPLIT, OUTPUT_COUNT } Output;

typedef struct Request {
    unsigned modes;
    bool forces_cells;
    Output outputs[OUTPUT_COUNT];
    int count;
} Request;

typedef struct Found {
    MMMatches matches;
    DaClass list_class; /* DA_CELL or DA_STRING */
    bool is_once;
} Found;

static void select_output(Request *request, Output output) {
    for (int k = 0; k < request->count; k++)
        if (request->outputs[k] == output)
            return;
    request->outputs[request->count++] = output;
}

/* A name may be cut short. */
static Output output_named(const MMCall *call, const char *word, size_t length) {
    static const char *const names[] = {"start",  "end",   "tokenExtents", "match",
                                        "tokens", "names", "split"};
    for (int output = OUTPUT_COUNT - 1; output >= 0 && length >= 3; output--)
        if (strncasecmp(word, names[output], length) == 0)
            return (Output)output;
    mm_fail(call, "MATLAB:regexp:invalidOption", "there is no option '%s'", word);
}

static Request read_request(const MMCall *call) {
    Request request = {.modes = call->function->variant ? MM_IGNORE_CASE : 0};
    for (int arg = 2; arg < call->nargin; arg++) {
        const char *word = mm_arg_text(call, arg);
        if (strcasecmp(word, "forceCellOutput") == 0)
            request.forces_cells = true;
        else if (!mm_read_regex_mode(word, &request.modes))
            select_output(&request, output_named(call, word, mm_arg_span(call, arg).length));
    }
    for (int output = 0; output < OUTPUT_COUNT; output++)
        select_output(&request, (Output)output);
    request.count = call->nargout > 1 ? call->nargout : 1;
    return request;
}

static DArray *chars_of(const Found *found, MMExtent extent) {
    return mm_span_chars(mm_matched(&found->matches, extent));
}

static DArray *text_of(const Found *found, MMExtent extent) {
    DArray *chars = chars_of(found, extent);
    return found->list_class == DA_STRING ? da_string(chars) : chars;
}

/* With an element for each match. */
static DArray *new_row(const Found *found, DaClass cls) {
    return da_new_matrix(cls, found->matches.count > 0, found->matches.count);
}

static DArray *positions(const Found *found, Output output) {
    DArray *row = new_row(found, DA_DOUBLE);
    for (int64_t k = 0; k < row->numel; k++) {
        MMExtent whole = found->matches.items[k].whole;
        ((double *)row->data)[k] = (double)(output == START ? whole.first + 1 : whole.end);
    }
    return row;
}

static DArray *matched_texts(const Found *found) {
    if (found->is_once && found->list_class == DA_CELL)
        return found->matches.count > 0 ? chars_of(found, found->matches.items->whole)
                                        : da_text("");
    DArray *row =
        found->is_once ? da_new_matrix(DA_STRING, 1, 1) : new_row(found, found->list_class);
    for (int64_t k = 0; k < found->matches.count; k++)
        da_store(&da_slots(row)[k], chars_of(found, found->matches.items[k].whole));
    return row;
}

/* A pattern with no tokens has the whole match as one. */
static DArray *tokens_of(const Found *found, const MMMatch *match, Output output) {
    const MMExtent *tokens = found->matches.has_tokens ? match->tokens : &match->whole;
    int count = found->matches.has_tokens ? match->token_count : 1;
    DArray *result = output == TOKENS ? da_new_matrix(found->list_class, 1, count)
                                      : da_new_matrix(DA_DOUBLE, count, 2);
    for (int k = 0; k < count; k++) {
        if (output == TOKENS) {
            da_store(&da_slots(result)[k], chars_of(found, tokens[k]));
        } else {
            da_set_real_at(result, k, (double)tokens[k].first + 1);
            da_set_real_at(result, count + k, (double)tokens[k].end);
        }
    }
    return result;
}

static DArray *all_tokens(const Found *found, Output output) {
    if (found->is_once && found->matches.count > 0)
        return tokens_of(found, found->matches.items, output);
    if (found->is_once)
        return new_row(found, output == TOKENS ? found->list_class : DA_DOUBLE);
    DArray *row = new_row(found, DA_CELL);
    for (int64_t k = 0; k < row->numel; k++)
        da_store(&da_slots(row)[k], tokens_of(found, &found->matches.items[k], output));
    return row;
}

static DArray *named_tokens(const Found *found) {
    const MMMatches *matches = &found->matches;
    int64_t count = matches->name_count > 0 ? matches->count : matches->count > 0;
    DArray *result =
        da_new_struct(matches->name_count, matches->names, 2, (int64_t[]){count > 0, count});
    for (int64_t k = 0; k < count; k++)
        for (int name = 0; name < matches->name_count; name++)
            da_store(da_field_slot(result, k, name), text_of(found, matches->items[k].named[name]));
    return result;
}

static DArray *pieces_between(const Found *found) {
    const MMMatches *matches = &found->matches;
    DArray *row = da_new_matrix(found->list_class, 1, matches->count + 1);
    for (int64_t k = 0; k <= matches->count; k++) {
        MMExtent piece = {k > 0 ? matches->items[k - 1].whole.end : 0,
                          k < matches->count ? matches->items[k].whole.first
                                             : matches->text.length};
        da_store(&da_slots(row)[k], chars_of(found, piece));
    }
    return row;
}

static DArray *make_output(const Found *found, Output output) {
    switch (output) {
    case START:
    case END: return positions(found, output);
    case MATCH: return matched_texts(found);
    case NAMES: return named_tokens(found);
    case SPLIT: return pieces_between(found);
    default: return all_tokens(found, output);
    }
}

static Found search(const MMCall *call, const Request *request, const MMTexts inputs[2],
                    int64_t index) {
    return (Found){mm_regex_search(call, mm_texts_at(&inputs[0], index),
                                   mm_texts_at(&inputs[1], index), request->modes),
                   call->args[0]->cls == DA_STRING ? DA_STRING : DA_CELL, request->modes & MM_ONCE};
}

/* Each output is a cell array, except that the single matches of strings are a string array. */
static void search_each(const MMCall *call, const Request *request, const MMTexts inputs[2]) {
    if (inputs[0].count != 1 && inputs[1].count != 1 && inputs[0].count != inputs[1].count)
        mm_fail(call, "MATLAB:regexp:multiCellDimensions",
                "there must be one pattern, one text, or as many of each");
    const MMTexts *model = &inputs[inputs[0].count == 1 && inputs[1].array];
    bool gives_strings =
        call->args[0]->cls == DA_STRING && (request->modes & MM_ONCE) && !request->forces_cells;
    for (int out = 0; out < request->count; out++)
        call->out[out] = mm_new_for_each(
            gives_strings && request->outputs[out] == MATCH ? DA_STRING : DA_CELL, model);
    size_t mark = da_mark();
    for (int64_t k = 0; k < model->count; k++) {
        Found found = search(call, request, inputs, k);
        for (int out = 0; out < request->count; out++) {
            DArray *item = make_output(&found, request->outputs[out]);
            da_store(&da_slots(call->out[out])[k],
                     call->out[out]->cls == DA_STRING ? da_slots(item)[0] : item);
        }
        da_drain(mark);
    }
}

/* The variant is 1 to ignore case. */
void mm_builtin_regexp(const MMCall *call) {
    MMTexts inputs[2] = {mm_arg_texts_or_missing(call, 0), mm_arg_texts(call, 1)};
    Request request = read_request(call);
    if (inputs[0].array || inputs[1].array || request.forces_cells) {
        search_each(call, &request, inputs);
        return;
    }
    Found found = search(call, &request, inputs, 0);
    for (int out = 0; out < request.count; out++)
        call->out[out] = make_output(&found, request.outputs[out]);
}
