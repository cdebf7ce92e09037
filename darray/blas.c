/* How many threads OpenBLAS gets, and when.
 *
 * As it loads, OpenBLAS starts a thread for each CPU it may use, and they spin for a while. With a
 * rank on every core that is thousands of threads, in programs that may only multiply scalars. So
 * it is shown one CPU while it loads, and gets this rank's share of the cores at the first large
 * product. Setting OPENBLAS_NUM_THREADS or OMP_NUM_THREADS leaves all of this to OpenBLAS. */
#include "darray/blas.h"

#include <cblas.h>
#include <limits.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "darray/error.h"

static bool user_chose_threads;
static bool is_confined, is_started;
static long noted_ranks; /* on this node; 0 if the environment says it */
static cpu_set_t full_mask;

static bool sets(const char *entry, const char *name) {
    size_t length = strlen(name);
    return strncmp(entry, name, length) == 0 && entry[length] == '=' && entry[length + 1] != '\0';
}

/* Runs before the constructors of shared libraries, when getenv and setenv do not work yet. */
static void confine_to_one_cpu(int argc, char **argv, char **environment) {
    (void)argc;
    (void)argv;
    for (char **entry = environment; *entry; entry++)
        user_chose_threads |=
            sets(*entry, "OPENBLAS_NUM_THREADS") || sets(*entry, "OMP_NUM_THREADS");
    int cpu = sched_getcpu();
    if (user_chose_threads || cpu < 0 || sched_getaffinity(0, sizeof full_mask, &full_mask) != 0)
        return;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(cpu, &one);
    is_confined = sched_setaffinity(0, sizeof one, &one) == 0;
}

__attribute__((used, section(".preinit_array"))) static void (*before_libraries)(
    int, char **, char **) = confine_to_one_cpu;

__attribute__((constructor(101))) static void restore_cpus(void) {
    if (is_confined)
        sched_setaffinity(0, sizeof full_mask, &full_mask);
}

/* Slurm lists tasks by node, as in "4(x2),3"; the first count is the largest. */
static long ranks_on_node(void) {
    static const char *const names[] = {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS",
                                        "SLURM_STEP_TASKS_PER_NODE"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *text = getenv(names[i]);
        long ranks = text ? strtol(text, NULL, 10) : 0;
        if (ranks > 0)
            return ranks;
    }
    return 1;
}

void da_blas_share(void) {
    noted_ranks = ranks_on_node();
    is_started = false;
}

int da_blas_thread_count(int allowed, int machine_cpus) {
    long share = machine_cpus / (noted_ranks ? noted_ranks : ranks_on_node());
    return share < 1 ? 1 : share < allowed ? (int)share : allowed;
}

void da_blas_start(void) {
    if (is_started || user_chose_threads)
        return;
    is_started = true;
    int machine_cpus = (int)sysconf(_SC_NPROCESSORS_ONLN);
    cpu_set_t mask;
    int allowed = sched_getaffinity(0, sizeof mask, &mask) == 0 ? CPU_COUNT(&mask) : machine_cpus;
    openblas_set_num_threads(da_blas_thread_count(allowed, machine_cpus));
}

int da_blas_size(int64_t size) {
    if (size > INT_MAX)
        da_fail("Isthmus:blasSize", "A matrix dimension of %lld is more than BLAS can take (%d).",
                (long long)size, INT_MAX);
    return (int)size;
}
