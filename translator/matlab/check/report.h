/* The findings of a check. A file is seen once for each program that uses it, perhaps by several
 * paths, so each finding is kept once; and it is copied, since it outlives that program. */
#pragma once

#include "translator/common/diagnostic.h"
#include "translator/common/table.h"

typedef struct Finding Finding;

/* Zeroed, but for its arena, it is empty. */
typedef struct Report {
    Arena *arena;
    LIST(Finding *) findings;
    Table known;
} Report;

void report_fault(Report *report, Severity severity, Position position, const char *message);
/* `why` may be NULL. */
void report_missing(Report *report, Position position, const char *name, const char *why);
/* A name that may be a variable. */
void report_unsure(Report *report, Position position, const char *name, const char *why);
/* Returns false if there is an error or a missing name, or the report cannot be written. */
bool report_print(Report *report, int file_count);
