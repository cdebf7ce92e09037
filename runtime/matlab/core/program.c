/* The start and the end of a program: its stack, its output, and its exit status. */
#include "runtime/matlab/core/program.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "runtime/matlab/core/exception.h"
#include "runtime/matlab/core/frame.h"
#include "runtime/matlab/core/lasting.h"

enum {
    /* 24 kB for each of MM_RECURSION_LIMIT calls. Linux leaves 128 MB free below the main stack,
     * whatever the limit was when the process started. */
    STACK_SIZE = 120 << 20,
    STACK_MARGIN = 3 << 19, /* for the built-ins and libraries that the deepest frame calls */
    OUTPUT_BUFFER_SIZE = 1 << 16,
};

typedef struct Arguments {
    int count;
    char **values;
} Arguments;

MMJob mm_job = {.rank = -1};
MMProgram mm_program;
bool mm_has_failed;
bool (*mm_close_files)(void);

/* The sanitizers read their settings from the executable, which can have only one of each. */
#ifdef __SANITIZE_ADDRESS__
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void) {
    return "leak:libpmix\n"        /* in a thread of its own */
           "leak:libucs\n"         /* UCX, under MPICH, when many transfers are pending */
           "leak:libfontconfig\n"; /* keeps its tables by offsets, which cannot be followed */
}

__attribute__((visibility("default"))) const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}

/* Otherwise the leak checker crashes on the thread-local data of an MPI that a driver has loaded.
 */
__attribute__((visibility("default"))) const char *__asan_default_options(void) {
    return "intercept_tls_get_addr=0";
}
#endif

static int output_errno;

static void flush_output(void) {
    if (fflush(stdout) != 0)
        output_errno = errno;
}

void mm_report(const char *kind, const char *text) {
    flush_output();
    if (mm_job.rank >= 0)
        (void)fprintf(stderr, "rank %d: %s: %s\n", mm_job.rank, kind, text);
    else
        (void)fprintf(stderr, "%s: %s\n", kind, text);
}

static bool output_is_complete(void) {
    flush_output();
    if (!ferror(stdout))
        return true;
    char text[256];
    (void)snprintf(text, sizeof text, "cannot write to standard output%s%s",
                   output_errno ? ": " : "", output_errno ? strerror(output_errno) : "");
    mm_report("error", text);
    return false;
}

/* A cleanup may call this again; the inner call then goes on with what is left. */
void mm_exit(int status) {
    mm_leave_to(NULL);
    da_drain(0);
    mm_release_lasting();
    if (mm_close_files && !mm_close_files() && status == 0)
        status = EXIT_FAILURE;
    if (!output_is_complete() && status == 0)
        status = EXIT_FAILURE;
    if (mm_has_failed && mm_job.abort)
        mm_job.abort(EXIT_FAILURE);
    else if (mm_job.finish)
        mm_job.finish();
    exit(mm_has_failed ? EXIT_FAILURE : status);
}

void mm_exit_uncaught(void) {
    bool is_first = !mm_has_failed;
    mm_has_failed = true;
    /* The full report needs memory, the lack of which may be the second error. */
    const DArray *exception = is_first ? mm_last_error() : NULL;
    mm_report("error", exception ? mm_exception_report(exception) : da_error.message);
    if (is_first)
        mm_exit(EXIT_FAILURE);
    if (mm_job.abort)
        mm_job.abort(EXIT_FAILURE);
    exit(EXIT_FAILURE);
}

/* Sets mm_stack_floor for the calling thread, and returns the size of its stack, or 0. */
static size_t measure_stack(void) {
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0)
        return 0;
    void *lowest = NULL;
    size_t size = 0;
    (void)pthread_attr_getstack(&attributes, &lowest, &size);
    (void)pthread_attr_destroy(&attributes);
    if (size == 0)
        return 0;
    size_t unused = size > (size_t)8 * STACK_SIZE ? size - (size_t)8 * STACK_SIZE : 0;
    mm_stack_floor =
        (const char *)lowest + unused + (size > STACK_MARGIN ? STACK_MARGIN : size / 2);
    return size;
}

static void raise_stack_limit(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur >= STACK_SIZE)
        return;
    limit.rlim_cur = limit.rlim_max < STACK_SIZE ? limit.rlim_max : STACK_SIZE;
    (void)setrlimit(RLIMIT_STACK, &limit);
}

static _Noreturn void run(Arguments *arguments) {
    static char output_buffer[OUTPUT_BUFFER_SIZE];
    mm_start_errors();
    if (mm_program.start_mpi)
        mm_program.start_mpi(&arguments->count, &arguments->values);
    /* Ranks share their output, so each must write whole lines. */
    bool by_line = mm_job.rank >= 0 || isatty(STDOUT_FILENO);
    (void)setvbuf(stdout, output_buffer, by_line ? _IOLBF : _IOFBF, sizeof output_buffer);
    DArray *ignored;
    mm_call(mm_program.main, 0, NULL, 0, &ignored);
    mm_exit(EXIT_SUCCESS);
}

static void *run_as_thread(void *arguments) {
    (void)measure_stack();
    run(arguments);
}

/* For a hard limit on the main stack. It returns only if there can be no such thread. */
static void run_on_new_stack(Arguments *arguments) {
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) != 0)
        return;
    if (pthread_attr_setstacksize(&attributes, STACK_SIZE) == 0 &&
        pthread_create(&thread, &attributes, run_as_thread, arguments) == 0)
        (void)pthread_join(thread, NULL);
    (void)pthread_attr_destroy(&attributes);
}

int mm_main(const MMProgram *program, int argc, char **argv) {
    Arguments arguments = {argc, argv};
    mm_program = *program;
    raise_stack_limit();
    if (measure_stack() < STACK_SIZE / 2)
        run_on_new_stack(&arguments);
    run(&arguments);
}
