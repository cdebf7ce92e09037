#include "shim/mpi/fortran/fortran.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "shim/mpi/entry.h"

static bool holds_bindings(const char *file) {
    static const char *const patterns[] = {"libmpi*_mpifh.so*", "libmpi*_usempi*",
                                           "libmpi*fort.so*"};
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++)
        if (fnmatch(patterns[i], file, 0) == 0)
            return true;
    return false;
}

static int compare_names(const void *name, const void *entry) {
    return strcmp(name, ((const ShimEntryPoint *)entry)->name);
}

static ShimFunction *replacement(const char *name) {
    const ShimEntryPoint *entry = name[0] == 'P'
                                      ? bsearch(name + 1, shim_entry_points, shim_entry_point_count,
                                                sizeof *shim_entry_points, compare_names)
                                      : NULL;
    return entry ? entry->function : shim_fortran_binding(name);
}

bool shim_catch_fortran(void) {
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&mutex);
    int count = shim_rebind_imports(holds_bindings, replacement);
    pthread_mutex_unlock(&mutex);
    if (count < 0) {
        link_warn("the MPI's Fortran library cannot be made to call the shim: %m");
        exit(EXIT_FAILURE);
    }
    return count > 0;
}

__attribute__((constructor)) static void catch_at_start(void) {
    shim_catch_fortran();
}
