/* matio's resources and messages, and a process in which it can do no harm. */
#include "runtime/matlab/builtins/files/mat/matio.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runtime/matlab/builtins/files/guard.h"

const MMMatClass mm_mat_classes[DA_CHAR + 1] = {
    [DA_DOUBLE] = {MAT_C_DOUBLE, MAT_T_DOUBLE}, [DA_SINGLE] = {MAT_C_SINGLE, MAT_T_SINGLE},
    [DA_INT8] = {MAT_C_INT8, MAT_T_INT8},       [DA_UINT8] = {MAT_C_UINT8, MAT_T_UINT8},
    [DA_INT16] = {MAT_C_INT16, MAT_T_INT16},    [DA_UINT16] = {MAT_C_UINT16, MAT_T_UINT16},
    [DA_INT32] = {MAT_C_INT32, MAT_T_INT32},    [DA_UINT32] = {MAT_C_UINT32, MAT_T_UINT32},
    [DA_INT64] = {MAT_C_INT64, MAT_T_INT64},    [DA_UINT64] = {MAT_C_UINT64, MAT_T_UINT64},
    [DA_LOGICAL] = {MAT_C_UINT8, MAT_T_UINT8},  [DA_CHAR] = {MAT_C_CHAR, MAT_T_UTF16},
};

static char complaint[256];
static bool has_complaint;

static void note_message(int level, char *message) {
    if (has_complaint || !(level & (MATIO_LOG_LEVEL_ERROR | MATIO_LOG_LEVEL_CRITICAL)))
        return;
    (void)snprintf(complaint, sizeof complaint, "%.*s", (int)strcspn(message, "\n"), message);
    has_complaint = true;
}

const char *mm_matio_complaint(void) {
    const char *first = has_complaint ? complaint : NULL;
    has_complaint = false;
    return first;
}

void mm_free_matio_variable(MMMatio *matio) {
    Mat_VarFree(matio->variable);
    matio->variable = NULL;
}

static void end_matio(void *state) {
    MMMatio *matio = state;
    mm_free_matio_variable(matio);
    if (matio->file)
        (void)Mat_Close(matio->file);
}

MMMatio *mm_start_matio(void) {
    (void)Mat_LogInitFunc("matio", note_message);
    has_complaint = false;
    return mm_guarded(sizeof(MMMatio), end_matio);
}

typedef struct Outcome {
    bool is_done;
    char identifier[128], message[2048];
} Outcome;

/* A crash here is expected, so it leaves no report and no core. */
static _Noreturn void run_child(void (*task)(void *context), void *context, Outcome *outcome) {
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE};
    for (size_t k = 0; k < sizeof crashes / sizeof *crashes; k++)
        (void)signal(crashes[k], SIG_DFL);
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    (void)prctl(PR_SET_PDEATHSIG, SIGKILL);
    (void)close(STDERR_FILENO);
    (void)open("/dev/null", O_WRONLY);
    DaTry attempt;
    da_try_begin(&attempt);
    if (setjmp(attempt.jump) == 0) {
        task(context);
    } else {
        (void)snprintf(outcome->identifier, sizeof outcome->identifier, "%s", da_error.identifier);
        (void)snprintf(outcome->message, sizeof outcome->message, "%s", da_error.message);
    }
    outcome->is_done = true;
    _exit(0);
}

bool mm_run_apart(const MMCall *call, void (*task)(void *context), void *context, rlim_t seconds) {
    Outcome *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        mm_fail(call, "MATLAB:nomem", "out of memory");
    pid_t child = fork();
    if (child == 0) {
        (void)setrlimit(RLIMIT_CPU, &(struct rlimit){seconds, seconds});
        run_child(task, context, shared);
    }
    int error = errno;
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    Outcome outcome = *shared;
    (void)munmap(shared, sizeof *shared);
    if (child < 0)
        mm_fail(call, "Isthmus:system:cannotStart", "cannot start a process for HDF5: %s",
                strerror(error));
    if (outcome.message[0])
        da_fail(outcome.identifier, "%s", outcome.message);
    return outcome.is_done;
}
