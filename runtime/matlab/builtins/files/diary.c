/* diary. From its first use on, stdout and stderr are streams that pass everything to the real
 * ones, and to the diary while that is on. They are never closed, since evalc may be holding one.
 */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runtime/matlab/builtins/files/contents.h"

static FILE *diary;
static char *diary_name;
static bool is_installed;

static bool put_through(FILE *file, const char *bytes, size_t count) {
    return fwrite(bytes, 1, count, file) == count && fflush(file) == 0;
}

static ssize_t write_both(void *real, const char *bytes, size_t count) {
    bool is_shown = put_through(real, bytes, count);
    return (!diary || put_through(diary, bytes, count)) && is_shown ? (ssize_t)count : 0;
}

static void install(const MMCall *call) {
    if (fileno(stdout) != STDOUT_FILENO)
        mm_unsupported(call, "starting the first diary inside evalc");
    FILE *out = fopencookie(stdout, "w", (cookie_io_functions_t){.write = write_both});
    FILE *errors = fopencookie(stderr, "w", (cookie_io_functions_t){.write = write_both});
    if (!out || !errors)
        mm_fail(call, "MATLAB:nomem", "out of memory");
    (void)setvbuf(out, NULL, _IOLBF, 0);
    (void)setvbuf(errors, NULL, _IOLBF, 0);
    stdout = out;
    stderr = errors;
    is_installed = true;
}

static _Noreturn void fail_writing(const MMCall *call) {
    mm_fail(call, "MATLAB:FileIO:WriteFailed", "cannot write '%s': %s",
            diary_name ? diary_name : "diary", strerror(errno));
}

static void stop(const MMCall *call) {
    bool is_flushed = fflush(stdout) == 0;
    FILE *file = diary;
    diary = NULL;
    if (file && (fclose(file) != 0 || !is_flushed))
        fail_writing(call);
}

void mm_builtin_diary(const MMCall *call) {
    bool turns_on = call->nargin == 0 ? !diary : !mm_arg_is(call, 0, "off");
    stop(call);
    if (!turns_on)
        return;
    if (call->nargin > 0 && !mm_arg_is(call, 0, "on")) {
        char *name = strdup(mm_arg_path(call, 0));
        if (!name)
            mm_fail(call, "MATLAB:nomem", "out of memory");
        free(diary_name);
        diary_name = name;
    }
    if (!is_installed)
        install(call);
    if (!(diary = fopen(diary_name ? diary_name : "diary", "ae")))
        fail_writing(call);
}
