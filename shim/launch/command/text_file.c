#include "shim/launch/command/text_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_BYTES = 1 << 20 };

char *launch_trim(char *text) {
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && strchr(" \t", text[length - 1]))
        text[--length] = '\0';
    return text;
}

bool launch_split_line(char *line, const char *separators, char **key, char **value,
                       LinkError *error) {
    char *separator = strpbrk(line, separators);
    *key = *value = line;
    if (!separator || separator == line)
        return link_fail(error, "expected 'key: value', not '%s'", line);
    *separator = '\0';
    *key = launch_trim(line);
    *value = launch_trim(separator + 1);
    for (const char *letter = *key; *letter; letter++)
        if ((unsigned char)*letter <= ' ' || (unsigned char)*letter > '~')
            return link_fail(error, "the key '%s' has a space or a character outside ASCII", *key);
    return true;
}

static char *read_file(const char *path, const char *name, LaunchWords *texts, LinkError *error) {
    const char *problem = NULL;
    char *bytes = launch_allocate(MAX_FILE_BYTES + 1, 1), *text = NULL;
    FILE *file = fopen(path, "re");
    size_t size = file ? fread(bytes, 1, MAX_FILE_BYTES, file) : 0;
    if (!file || ferror(file))
        problem = strerror(errno);
    else if (strlen(bytes) != size)
        problem = "it is not plain text; save it as UTF-8";
    else if (size == MAX_FILE_BYTES)
        problem = "it is too long";
    else
        text = launch_add(texts, bytes);
    if (problem)
        link_fail(error, "cannot read '%s': %s", name, problem);
    if (file)
        fclose(file);
    free(bytes);
    return text;
}

bool launch_read_lines(const char *path, const char *name, LaunchWords *texts,
                       LaunchLineReader *read, void *context, LinkError *error) {
    char *text = read_file(path, name, texts, error);
    if (!text)
        return false;
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0)
        text += 3;
    for (int number = 1; *text; number++) {
        char *line = text, *end = text + strcspn(text, "\r\n");
        text = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
        *end = '\0';
        line = launch_trim(line);
        if (*line && *line != '#' && !read(context, line, number, error))
            return link_fail(error, "%s:%d: %s", name, number, error->text);
    }
    return true;
}
