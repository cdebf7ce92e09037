/* The plain tables of numbers of load and save -ascii. */
#pragma once

#include "runtime/matlab/builtins/files/stream.h"

DArray *mm_read_ascii(const MMCall *call, const char *path);
void mm_write_ascii(const MMCall *call, MMStream *stream, const char *name, DArray *value,
                    bool is_double, bool has_tabs);
