/* The one way a translator reports on its input: file:line:col, the line, and a caret. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "translator/common/source.h"

typedef enum Severity { SEVERITY_WARNING, SEVERITY_ERROR } Severity;

/* Writes to standard error. A position with no source gives only the message. */
void diagnose(Severity severity, Position position, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Reports an error that has no place in a source, and returns false. */
bool diagnose_failure(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* The layout that diagnose() uses. It shows a column in characters, and counts no error. */
void diagnostic_print(FILE *stream, Severity severity, Position position, const char *message);
/* From now on diagnose() neither prints nor counts, but calls `receive`; until that is NULL. */
typedef void DiagnosticReceiver(void *context, Severity severity, Position position,
                                const char *message);
void diagnostic_divert(DiagnosticReceiver *receive, void *context);
int diagnostic_error_count(void);
/* Reports a broken invariant of the translator itself, and exits with status 1. */
_Noreturn void internal_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
