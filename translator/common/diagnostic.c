/* The caret stands under its character on any terminal: the line above it keeps its tabs, and
 * wide characters count twice. Of a long line only a window is shown, and control characters
 * never reach the terminal. */
#include "translator/common/diagnostic.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "translator/common/utf8.h"

enum { WINDOW_BYTES = 160 };

static const char ellipsis[] = "...";
static int error_count;
static DiagnosticReceiver *receiver;
static void *receiver_context;

/* The next character of any bytes; '?' stands for one that should not be shown. */
static uint32_t next_character(const char **text, const char *end) {
    uint32_t code;
    size_t size = utf8_decode(*text, (size_t)(end - *text), &code);
    *text += size ? size : 1;
    return size && (code == '\t' || unicode_is_safe_to_show(code)) ? code : '?';
}

static void print_text(FILE *stream, const char *text, const char *end) {
    while (text < end) {
        char bytes[UTF8_MAX_BYTES];
        fwrite(bytes, 1, utf8_encode(next_character(&text, end), bytes), stream);
    }
}

static void print_blanks_as_wide(FILE *stream, const char *text, const char *end) {
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t previous = uselocale(unicode);
    while (text < end) {
        uint32_t code = next_character(&text, end);
        int width = wcwidth((wchar_t)code);
        if (code == '\t')
            fputc('\t', stream);
        else
            fprintf(stream, "%*s", width < 0 ? 1 : width, "");
    }
    uselocale(previous);
    if (unicode)
        freelocale(unicode);
}

static const char *start_of_character(const char *line, const char *at) {
    while (at > line && utf8_is_continuation(*at))
        at--;
    return at;
}

static void print_excerpt(FILE *stream, const char *line, const char *end, const char *caret) {
    const char *first = line, *last = end;
    if (end - line > WINDOW_BYTES) {
        if (caret - line > WINDOW_BYTES / 2)
            first = start_of_character(line, caret - WINDOW_BYTES / 2);
        if (end - first > WINDOW_BYTES)
            last = start_of_character(line, first + WINDOW_BYTES);
    }
    const char *lead = first > line ? ellipsis : "";
    fputs(lead, stream);
    print_text(stream, first, last);
    fprintf(stream, "%s\n%*s", last < end ? ellipsis : "", (int)strlen(lead), "");
    print_blanks_as_wide(stream, first, caret);
    fputs("^\n", stream);
}

static void print_message(FILE *stream, Severity severity, const char *message) {
    fputs(severity == SEVERITY_ERROR ? ": error: " : ": warning: ", stream);
    print_text(stream, message, message + strlen(message));
    fputc('\n', stream);
}

void diagnostic_print(FILE *stream, Severity severity, Position position, const char *message) {
    if (!position.source) {
        fputs(program_invocation_short_name, stream);
        print_message(stream, severity, message);
        return;
    }
    size_t length;
    const char *line = source_line(position.source, position.line, &length);
    size_t offset = position.column > 0 ? (size_t)position.column - 1 : 0;
    const char *caret = start_of_character(line, line + (offset < length ? offset : length));
    int column = 1;
    for (const char *at = line; at < caret; at++)
        column += !utf8_is_continuation(*at);
    const char *path = position.source->path;
    print_text(stream, path, path + strlen(path));
    fprintf(stream, ":%d:%d", position.line, column);
    print_message(stream, severity, message);
    print_excerpt(stream, line, line + length, caret);
}

__attribute__((format(printf, 3, 0))) static void report(Severity severity, Position position,
                                                         const char *format, va_list args) {
    Arena arena = {0};
    const char *message = arena_vformat(&arena, format, args);
    if (receiver)
        receiver(receiver_context, severity, position, message);
    else
        diagnostic_print(stderr, severity, position, message);
    arena_free(&arena);
    error_count += !receiver && severity == SEVERITY_ERROR;
}

void diagnostic_divert(DiagnosticReceiver *receive, void *context) {
    receiver = receive;
    receiver_context = context;
}

void diagnose(Severity severity, Position position, const char *format, ...) {
    va_list args;
    va_start(args, format);
    report(severity, position, format, args);
    va_end(args);
}

bool diagnose_failure(const char *format, ...) {
    va_list args;
    va_start(args, format);
    report(SEVERITY_ERROR, (Position){0}, format, args);
    va_end(args);
    return false;
}

int diagnostic_error_count(void) {
    return error_count;
}

void internal_error(const char *format, ...) {
    va_list args;
    va_start(args, format);
    fprintf(stderr, "%s: internal error: ", program_invocation_short_name);
    vfprintf(stderr, format, args);
    va_end(args);
    fputs("\nThis is a fault in the translator, not in your program.\n", stderr);
    exit(1);
}
