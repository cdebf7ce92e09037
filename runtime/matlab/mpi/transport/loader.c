/* The transport of a driver: it passes each call to the module that is loaded. A job of one rank
 * needs none, since messages to oneself do not reach the transport. */
#include "runtime/matlab/mpi/transport/module.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char mm_mpi_name[] = ISTHMUS_MPI;
const char mm_mpi_launcher[] = ISTHMUS_MPIRUN;

static void *library, *shim;
static const MMTransportModule *module;

/* Open MPI 4 keeps a few of them each time. The C library hands out the lowest that is free. */
static bool has_thread_keys_left(void) {
    enum { ENOUGH = 32 };
    pthread_key_t key;
    return pthread_key_create(&key, NULL) == 0 && pthread_key_delete(key) == 0 &&
           key < PTHREAD_KEYS_MAX - ENOUGH;
}

const char *mm_transport_load(bool with_shim) {
    if (!has_thread_keys_left())
        return "earlier jobs have used up this process's keys for thread-local data; split the "
               "work among several runs of the driver";
    shim = with_shim ? dlopen("libisthmus-" ISTHMUS_MPI ".so", RTLD_NOW | RTLD_GLOBAL) : NULL;
    if (shim || !with_shim)
        library = dlopen("libisthmus-mm-" ISTHMUS_MPI ".so", RTLD_NOW | RTLD_LOCAL);
    module = library ? dlsym(library, MM_TRANSPORT_MODULE) : NULL;
    if (!module) {
        static char cause[PATH_MAX]; /* unloading would free dlerror's text */
        snprintf(cause, sizeof cause, "%s", dlerror());
        return cause;
    }
    return module->is_spent() ? "MPI has been used once, and something, such as LD_PRELOAD, "
                                "keeps its library loaded"
                              : NULL;
}

const char *mm_transport_command(void) {
    static char path[PATH_MAX];
    Dl_info found;
    const char *slash = dladdr(module, &found) ? strrchr(found.dli_fname, '/') : NULL;
    if (slash)
        snprintf(path, sizeof path, "%.*s/../bin/isthmus", (int)(slash - found.dli_fname),
                 found.dli_fname);
    return slash && access(path, X_OK) == 0 ? path : "isthmus";
}

void mm_transport_unload(void) {
    if (library)
        dlclose(library);
    if (shim)
        dlclose(shim);
    library = shim = NULL;
    module = NULL;
}

bool mm_transport_open(int *argc, char ***argv) {
    return module && module->open(argc, argv);
}

void mm_transport_close(void) {
    if (module)
        module->close();
}

void mm_transport_abort(int status) {
    if (module)
        module->abort(status);
    _Exit(status);
}

int mm_transport_rank(void) {
    return module ? module->rank() : 0;
}

int mm_transport_size(void) {
    return module ? module->size() : 1;
}

MMHostName mm_transport_host_name(void) {
    if (module)
        return module->host_name();
    MMHostName mine = {""};
    gethostname(mine.text, sizeof mine.text - 1);
    return mine;
}

void mm_transport_gather(const void *mine, size_t size, void *all) {
    if (module)
        module->gather(mine, size, all);
    else
        memcpy(all, mine, size);
}

void mm_transport_connect(void) {
    if (module)
        module->connect();
}

void mm_transport_send(int rank, MMChannel channel, const void *data, size_t size,
                       bool is_confirmed, MMRequest *request) {
    module->send(rank, channel, data, size, is_confirmed, request);
}

void mm_transport_receive(int rank, MMChannel channel, void *data, size_t size,
                          MMRequest *request) {
    module->receive(rank, channel, data, size, request);
}

bool mm_transport_test(MMRequest *request, MMArrival *arrival) {
    return module->test(request, arrival);
}
