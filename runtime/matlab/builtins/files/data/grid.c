/* Splitting a file into rows and fields. The fields borrow the file's text. */
#include "runtime/matlab/builtins/files/data/grid.h"

#include <string.h>

static const DaChar blank_chars[] = {' ', '\t'};

typedef struct Splitter {
    const MMGrid *grid;
    int64_t at;
    MMSpan *fields; /* of the row under way, with free room after them */
    int64_t count, room;
} Splitter;

/* A line, and those that its quotes run on into, without blanks at the ends. */
static MMSpan next_record(MMSpan text, int64_t *at) {
    int64_t first = *at;
    bool is_quoted = false;
    do {
        MMSpan line = mm_next_line(text, at);
        for (int64_t k = 0; k < line.length; k++)
            is_quoted ^= line.chars[k] == '"';
    } while (is_quoted && *at < text.length);
    return mm_span_trim_start(mm_span_trim_end(mm_span_part(text, first, *at)));
}

/* Outside quotes. A tab after a comma or a semicolon is only padding. */
static bool record_has(MMSpan record, DaChar delimiter) {
    bool is_quoted = false;
    for (int64_t k = 0; k < record.length; k++) {
        is_quoted ^= record.chars[k] == '"';
        bool is_padding = delimiter == '\t' && k > 0 &&
                          (record.chars[k - 1] == ',' || record.chars[k - 1] == ';');
        if (!is_quoted && !is_padding && record.chars[k] == delimiter)
            return true;
    }
    return false;
}

/* Whether most records have it. One that is a single number may be a short row, and weighs half.
 * The last record breaks a tie, since the first may be a title. */
static bool is_usual(const MMGridStyle *style, MMSpan text, int64_t at, DaChar delimiter) {
    enum { SAMPLE = 1000 };
    int lead = 0;
    bool is_in_last = false;
    for (int count = 0; count < SAMPLE && at < text.length; count++) {
        MMSpan record = next_record(text, &at);
        if (record.length == 0 || mm_skip_comment(style->comment, record, 0) > 0)
            continue;
        is_in_last = record_has(record, delimiter);
        lead += is_in_last ? 2 : mm_is_number(record, &(MMNumber){0, 0}) ? -1 : -2;
    }
    return lead + is_in_last > 0;
}

static const DaChar *find_delimiter(const MMGridStyle *style, MMSpan text, int64_t start) {
    static const DaChar candidates[] = {'\t', ';', ',', '|'};
    for (size_t k = 0; k < sizeof candidates / sizeof *candidates; k++)
        if (candidates[k] != style->decimal && candidates[k] != style->thousands &&
            is_usual(style, text, start, candidates[k]))
            return &candidates[k];
    return blank_chars;
}

static void settle_delimiters(MMGridStyle *style, MMSpan text, int64_t start) {
    if (style->delimiters.count == 0) {
        const DaChar *found = find_delimiter(style, text, start);
        style->delimiters = mm_marks_of_chars((MMSpan){found, found == blank_chars ? 2 : 1});
    }
    style->joins_delimiters |= mm_mark_at(style->delimiters, (MMSpan){blank_chars, 1}, 0) > 0;
}

static void add_field(Splitter *splitter, MMSpan field) {
    if (splitter->count == splitter->room) {
        splitter->room = 2 * splitter->count + BUFSIZ;
        MMSpan *fields = da_scratch(splitter->room, sizeof *fields);
        if (splitter->count > 0)
            memcpy(fields, splitter->fields, splitter->count * sizeof *fields);
        splitter->fields = fields;
    }
    splitter->fields[splitter->count++] = field;
}

static bool is_at_row_end(const Splitter *splitter) {
    MMSpan text = splitter->grid->text;
    return splitter->at == text.length || mm_line_end_at(text, splitter->at);
}

static int64_t delimiter_here(const Splitter *splitter) {
    return mm_mark_at(splitter->grid->style.delimiters, splitter->grid->text, splitter->at);
}

static void skip_padding(Splitter *splitter) {
    const MMGrid *grid = splitter->grid;
    while (!is_at_row_end(splitter)) {
        int64_t length = delimiter_here(splitter);
        if (length == 0)
            length =
                mm_is_blank(grid->text.chars[splitter->at])
                    ? 1
                    : mm_skip_comment(grid->style.comment, grid->text, splitter->at) - splitter->at;
        else if (!grid->style.joins_delimiters)
            return;
        if (length == 0)
            return;
        splitter->at += length;
    }
}

static MMSpan take_bare(Splitter *splitter) {
    const MMGrid *grid = splitter->grid;
    int64_t first = splitter->at;
    while (!is_at_row_end(splitter) && delimiter_here(splitter) == 0 &&
           mm_skip_comment(grid->style.comment, grid->text, splitter->at) == splitter->at)
        splitter->at++;
    return mm_span_trim_end(mm_span_part(grid->text, first, splitter->at));
}

static MMSpan take_field(Splitter *splitter) {
    const MMGrid *grid = splitter->grid;
    int64_t first = splitter->at;
    if (mm_span_at(grid->text, first) != '"')
        return take_bare(splitter);
    MMSpan field;
    if (!mm_read_quoted(grid->text, &splitter->at, &field) || take_bare(splitter).length > 0)
        mm_fail(grid->call, "Isthmus:files:badQuote",
                "line %ld of '%s' opens a quote that does not close at the end of a field",
                (long)mm_line_number(grid->text, first), grid->path);
    return field;
}

static void take_row(Splitter *splitter) {
    bool follows_delimiter = false;
    for (skip_padding(splitter); follows_delimiter || !is_at_row_end(splitter);) {
        add_field(splitter, take_field(splitter));
        skip_padding(splitter);
        int64_t length = is_at_row_end(splitter) ? 0 : delimiter_here(splitter);
        follows_delimiter = length > 0;
        splitter->at += length;
        skip_padding(splitter);
    }
    splitter->at += mm_line_end_at(splitter->grid->text, splitter->at);
}

static void refuse_binary(const MMGrid *grid) {
    static const char *const extensions[] = {".xls", ".xlsx", ".xlsm", ".xlsb", ".ods", ".mat"};
    for (size_t k = 0; k < sizeof extensions / sizeof *extensions; k++)
        if (strcasecmp(mm_extension(grid->path), extensions[k]) == 0)
            mm_fail(grid->call, "Isthmus:unsupported",
                    "'%s' is not a text file; export a spreadsheet as CSV, and load a MAT file",
                    grid->path);
    int64_t at = mm_span_find(grid->text, (MMSpan){&(DaChar){0}, 1}, 0);
    if (at >= 0)
        mm_fail(grid->call, "Isthmus:files:encoding",
                "line %ld of '%s' has a zero byte, so it is binary or UTF-16",
                (long)mm_line_number(grid->text, at), grid->path);
}

MMGrid mm_read_grid(const MMCall *call, MMGridStyle style) {
    MMGrid grid = {.call = call, .path = mm_arg_path(call, 0), .style = style};
    grid.text = mm_read_text(call, grid.path, style.encoding);
    refuse_binary(&grid);
    Splitter splitter = {.grid = &grid};
    int64_t line = 1;
    for (; line <= style.skipped_lines && splitter.at < grid.text.length; line++)
        (void)mm_next_line(grid.text, &splitter.at);
    settle_delimiters(&grid.style, grid.text, splitter.at);
    grid.rows = da_scratch(mm_line_number(grid.text, grid.text.length), sizeof *grid.rows);
    while (splitter.at < grid.text.length) {
        int64_t first = splitter.at;
        take_row(&splitter);
        if (splitter.count > 0) {
            grid.rows[grid.row_count++] = (MMRow){splitter.fields, splitter.count, line};
            splitter.fields += splitter.count;
            splitter.room -= splitter.count;
            splitter.count = 0;
        }
        line +=
            mm_line_number(mm_span_part(grid.text, first, splitter.at), splitter.at - first) - 1;
    }
    return grid;
}
