/* See report.h. Faults come first, by file and line, and then the names, by alphabet. */
#include "translator/matlab/check/report.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "translator/common/driver/command.h"

enum { LINE_WIDTH = 100 };

typedef enum Kind { KIND_FAULT, KIND_MISSING, KIND_UNSURE, KIND_COUNT } Kind;

struct Finding {
    Kind kind;
    Severity severity;
    const char *name; /* "" for a fault */
    const char *path;
    int line, column;
    const char *text; /* a fault as it is printed; or why a name is listed, or NULL */
};

/* Returns NULL if it is known, unless this is the first time that it is an error. */
static Finding *add(Report *report, Finding finding, Position position, const char *identity) {
    char real[PATH_MAX] = "";
    const char *path = position.source ? position.source->path : "";
    char *key;
    if (asprintf(&key, "%s\n%d\n%s", realpath(path, real) ? real : path, position.line, identity) <
        0)
        internal_error("out of memory");
    Finding *known = table_get(&report->known, key), *kept = known;
    if (!known) {
        kept = NEW(report->arena, Finding);
        PUSH(report->arena, report->findings, kept);
        table_set(report->arena, &report->known, arena_format(report->arena, "%s", key), kept);
    }
    free(key);
    if (known && known->severity >= finding.severity)
        return NULL;
    *kept = finding;
    kept->name = arena_format(report->arena, "%s", finding.name);
    kept->path = arena_format(report->arena, "%s", path);
    kept->line = position.line;
    kept->column = position.column;
    return kept;
}

void report_fault(Report *report, Severity severity, Position position, const char *message) {
    Finding *fault = add(report, (Finding){.severity = severity, .name = ""}, position, message);
    char *text = NULL;
    size_t length = 0;
    FILE *stream = fault ? open_memstream(&text, &length) : NULL;
    if (!stream)
        return;
    diagnostic_print(stream, severity, position, message);
    fclose(stream);
    fault->text = arena_copy_text(report->arena, text, length);
    free(text);
}

static void add_name(Report *report, Kind kind, Position position, const char *name,
                     const char *why) {
    Severity severity = kind == KIND_MISSING ? SEVERITY_ERROR : SEVERITY_WARNING;
    Finding *use =
        add(report, (Finding){.kind = kind, .severity = severity, .name = name}, position, name);
    if (use && why)
        use->text = arena_format(report->arena, "%s", why);
}

void report_missing(Report *report, Position position, const char *name, const char *why) {
    add_name(report, KIND_MISSING, position, name, why);
}

void report_unsure(Report *report, Position position, const char *name, const char *why) {
    add_name(report, KIND_UNSURE, position, name, why);
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = *(Finding *const *)left, *b = *(Finding *const *)right;
    const int orders[] = {(int)a->kind - (int)b->kind, strcmp(a->name, b->name),
                          strcmp(a->path, b->path), a->line - b->line, a->column - b->column};
    for (size_t k = 0; k < sizeof orders / sizeof *orders; k++)
        if (orders[k] != 0)
            return orders[k];
    return 0;
}

/* A file's name may hold anything, but control characters must not reach the terminal. */
static void print_visibly(const char *text) {
    for (; *text; text++)
        putchar((unsigned char)*text < ' ' || *text == '\x7f' ? '?' : *text);
}

/* Prints the name of the first finding with all its places, and returns how many those are. */
static int print_name(Report *report, int first) {
    const Finding *head = report->findings.items[first];
    printf("%s: %s%s", head->kind == KIND_MISSING ? "missing" : "unsure", head->name,
           head->text ? ": " : "");
    print_visibly(head->text ? head->text : "");
    int next = first;
    for (size_t width = LINE_WIDTH; next < report->findings.count; next++) {
        const Finding *use = report->findings.items[next];
        if (use->kind != head->kind || strcmp(use->name, head->name) != 0)
            break;
        const char *place = arena_format(report->arena, "%s:%d", use->path, use->line);
        bool fits = width + strlen(place) + strlen(", ") < LINE_WIDTH;
        printf("%s%s", next > first ? "," : "", fits ? " " : "\n    ");
        print_visibly(place);
        width = (fits ? width + strlen(", ") : strlen("    ")) + strlen(place);
    }
    putchar('\n');
    return next - first;
}

static const char *counted(Arena *arena, int count, const char *thing) {
    return arena_format(arena, "%d %s%s", count, thing, count == 1 ? "" : "s");
}

bool report_print(Report *report, int file_count) {
    if (report->findings.count > 0)
        qsort(report->findings.items, (size_t)report->findings.count, sizeof(Finding *),
              compare_findings);
    int errors[KIND_COUNT] = {0};
    for (int k = 0; k < report->findings.count;) {
        const Finding *finding = report->findings.items[k];
        errors[finding->kind] += finding->severity == SEVERITY_ERROR;
        if (finding->kind == KIND_FAULT && finding->text)
            fputs(finding->text, stdout);
        k += finding->kind == KIND_FAULT ? 1 : print_name(report, k);
    }
    Arena *arena = report->arena;
    return command_print(arena_format(arena, "%s checked: %s, %s\n",
                                      counted(arena, file_count, "file"),
                                      counted(arena, errors[KIND_FAULT], "error"),
                                      counted(arena, errors[KIND_MISSING], "missing function"))) &&
           errors[KIND_FAULT] + errors[KIND_MISSING] == 0;
}
