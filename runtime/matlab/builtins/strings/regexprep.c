/* regexprep. All the matches of a text are found first, so a ${command} may itself use patterns.
 * A command becomes an anonymous function of the tokens that it names. */
#include <string.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/strings/regex.h"
#include "runtime/matlab/builtins/strings/regex_syntax.h"
#include "runtime/matlab/builtins/text/buffer.h"

/* What follows a dollar. */
typedef struct Reference {
    enum { NOTHING, WHOLE, BEFORE, AFTER, NUMBERED, NAMED } kind;
    int index;
} Reference;

/* Some literal text, and then the text of a reference or the result of a command. */
typedef struct Part {
    int64_t literal_end;
    Reference *references;
    int reference_count;
    DArray *command; /* or NULL */
} Part;

typedef struct Replacement {
    MMBuffer literals;
    Part *parts;
    int64_t count;
} Replacement;

typedef struct Options {
    unsigned modes;
    bool preserves_case;
    int64_t only; /* the one match to replace, from 1; or 0 */
} Options;

static Reference read_named(const MMMatches *matches, MMSpan text, int64_t *at) {
    for (int name = 0; name < matches->name_count; name++) {
        MMSpan wanted = mm_span(da_text(matches->names[name]));
        int64_t end = *at + 2 + wanted.length;
        if (mm_span_at(text, end) == '>' &&
            mm_span_equal(mm_span_part(text, *at + 2, end), wanted, false)) {
            *at = end + 1;
            return (Reference){NAMED, name};
        }
    }
    return (Reference){NOTHING, 0};
}

/* Moves past a reference, if one is at `*at`. */
static Reference read_reference(const MMMatches *matches, MMSpan text, int64_t *at) {
    int next = text.chars[*at] == '$' ? mm_span_at(text, *at + 1) : -1;
    Reference reference = {NOTHING, 0};
    if (next == '<')
        return read_named(matches, text, at);
    if (next == '0' || next == '&')
        reference.kind = WHOLE;
    else if (next == '`' || next == '\'')
        reference.kind = next == '`' ? BEFORE : AFTER;
    else if (mm_is_digit(next))
        reference = (Reference){NUMBERED, next - '1'};
    *at += reference.kind == NOTHING ? 0 : 2;
    return reference;
}

static MMSpan referred_text(const MMMatches *matches, const MMMatch *match, Reference reference) {
    switch (reference.kind) {
    case BEFORE: return mm_span_part(matches->text, 0, match->whole.first);
    case AFTER: return mm_span_part(matches->text, match->whole.end, matches->text.length);
    case NAMED: return mm_matched(matches, match->named[reference.index]);
    case NUMBERED:
        return reference.index < match->token_count
                   ? mm_matched(matches, match->tokens[reference.index])
                   : mm_span_part(matches->text, 0, 0);
    default: return mm_matched(matches, match->whole);
    }
}

static DArray *make_function(const MMCall *call, int parameter_count, MMSpan body) {
    const MMFunction *str2func = mm_find_function("str2func");
    if (!str2func)
        mm_unsupported(call, "a ${command} in a program that has no text literal with '${'");
    MMBuffer source;
    mm_buffer_init(&source);
    mm_put_utf8(&source, "@(");
    for (int k = 0; k < parameter_count; k++)
        mm_put_printf(&source, "%stoken%d", k > 0 ? "," : "", k);
    mm_put_char(&source, ')');
    mm_put_span(&source, body);
    return mm_call1(str2func, 1, (DArray *[]){mm_buffer_row(&source)});
}

/* From after "${" to the closing brace. Leaves the text of the command in `part->command`. */
static void read_command(const MMCall *call, const MMMatches *matches, MMSpan text, int64_t *at,
                         Part *part) {
    MMBuffer body;
    mm_buffer_init(&body);
    for (int depth = 1;;) {
        if (*at == text.length)
            mm_fail(call, "MATLAB:regexprep:badReplacement", "a ${command} has no closing brace");
        Reference reference = read_reference(matches, text, at);
        if (reference.kind != NOTHING) {
            mm_put_printf(&body, "token%d", part->reference_count);
            part->references[part->reference_count++] = reference;
            continue;
        }
        DaChar code = text.chars[(*at)++];
        depth += (code == '{') - (code == '}');
        if (depth == 0)
            break;
        mm_put_char(&body, code);
    }
    part->command = make_function(call, part->reference_count, mm_buffer_since(&body, 0));
}

static void parse(const MMCall *call, const MMMatches *matches, MMSpan text,
                  Replacement *replacement) {
    mm_buffer_init(&replacement->literals);
    replacement->parts = da_scratch(text.length / 2, sizeof(Part));
    replacement->count = 0;
    Reference *references = da_scratch(text.length / 2 + 1, sizeof *references);
    for (int64_t at = 0; at < text.length;) {
        Part part = {replacement->literals.length, references, 0, NULL};
        *references = read_reference(matches, text, &at);
        if (references->kind != NOTHING) {
            part.reference_count = 1;
        } else if (text.chars[at] == '$' && mm_span_at(text, at + 1) == '{') {
            at += 2;
            read_command(call, matches, text, &at, &part);
        } else {
            DaChar code = text.chars[at++];
            mm_put_char(&replacement->literals,
                        code == '\\' ? mm_read_regex_escape(text, &at) : code);
            continue;
        }
        references += part.reference_count;
        replacement->parts[replacement->count++] = part;
    }
}

static MMSpan run_command(const MMCall *call, const MMMatches *matches, const MMMatch *match,
                          const Part *part) {
    DArray **args = da_scratch(part->reference_count, sizeof *args), *result = NULL;
    for (int k = 0; k < part->reference_count; k++)
        args[k] = mm_span_chars(referred_text(matches, match, part->references[k]));
    mm_feval(part->command, part->reference_count, args, 1, &result);
    if (!da_is_text(result))
        mm_fail(call, "MATLAB:regexprep:badReplacement", "a ${command} gave a %s %s, not text",
                da_shape_text(result), da_class_of(result));
    return mm_span(da_chars(result));
}

static void put_replacement(const MMCall *call, MMBuffer *out, const Replacement *replacement,
                            const MMMatches *matches, const MMMatch *match) {
    MMSpan literals = mm_buffer_since(&replacement->literals, 0);
    int64_t done = 0;
    for (int64_t k = 0; k < replacement->count; k++) {
        const Part *part = &replacement->parts[k];
        mm_put_span(out, mm_span_part(literals, done, part->literal_end));
        done = part->literal_end;
        mm_put_span(out, part->command ? run_command(call, matches, match, part)
                                       : referred_text(matches, match, part->references[0]));
    }
    mm_put_span(out, mm_span_part(literals, done, literals.length));
}

/* Gives what has been appended since `first` the case of the model: upper, capitalised or lower. */
static void copy_case(MMBuffer *out, int64_t first, MMSpan model) {
    bool has_lower = false, has_upper = false;
    for (int64_t k = 0; k < model.length; k++) {
        has_lower |= mm_upper(model.chars[k]) != model.chars[k];
        has_upper |= mm_lower(model.chars[k]) != model.chars[k];
    }
    for (int64_t k = first; k < out->length && (has_lower || has_upper); k++) {
        bool is_upper = !has_lower || (k == first && mm_lower(model.chars[0]) != model.chars[0]);
        out->chars[k] = is_upper ? mm_upper(out->chars[k]) : mm_lower(out->chars[k]);
    }
}

static DArray *replace(const MMCall *call, DArray *chars, MMSpan pattern, MMSpan template,
                       const Options *options) {
    MMMatches matches = mm_regex_search(call, mm_span(chars), pattern, options->modes);
    if (matches.count == 0)
        return chars;
    Replacement replacement;
    parse(call, &matches, template, &replacement);
    MMBuffer out;
    mm_buffer_init(&out);
    int64_t done = 0;
    for (int64_t k = 0; k < matches.count; k++) {
        const MMMatch *match = &matches.items[k];
        if (options->only > 0 && options->only != k + 1)
            continue;
        mm_put_span(&out, mm_span_part(matches.text, done, match->whole.first));
        int64_t first = out.length;
        put_replacement(call, &out, &replacement, &matches, match);
        if (options->preserves_case)
            copy_case(&out, first, mm_matched(&matches, match->whole));
        done = match->whole.end;
    }
    mm_put_span(&out, mm_span_part(matches.text, done, matches.text.length));
    return mm_span_chars(mm_buffer_since(&out, 0));
}

static Options read_options(const MMCall *call) {
    Options options = {0};
    for (int arg = 3; arg < call->nargin; arg++) {
        if (da_is_numeric(call->args[arg])) {
            options.only = mm_arg_integer(call, arg);
        } else if (mm_arg_is(call, arg, "preservecase")) {
            options.preserves_case = true;
            options.modes |= MM_IGNORE_CASE;
        } else if (!mm_read_regex_mode(mm_arg_text(call, arg), &options.modes)) {
            mm_fail(call, "MATLAB:regexprep:invalidOption", "there is no option '%s'",
                    mm_arg_text(call, arg));
        }
    }
    return options;
}

/* Several patterns are applied one after the other. */
void mm_builtin_regexprep(const MMCall *call) {
    MMTexts texts = mm_arg_texts_or_missing(call, 0);
    MMTexts patterns = mm_arg_texts(call, 1), templates = mm_arg_texts(call, 2);
    if (templates.count != 1 && templates.count != patterns.count)
        mm_fail(call, "MATLAB:regexprep:multiCellDimensions",
                "there must be one replacement, or one for each pattern");
    Options options = read_options(call);
    DArray *result = mm_new_texts(call->args[0]->cls, &texts);
    size_t mark = da_mark();
    for (int64_t k = 0; k < texts.count; k++) {
        DArray *chars = texts.items[k];
        for (int64_t step = 0; step < patterns.count && !da_is_missing(chars); step++)
            chars = replace(call, chars, mm_texts_at(&patterns, step),
                            mm_texts_at(&templates, step), &options);
        da_store(&da_slots(result)[k], chars);
        da_drain(mark);
    }
    call->out[0] = mm_finish_texts(call->args[0]->cls, result);
}
