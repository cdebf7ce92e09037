/* What the program is running on. It answers as the MATLAB release whose meaning it follows, since
 * libraries choose their code by that. */
#include <sched.h>
#include <unistd.h>

#include "runtime/matlab/builtins/builtin.h"

#define RELEASE "2023a"
#define RELEASE_DATE "March 15, 2023"

void mm_builtin_version(const MMCall *call) {
    static const char *const answers[][2] = {{"-release", RELEASE},
                                             {"-date", RELEASE_DATE},
                                             {"-description", "Isthmus " ISTHMUS_VERSION},
                                             {"-java", "Java is not enabled"},
                                             {"-blas", "OpenBLAS"},
                                             {"-lapack", "OpenBLAS"}};
    const char *answer = call->nargin == 0 ? "9.14.0.0 (R" RELEASE ")" : NULL;
    for (size_t k = 0; k < sizeof answers / sizeof *answers; k++)
        if (mm_arg_is(call, 0, answers[k][0]))
            answer = answers[k][1];
    if (!answer)
        mm_fail(call, "MATLAB:version:unknownOption", "there is no option '%s'",
                mm_arg_text(call, 0));
    call->out[0] = da_text(answer);
    if (call->nargout > 1)
        call->out[1] = da_text(RELEASE_DATE);
}

void mm_builtin_computer(const MMCall *call) {
    if (call->nargin > 0 && !mm_arg_is(call, 0, "arch"))
        mm_fail(call, "MATLAB:computer:invalidInput", "the only option is 'arch'");
    call->out[0] = da_text(call->nargin > 0 ? "glnxa64" : "GLNXA64");
    if (call->nargout > 1)
        call->out[1] = da_scalar((double)(DA_MAX_NUMEL - 1));
    if (call->nargout > 2)
        call->out[2] = da_text(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? "L" : "B");
}

void mm_builtin_getpid(const MMCall *call) {
    call->out[0] = da_scalar(getpid());
}

static double usable_processors(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0
               ? CPU_COUNT(&allowed)
               : (double)sysconf(_SC_NPROCESSORS_ONLN);
}

void mm_builtin_nproc(const MMCall *call) {
    call->out[0] = da_scalar(mm_arg_is(call, 0, "all") ? (double)sysconf(_SC_NPROCESSORS_CONF)
                                                       : usable_processors());
}

void mm_builtin_feature(const MMCall *call) {
    if (call->nargin > 1 || !(mm_arg_is(call, 0, "numcores") || mm_arg_is(call, 0, "getpid")))
        mm_unsupported(call, "anything but feature('numcores') and feature('getpid')");
    call->out[0] = da_scalar(mm_arg_is(call, 0, "getpid") ? getpid() : usable_processors());
}
