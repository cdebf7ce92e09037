/* Files of `key: value` lines, as people write them. Any line ends, a byte-order mark, blank lines
 * and lines that start with '#' are accepted. */
#pragma once

#include "shim/launch/command/words.h"
#include "shim/link/error.h"

/* Takes one line, with no space at its ends, and may change it. */
typedef bool LaunchLineReader(void *context, char *line, int number, LinkError *error);

/* `texts` owns the lines. A mistake is reported as "NAME:LINE: cause". */
bool launch_read_lines(const char *path, const char *name, LaunchWords *texts,
                       LaunchLineReader *read, void *context, LinkError *error);
/* Cuts the line at the first of `separators`, and checks that the key is one plain word. */
bool launch_split_line(char *line, const char *separators, char **key, char **value,
                       LinkError *error);
char *launch_trim(char *text);
