/* MException objects, and the error that was raised last. try/catch is declared in frame.h. */
#pragma once

#include "runtime/matlab/core/call.h"

/* An MException's fields, in order. Its stack is a struct column with file, name and line. */
typedef enum MMExceptionField { MM_IDENTIFIER, MM_MESSAGE, MM_CAUSE, MM_STACK } MMExceptionField;

/* Of two char rows, with no stack yet. */
DArray *mm_exception(DArray *identifier, DArray *message);
/* One MException, or one object of a subclass. */
bool mm_is_exception(const DArray *value);
/* Whether those fields hold what they must, in an exception that came from outside. */
bool mm_has_exception_fields(const DArray *exception);

/* Borrowed. */
DArray *mm_exception_field(const DArray *exception, MMExceptionField field);
/* A copy with one field changed. */
DArray *mm_exception_with(const DArray *exception, MMExceptionField field, DArray *value);
/* The M call stack, innermost first, without its first `skip` entries. */
DArray *mm_call_stack(int64_t skip);
/* The message, the stack with its middle left out if it is long, and the causes. */
const char *mm_exception_report(const DArray *exception);

/* Borrowed, or NULL if there has been no error. */
DArray *mm_last_error(void);
void mm_set_last_error(DArray *exception);

/* Makes da_fail raise MExceptions and release frames. It is harmless to repeat. */
void mm_start_errors(void);
/* Calls the task of an onCleanup. It raises no error: a failure of the task is a warning, and an
 * error that is in flight stays as it was. */
void mm_run_cleanup(DArray *task);
