/* Compiles patterns to machine code, keeps the recent ones, and collects their matches.
 *
 * Whatever PCRE2 allocates belongs to an entry of the cache from the start, so an error leaks
 * nothing. A lookbehind of varying length is a pattern of its own: one search marks every place
 * where it can end, and the main pattern consults the marks through a callout. */
#include "runtime/matlab/builtins/strings/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 16
#include <pcre2.h>
#include <string.h>
#include <strings.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/strings/regex_syntax.h"

enum { CACHE_SIZE = 256, SMALLEST_STACK = 32 << 10, LARGEST_STACK = 512 << 20 };

typedef struct Regex {
    DArray *source; /* NULL until all the rest is ready */
    unsigned modes;
    pcre2_code *code;
    pcre2_match_data *data;
    pcre2_code **lookbehinds;
    MMGroup *groups;
    char **names;
    int lookbehind_count, group_count, name_count;
} Regex;

bool mm_read_regex_mode(const char *word, unsigned *modes) {
    static const struct {
        MMRegexMode mode;
        const char *on, *off;
    } words[] = {
        {MM_ONCE, "once", "all"},
        {MM_IGNORE_CASE, "ignorecase", "matchcase"},
        {MM_DOT_EXCEPT_NEWLINE, "dotexceptnewline", "dotall"},
        {MM_LINE_ANCHORS, "lineanchors", "stringanchors"},
        {MM_FREE_SPACING, "freespacing", "literalspacing"},
        {MM_EMPTY_MATCH, "emptymatch", "noemptymatch"},
    };
    for (size_t k = 0; k < sizeof words / sizeof *words; k++) {
        bool is_on = strcasecmp(word, words[k].on) == 0;
        if (is_on || strcasecmp(word, words[k].off) == 0) {
            *modes = is_on ? *modes | words[k].mode : *modes & ~(unsigned)words[k].mode;
            return true;
        }
    }
    return strcasecmp(word, "warnings") == 0 || strcasecmp(word, "nowarnings") == 0;
}

static void *allocated(void *memory) {
    if (!memory)
        da_fail("MATLAB:nomem", "Out of memory for a regular expression.");
    return memory;
}

static _Noreturn void fail_with_code(const MMCall *call, MMSpan pattern, int code) {
    DaChar message[128];
    int length = pcre2_get_error_message(code, message, sizeof message / sizeof *message);
    mm_fail(call, "MATLAB:regexp:badPattern", "%s, in the pattern '%s'",
            da_utf8(mm_span_chars((MMSpan){message, length > 0 ? length : 0})),
            da_utf8(mm_span_chars(pattern)));
}

static void forget(Regex *regex) {
    da_release(regex->source);
    pcre2_code_free(regex->code);
    pcre2_match_data_free(regex->data);
    for (int k = 0; k < regex->lookbehind_count; k++)
        pcre2_code_free(regex->lookbehinds[k]);
    for (int k = 0; k < regex->name_count; k++)
        free(regex->names[k]);
    free((void *)regex->lookbehinds);
    free((void *)regex->names);
    free(regex->groups);
    *regex = (Regex){0};
}

static pcre2_code *compile(MMSpan pattern, unsigned modes, bool has_callouts, int *error) {
    uint32_t options = PCRE2_UCP | PCRE2_ALT_CIRCUMFLEX;
    options |= modes & MM_IGNORE_CASE ? PCRE2_CASELESS : 0;
    options |= modes & MM_DOT_EXCEPT_NEWLINE ? 0 : PCRE2_DOTALL;
    options |= modes & MM_LINE_ANCHORS ? PCRE2_MULTILINE : 0;
    options |= modes & MM_FREE_SPACING ? PCRE2_EXTENDED : 0;
    if (has_callouts)
        options |= PCRE2_NO_AUTO_POSSESS | PCRE2_NO_DOTSTAR_ANCHOR | PCRE2_NO_START_OPTIMIZE;
    PCRE2_SIZE offset = 0;
    pcre2_code *code =
        pcre2_compile(pattern.chars, (PCRE2_SIZE)pattern.length, options, error, &offset, NULL);
    if (code)
        pcre2_jit_compile(code, PCRE2_JIT_COMPLETE); /* if it cannot, PCRE2 interprets */
    return code;
}

static void keep_syntax(Regex *regex, const MMRegexSyntax *syntax) {
    regex->groups = allocated(calloc((size_t)syntax->group_count + 1, sizeof(MMGroup)));
    regex->group_count = syntax->group_count;
    memcpy(regex->groups, syntax->groups, (size_t)syntax->group_count * sizeof(MMGroup));
    regex->names = allocated(calloc((size_t)syntax->name_count + 1, sizeof(char *)));
    for (; regex->name_count < syntax->name_count; regex->name_count++)
        regex->names[regex->name_count] = allocated(strdup(syntax->names[regex->name_count]));
    regex->lookbehinds =
        allocated(calloc((size_t)syntax->lookbehind_count + 1, sizeof(pcre2_code *)));
    regex->lookbehind_count = syntax->lookbehind_count;
}

static void prepare(const MMCall *call, Regex *regex, MMSpan pattern, unsigned modes) {
    MMRegexSyntax syntax;
    MMRegexDialect dialect = {.is_free_spacing = modes & MM_FREE_SPACING};
    int error = 0;
    mm_translate_regex(call, pattern, dialect, &syntax);
    regex->code = compile(syntax.pattern, modes, false, &error);
    if (!regex->code) {
        dialect.separates_lookbehinds = true;
        mm_translate_regex(call, pattern, dialect, &syntax);
        regex->code = compile(syntax.pattern, modes, true, &error);
    }
    if (!regex->code)
        fail_with_code(call, pattern, error);
    keep_syntax(regex, &syntax);
    for (int k = 0; k < syntax.lookbehind_count; k++) {
        regex->lookbehinds[k] = compile(syntax.lookbehinds[k], modes, true, &error);
        if (!regex->lookbehinds[k])
            fail_with_code(call, pattern, error);
    }
    regex->data = allocated(pcre2_match_data_create_from_pattern(regex->code, NULL));
    regex->modes = modes;
    regex->source = da_retain(mm_span_chars(pattern));
}

static const Regex *find_regex(const MMCall *call, MMSpan pattern, unsigned modes) {
    static Regex cache[CACHE_SIZE];
    modes &= ~(unsigned)(MM_ONCE | MM_EMPTY_MATCH);
    uint32_t hash = modes;
    for (int64_t k = 0; k < pattern.length; k++)
        hash = (hash ^ pattern.chars[k]) * 16777619U;
    /* A pattern has two places, so that two which collide do not keep evicting each other. */
    Regex *pair = &cache[(size_t)2 * ((hash ^ hash >> 16) % (CACHE_SIZE / 2))];
    for (Regex *regex = pair; regex < pair + 2; regex++)
        if (regex->source && regex->modes == modes &&
            mm_span_equal(mm_span(regex->source), pattern, false))
            return regex;
    forget(&pair[1]);
    pair[1] = pair[0];
    pair[0] = (Regex){0};
    prepare(call, pair, pattern, modes);
    return pair;
}

static pcre2_match_context *match_context(void) {
    static pcre2_match_context *context;
    if (!context) {
        context = allocated(pcre2_match_context_create(NULL));
        pcre2_set_match_limit(context, UINT32_MAX);
        pcre2_jit_stack_assign(context, NULL,
                               pcre2_jit_stack_create(SMALLEST_STACK, LARGEST_STACK, NULL));
    }
    return context;
}

static bool run(const MMCall *call, const Regex *regex, const pcre2_code *code, MMSpan text,
                int64_t first) {
    int status = pcre2_match(code, text.chars, (PCRE2_SIZE)text.length, (PCRE2_SIZE)first, 0,
                             regex->data, match_context());
    if (status < PCRE2_ERROR_NOMATCH)
        fail_with_code(call, mm_span(regex->source), status);
    return status >= 0;
}

static int mark_end(pcre2_callout_block *block, void *marks) {
    ((bool *)marks)[block->current_position] = true;
    return 0;
}

/* Returns 1 to make the match turn back. */
static int consult_marks(pcre2_callout_block *block, void *all_marks) {
    const bool *marks = (bool *)all_marks + block->callout_number / 2 * (block->subject_length + 1);
    return marks[block->current_position] == block->callout_number % 2;
}

static void mark_lookbehinds(const MMCall *call, const Regex *regex, MMSpan text) {
    int64_t places = text.length + 1;
    bool *marks = da_scratch(regex->lookbehind_count * places, sizeof(bool));
    memset(marks, 0, (size_t)(regex->lookbehind_count * places) * sizeof(bool));
    for (int k = 0; k < regex->lookbehind_count; k++) {
        pcre2_set_callout(match_context(), mark_end, marks + k * places);
        run(call, regex, regex->lookbehinds[k], text, 0);
    }
    pcre2_set_callout(match_context(), consult_marks, marks);
}

static MMExtent extent_of(const PCRE2_SIZE *offsets, int number) {
    const PCRE2_SIZE *pair = offsets + (ptrdiff_t)2 * number;
    return pair[0] == PCRE2_UNSET ? (MMExtent){-1, -1}
                                  : (MMExtent){(int64_t)pair[0], (int64_t)pair[1]};
}

/* A token that matched nothing is empty, unless it lies in an alternative that was not taken. */
static MMMatch read_match(const Regex *regex, MMExtent *room) {
    const PCRE2_SIZE *offsets = pcre2_get_ovector_pointer(regex->data);
    MMMatch match = {extent_of(offsets, 0), room, room + regex->name_count, 0};
    memset(match.named, 0, (size_t)regex->name_count * sizeof(MMExtent));
    int64_t reached = match.whole.first;
    for (const MMGroup *group = regex->groups; group < regex->groups + regex->group_count;
         group++) {
        MMExtent extent = extent_of(offsets, group->number);
        if (group->name >= 0 && extent.first >= 0)
            match.named[group->name] = extent;
        if (group->is_token && extent.first < 0)
            extent = extent_of(offsets, group->number - 1);
        if (!group->is_token || (extent.first < 0 && group->is_in_alternative))
            continue;
        match.tokens[match.token_count++] =
            extent.first < 0 ? (MMExtent){reached, reached} : extent;
        reached = extent.first < 0 ? reached : extent.end;
    }
    return match;
}

MMMatches mm_regex_search(const MMCall *call, MMSpan text, MMSpan pattern, unsigned modes) {
    const Regex *regex = find_regex(call, pattern, modes);
    if (regex->lookbehind_count > 0)
        mark_lookbehinds(call, regex, text);
    MMMatches matches = {.text = text,
                         .has_tokens = regex->group_count > 0,
                         .names = (const char *const *)regex->names,
                         .name_count = regex->name_count};
    int64_t capacity = 0, width = regex->name_count + regex->group_count;
    MMExtent *room = NULL;
    for (int64_t at = 0; at <= text.length && run(call, regex, regex->code, text, at);) {
        MMExtent whole = extent_of(pcre2_get_ovector_pointer(regex->data), 0);
        at = whole.end + (whole.end == whole.first);
        if (whole.end == whole.first && !(modes & MM_EMPTY_MATCH))
            continue;
        if (matches.count == capacity) {
            capacity = 2 * capacity + 4;
            MMMatch *items = da_scratch(capacity, sizeof *items);
            for (int64_t k = 0; k < matches.count; k++)
                items[k] = matches.items[k];
            matches.items = items;
            room = da_scratch((capacity - matches.count) * width, sizeof *room);
        }
        matches.items[matches.count++] = read_match(regex, room);
        room += width;
        if (modes & MM_ONCE)
            break;
    }
    return matches;
}
