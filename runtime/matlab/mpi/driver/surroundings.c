/* See surroundings.h. */
#include "runtime/matlab/mpi/driver/surroundings.h"

#include "runtime/matlab/mpi/crowding.h"
#include "runtime/matlab/mpi/job.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char **saved_variables;
static struct sigaction saved_handlers[NSIG];
static cpu_set_t saved_processors;

/* The C library frees no variable's text, so the pointers are enough. */
void mm_save_environment(void) {
    size_t count = 0;
    while (environ[count])
        count++;
    saved_variables = calloc(count + 1, sizeof *saved_variables);
    if (!saved_variables)
        mm_fail_job("Out of memory.");
    memcpy(saved_variables, environ, count * sizeof *saved_variables);
}

/* In one store, since MPI's threads may be reading. */
void mm_restore_environment(void) {
    static char **restored_before;
    environ = saved_variables;
    free(restored_before);
    restored_before = saved_variables;
}

void mm_save_process(void) {
    for (int number = 1; number < NSIG; number++)
        sigaction(number, NULL, &saved_handlers[number]);
    saved_processors = mm_own_processors();
}

void mm_restore_process(void) {
    for (int number = 1; number < NSIG; number++)
        sigaction(number, &saved_handlers[number], NULL);
    sched_setaffinity(0, sizeof saved_processors, &saved_processors);
}
