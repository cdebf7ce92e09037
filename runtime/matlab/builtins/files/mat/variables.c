/* What load and save share: lists of variables, choices of names, and kinds of files. */
#include "runtime/matlab/builtins/files/mat/variables.h"

#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

#define PCRE2_CODE_UNIT_WIDTH 16
#include <pcre2.h>

MMVariables mm_no_variables(void) {
    const int64_t dims[] = {1, 1};
    return (MMVariables){da_new_struct(0, NULL, 2, dims), da_new_struct(0, NULL, 2, dims)};
}

void mm_add_variable(MMVariables variables, const char *name, DArray *value, bool is_global) {
    da_set_field(variables.values, name, value);
    if (is_global)
        da_set_field(variables.globals, name, da_empty());
}

MMChoice mm_new_choice(const MMCall *call) {
    return (MMChoice){(const char **)da_scratch(call->nargin + 1, sizeof(char *)), 0, INT_MAX};
}

bool mm_extend_choice(MMChoice *choice, const char *word) {
    if (strcasecmp(word, "-regexp") == 0)
        choice->first_regexp = choice->count;
    else if (word[0] != '-')
        choice->patterns[choice->count++] = word;
    else
        return false;
    return true;
}

static bool regexp_matches(const char *expression, const char *name) {
    MMSpan pattern = mm_span(da_text(expression)), subject = mm_span(da_text(name));
    int error = 0;
    size_t offset = 0;
    pcre2_code *code = pcre2_compile(pattern.chars, pattern.length, 0, &error, &offset, NULL);
    pcre2_match_data *data = pcre2_match_data_create(1, NULL);
    int result = code && data ? pcre2_match(code, subject.chars, subject.length, 0, 0, data, NULL)
                              : PCRE2_ERROR_NULL;
    pcre2_match_data_free(data);
    pcre2_code_free(code);
    if (result < PCRE2_ERROR_NOMATCH)
        da_fail("MATLAB:regexp:invalidPattern", "'%s' is not a valid regular expression.",
                expression);
    return result >= 0;
}

bool mm_pattern_matches(const MMChoice *choice, int index, const char *name) {
    const char *pattern = choice->patterns[index];
    return index < choice->first_regexp ? fnmatch(pattern, name, 0) == 0
                                        : regexp_matches(pattern, name);
}

bool mm_is_chosen(const MMChoice *choice, const char *name) {
    for (int k = 0; k < choice->count; k++)
        if (mm_pattern_matches(choice, k, name))
            return true;
    return choice->count == 0;
}

void mm_fail_damaged(const MMCall *call, const char *path, const char *cause) {
    mm_fail(call, "MATLAB:load:unableToReadMatFile", "'%s' is damaged: %s", path, cause);
}

void mm_fail_foreign(const MMCall *call, const char *path, const char *name, const char *kind) {
    mm_fail(call, "Isthmus:load:foreignValue",
            "the variable '%s' in '%s' holds a %s, which cannot be read here; the other "
            "variables can be loaded by name",
            name, path, kind);
}

static bool begins(const char *head, const char *start) {
    return strncmp(head, start, strlen(start)) == 0;
}

MMFormat mm_format_of(const MMCall *call, const char *path) {
    enum { VERSION_AT = 124, HEADER_SIZE = 128, MAT4_TYPE_SIZE = 4 };
    char head[HEADER_SIZE + 1] = {0};
    struct stat status;
    if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode))
        return MM_ASCII; /* to look would use up its first bytes */
    FILE *file = mm_open_to_read(call, path);
    size_t length = fread(head, 1, HEADER_SIZE, file);
    if (ferror(file))
        mm_fail(call, "MATLAB:load:couldNotReadFile", "cannot read '%s': %s", path,
                strerror(errno));
    const char *version = head + VERSION_AT;
    if (memcmp(version, "\0\1IM", 4) == 0 || memcmp(version, "\1\0MI", 4) == 0)
        return MM_MAT7;
    if (memcmp(version, "\0\2IM", 4) == 0 || memcmp(version, "\2\0MI", 4) == 0)
        return MM_MAT73;
    if (begins(head, "MATLAB ") || (length == 0 && strcmp(mm_extension(path), ".mat") == 0))
        mm_fail_damaged(call, path, "it has no whole MAT header");
    if (begins(head, "Octave-1-") || begins(head, "\x89HDF") || begins(head, "\x1F\x8B"))
        mm_fail(call, "Isthmus:unsupported",
                "'%s' is Octave's binary format, plain HDF5 or gzip; save it with -v7", path);
    if (begins(head, "# Created by Octave") || begins(head, "# name: "))
        return MM_OCTAVE_TEXT;
    (void)mm_mark_length(call, path, (MMBytes){head, length});
    return length >= MAT4_TYPE_SIZE && strlen(head) < MAT4_TYPE_SIZE ? MM_MAT4 : MM_ASCII;
}
