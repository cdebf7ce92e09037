/* Errors are plain MPI classes, since programs compare with those. The cause of the latest one is
 * kept for each thread: a fatal handler shows it, and MPI_Error_string adds it. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "shim/mpi/calls.h"
#include "shim/mpi/shim.h"

_Thread_local const char *shim_call_name;

static _Thread_local struct {
    int error;
    const char *call; /* set once it has been raised */
    char cause[LINK_ERROR_BYTES + 100];
} latest;

int shim_fail(int error, const char *format, ...) {
    char cause[sizeof latest.cause]; /* the old cause may be an argument */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    memcpy(latest.cause, cause, strlen(cause) + 1);
    latest.error = error;
    latest.call = NULL;
    return error;
}

const char *shim_cause(void) {
    return latest.cause;
}

int shim_from_native(int code) {
    if (code == MPI_SUCCESS)
        return code;
    char text[MPI_MAX_ERROR_STRING] = "";
    int error = MPI_ERR_UNKNOWN, length = 0;
    PMPI_Error_class(code, &error);
    PMPI_Error_string(code, text, &length);
    return shim_fail(error, "%s", text);
}

static bool is_fatal(MPI_Comm comm) {
    MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
    if (PMPI_Comm_get_errhandler(comm, &handler) != MPI_SUCCESS)
        return true;
    bool fatal = handler == MPI_ERRORS_ARE_FATAL;
#ifdef MPI_ERRORS_ABORT
    fatal |= handler == MPI_ERRORS_ABORT;
#endif
    PMPI_Errhandler_free(&handler);
    return fatal;
}

int shim_raise(MPI_Comm comm, int error) {
    if (error == MPI_SUCCESS)
        return error;
    if (comm == MPI_COMM_NULL)
        comm = MPI_COMM_WORLD;
    if (latest.error != error || latest.call)
        shim_from_native(error); /* the cause on record is another error's */
    latest.call = shim_call_name ? shim_call_name : "MPI";
    if (is_fatal(comm))
        fprintf(stderr, "isthmus: rank %d: %s: %s\n", shim.shown_rank, latest.call, latest.cause);
    PMPI_Comm_call_errhandler(comm, error);
    return error;
}

int shim_mpi_error_string(int errorcode, char *string, int *resultlen) {
    int code = PMPI_Error_string(errorcode, string, resultlen);
    if (code != MPI_SUCCESS || errorcode != latest.error || !latest.call ||
        strcmp(string, latest.cause) == 0)
        return code;
    size_t length = strlen(string);
    snprintf(string + length, MPI_MAX_ERROR_STRING - length, " (%s: %s)", latest.call,
             latest.cause);
    *resultlen = (int)strlen(string);
    return code;
}

void *shim_allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size ? size : 1);
    if (!memory) {
        /* This may be the I/O thread, which cannot call MPI_Abort. */
        link_warn("rank %d is out of memory", shim.shown_rank);
        _exit(EXIT_FAILURE);
    }
    return memory;
}
