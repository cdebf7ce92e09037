/* sprintf: feeds the elements of the arguments to a format, over and over until they run out.
 *
 * %s takes all that is left of a char argument, or a run of numbers that are character codes;
 * anything else takes one element. An empty argument takes a conversion and prints nothing, but for
 * the padding of text. Output stops at the first conversion that finds nothing left. */
#include "runtime/matlab/builtins/text/format.h"

#include <math.h>
#include <stdlib.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/text/template.h"
#include "runtime/matlab/objects/definition.h"
#include "runtime/matlab/objects/reflect.h"

typedef struct Feed {
    const char *name;
    DArray *const *args;
    int count;
    int arg; /* the next element is number `element` of this argument */
    int64_t element;
} Feed;

static bool is_spent(const Feed *feed) {
    return feed->arg >= feed->count;
}

static void advance(Feed *feed, const DArray *current, int64_t count) {
    feed->element += count;
    if (feed->element >= current->numel) {
        feed->arg++;
        feed->element = 0;
    }
}

/* The argument that holds the next element from `source`, or NULL if there is none. */
static const DArray *seek(Feed *feed, int source) {
    if (source == MM_FROM_NEXT)
        return is_spent(feed) ? NULL : da_chars(feed->args[feed->arg]);
    if (source > feed->count)
        da_fail("MATLAB:printf:badIdentifier", "%s: the format asks for value %d of %d", feed->name,
                source, feed->count);
    feed->arg = source - 1;
    feed->element = 0;
    const DArray *value = da_chars(feed->args[feed->arg]);
    if (value->cls != DA_CHAR && value->numel > 1)
        da_fail("MATLAB:printf:badIdentifier", "%s: a numbered value must be a scalar or text",
                feed->name);
    return value;
}

/* Reads the value of a `*`. Returns false if there is nothing left. */
static bool take_field(Feed *feed, int source, int *field) {
    if (source == MM_FROM_FORMAT)
        return true;
    const DArray *value = seek(feed, source);
    if (!value)
        return false;
    double number = value->cls == DA_OBJECT ? NAN
                    : value->numel > 0      ? da_real_at(value, feed->element)
                                            : 0;
    if (number != trunc(number) || fabs(number) > MM_MAX_FIELD)
        da_fail("Isthmus:format:tooWide",
                "%s: the value of a * must be a whole number of at most %d", feed->name,
                MM_MAX_FIELD);
    *field = (int)number;
    advance(feed, value, 1);
    return true;
}

static bool is_code(const DArray *value, int64_t index) {
    double code = da_real_at(value, index);
    return code == trunc(code) && code >= 0 && code <= UINT16_MAX;
}

/* The run of character codes that starts at `first`. */
static MMSpan codes_from(const DArray *value, int64_t first) {
    int64_t count = 0;
    while (first + count < value->numel && is_code(value, first + count))
        count++;
    DaChar *chars = da_scratch(count, sizeof *chars);
    for (int64_t k = 0; k < count; k++)
        chars[k] = (DaChar)da_real_at(value, first + k);
    return (MMSpan){chars, count};
}

/* A member of an enumeration is its name for %s, and its value otherwise. */
static void put_member(MMBuffer *out, const MMConversion *conversion, const DArray *members,
                       int64_t index) {
    const DArray *number = mm_hidden_field(members, index, MM_MEMBER_VALUE);
    if (conversion->letter == 's')
        mm_put_padded(out, conversion, mm_span(mm_hidden_field(members, index, MM_MEMBER_NAME)));
    else if (number->numel == 1 && da_is_plain(number))
        mm_put_element(out, conversion, number, 0);
    else
        da_fail("MATLAB:sprintf:InvalidInputType",
                "The members of %s have no numeric values; use %%s.", da_class_of(members));
}

/* Returns false if there is nothing left. */
static bool put_piece(MMBuffer *out, const MMPiece *piece, Feed *feed) {
    MMConversion conversion = piece->conversion;
    if (!take_field(feed, piece->width_source, &conversion.width) ||
        !take_field(feed, piece->precision_source, &conversion.precision))
        return false;
    conversion.left |= conversion.width < 0;
    conversion.width = abs(conversion.width);
    const DArray *value = seek(feed, piece->value_source);
    if (!value)
        return false;
    int64_t taken = 1;
    if (value->numel == 0) {
        if (conversion.letter == 's' || conversion.letter == 'c')
            mm_put_padded(out, &conversion, (MMSpan){0});
    } else if (value->cls == DA_OBJECT) {
        put_member(out, &conversion, value, feed->element);
    } else if (conversion.letter == 's' && value->cls == DA_CHAR) {
        mm_put_padded(out, &conversion, mm_span_part(mm_span(value), feed->element, value->numel));
        taken = value->numel;
    } else if (conversion.letter == 's' && is_code(value, feed->element)) {
        MMSpan codes = codes_from(value, feed->element);
        mm_put_padded(out, &conversion, codes);
        taken = codes.length;
    } else {
        mm_put_element(out, &conversion, value, feed->element);
    }
    advance(feed, value, taken);
    return true;
}

/* Goes through the format once. */
static void put_pass(MMBuffer *out, const MMTemplate *template, Feed *feed) {
    MMSpan text = mm_buffer_since(&template->text, 0);
    int64_t done = 0;
    for (int64_t k = 0; k < template->count; k++) {
        const MMPiece *piece = &template->pieces[k];
        mm_put_span(out, mm_span_part(text, done, piece->text_end));
        done = piece->text_end;
        if (!put_piece(out, piece, feed))
            return;
    }
    mm_put_span(out, mm_span_part(text, done, text.length));
}

static void check_arguments(const char *name, int count, DArray *const *args) {
    if (count == 0 || (args[0]->cls != DA_CHAR && !da_is_text(args[0])))
        da_fail("MATLAB:badformat_mx", "%s: the format must be a char array or a string", name);
    for (int k = 1; k < count; k++)
        if (!da_is_plain(args[k]) && args[k]->cls != DA_STRING && !mm_is_enumeration(args[k]))
            da_fail("MATLAB:sprintf:InvalidInputType", "%s: cannot format a value of class %s",
                    name, da_class_of(args[k]));
}

/* Each string of an array is an argument of its own. */
static DArray *const *spread_strings(const char *name, int *count, DArray *const *args) {
    int64_t total = 0;
    bool has_arrays = false;
    for (int k = 0; k < *count; k++) {
        has_arrays |= args[k]->cls == DA_STRING && !da_is_text(args[k]);
        total += args[k]->cls == DA_STRING && args[k]->numel > 0 ? args[k]->numel : 1;
    }
    if (!has_arrays)
        return args;
    if (total > MM_MANY)
        da_fail("MATLAB:maxrhs", "%s: there are too many strings", name);
    DArray **spread = da_scratch(total, sizeof *spread), **next = spread;
    for (int k = 0; k < *count; k++) {
        if (args[k]->cls != DA_STRING || args[k]->numel == 0)
            *next++ = args[k]->cls == DA_STRING ? da_empty() : args[k];
        for (int64_t item = 0; args[k]->cls == DA_STRING && item < args[k]->numel; item++)
            if (da_is_missing(*next++ = da_slots(args[k])[item]))
                da_fail("MATLAB:string:MissingNotSupported", "%s: cannot format a missing string",
                        name);
    }
    *count = (int)total;
    return spread;
}

void mm_put_formatted(MMBuffer *out, const char *name, int count, DArray *const *args) {
    check_arguments(name, count, args);
    args = spread_strings(name, &count, args);
    MMTemplate template;
    mm_parse_template(&template, mm_span(da_chars(args[0])));
    Feed feed = {name, args + 1, count - 1, 0, 0};
    bool repeats = template.count > 0 && !template.is_positional && !template.is_cut;
    do
        put_pass(out, &template, &feed);
    while (repeats && !is_spent(&feed));
}

DArray *mm_format(int count, DArray *const *args) {
    MMBuffer out;
    mm_buffer_init(&out);
    mm_put_formatted(&out, "sprintf", count, args);
    return mm_buffer_row(&out);
}

void mm_builtin_sprintf(const MMCall *call) {
    call->out[0] = mm_text_like(call->args[0], mm_format(call->nargin, call->args));
    if (call->nargout > 1)
        call->out[1] = da_text("");
}
