/* Clocks and waiting. tic and toc use the monotonic clock, so a change of date does not move them.
 */
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "runtime/matlab/builtins/builtin.h"
#include "runtime/matlab/builtins/control/calendar.h"

enum { NANOSECONDS = 1000000000 };

static uint64_t stopwatch_start; /* 0 before the first tic */
static bool pauses_are_off;

static uint64_t nanoseconds(clockid_t clock) {
    struct timespec now;
    (void)clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * NANOSECONDS + (uint64_t)now.tv_nsec;
}

void mm_builtin_tic(const MMCall *call) {
    if (call->nargout == 0) {
        stopwatch_start = nanoseconds(CLOCK_MONOTONIC);
        return;
    }
    call->out[0] = da_new_matrix(DA_UINT64, 1, 1);
    *(uint64_t *)call->out[0]->data = nanoseconds(CLOCK_MONOTONIC);
}

void mm_builtin_toc(const MMCall *call) {
    uint64_t now = nanoseconds(CLOCK_MONOTONIC);
    uint64_t start = stopwatch_start;
    if (call->nargin > 0) {
        const DArray *timer = call->args[0];
        if (timer->cls != DA_UINT64 || timer->numel != 1 || *(const uint64_t *)timer->data > now)
            mm_fail(call, "MATLAB:toc:wrongTocArgument", "the argument must be an output of tic");
        start = *(const uint64_t *)timer->data;
    } else if (start == 0) {
        mm_fail(call, "MATLAB:toc:callTicFirstNoInputs",
                "tic must be called first, with no output");
    }
    double seconds = (double)(now - start) / NANOSECONDS;
    if (call->nargout > 0)
        call->out[0] = da_scalar(seconds);
    else
        printf("Elapsed time is %g seconds\n", seconds);
}

void mm_builtin_cputime(const MMCall *call) {
    call->out[0] = da_scalar((double)nanoseconds(CLOCK_PROCESS_CPUTIME_ID) / NANOSECONDS);
}

bool mm_read_clock(MMDate *date) {
    uint64_t now = nanoseconds(CLOCK_REALTIME);
    time_t whole = (time_t)(now / NANOSECONDS);
    struct tm local;
    tzset();
    if (!localtime_r(&whole, &local))
        da_fail("Isthmus:clock", "The system's time is out of range.");
    *date = (MMDate){{local.tm_year + 1900, local.tm_mon + 1, local.tm_mday, local.tm_hour,
                      local.tm_min, local.tm_sec + (double)(now % NANOSECONDS) / NANOSECONDS}};
    return local.tm_isdst > 0;
}

void mm_builtin_clock(const MMCall *call) {
    MMDate date;
    bool is_summer = mm_read_clock(&date);
    call->out[0] = da_new_matrix(DA_DOUBLE, 1, MM_DATE_FIELDS);
    memcpy(call->out[0]->data, date.fields, sizeof date.fields);
    if (call->nargout > 1)
        call->out[1] = da_bool(is_summer);
}

static const DArray *arg_times(const MMCall *call, int index) {
    const DArray *times = mm_arg_plain(call, index);
    if (times->ndims != 2 || times->cols != MM_DATE_FIELDS || times->is_complex)
        mm_fail(call, "MATLAB:etime:invalidInput",
                "argument %d must have six columns, as clock has", index + 1);
    return times;
}

static void read_time(const DArray *times, int64_t row, double fields[MM_DATE_FIELDS]) {
    for (int k = 0; k < MM_DATE_FIELDS; k++)
        fields[k] = da_real_at(times, (times->rows == 1 ? 0 : row) + k * times->rows);
}

void mm_builtin_etime(const MMCall *call) {
    const DArray *ends = arg_times(call, 0);
    const DArray *starts = arg_times(call, 1);
    int64_t rows = da_expanded_shape("etime", ends, starts).dims[0];
    call->out[0] = da_new_matrix(DA_DOUBLE, rows, 1);
    double *seconds = call->out[0]->data;
    for (int64_t row = 0; row < rows; row++) {
        double end[MM_DATE_FIELDS];
        double start[MM_DATE_FIELDS];
        read_time(ends, row, end);
        read_time(starts, row, start);
        double days =
            mm_day_number(end[0], end[1], end[2]) - mm_day_number(start[0], start[1], start[2]);
        seconds[row] = MM_SECONDS_PER_DAY * days + 3600 * (end[3] - start[3]) +
                       60 * (end[4] - start[4]) + (end[5] - start[5]);
    }
}

static void sleep_for(double seconds) {
    seconds = fmin(seconds, INT32_MAX);
    struct timespec rest = {(time_t)seconds, (long)((seconds - floor(seconds)) * NANOSECONDS)};
    while (nanosleep(&rest, &rest) != 0 && errno == EINTR)
        continue;
}

/* A batch job has nobody to press a key, so it goes on. */
static void wait_for_enter(void) {
    int key = isatty(STDIN_FILENO) ? getchar() : EOF;
    while (key != '\n' && key != EOF)
        key = getchar();
}

static void switch_pauses(const MMCall *call) {
    if (call->nargout > 0 || mm_arg_is(call, 0, "query"))
        call->out[0] = da_text(pauses_are_off ? "off" : "on");
    if (mm_arg_is(call, 0, "on") || mm_arg_is(call, 0, "off"))
        pauses_are_off = mm_arg_is(call, 0, "off");
    else if (!mm_arg_is(call, 0, "query"))
        mm_fail(call, "MATLAB:pause:InvalidInputArgument", "the state must be on, off or query");
}

void mm_builtin_pause(const MMCall *call) {
    double seconds = 0;
    if (call->nargin > 0 && da_is_text(call->args[0])) {
        /* The command `pause 2` passes text. */
        char *end;
        const char *text = mm_arg_text(call, 0);
        seconds = strtod(text, &end);
        if (end == text || *end) {
            switch_pauses(call);
            return;
        }
    } else if (call->nargin > 0) {
        seconds = mm_arg_real(call, 0);
    }
    if (pauses_are_off)
        return;
    (void)fflush(stdout);
    if (call->nargin == 0)
        wait_for_enter();
    else if (seconds > 0)
        sleep_for(seconds);
}
