/* The transport as a shared library, which a driver loads anew for each job: MPI can be started
 * only once in the life of its library. */
#pragma once

#include "runtime/matlab/mpi/transport.h"

#define MM_TRANSPORT_MODULE "mm_transport_module_1" /* the number changes with the struct */

/* Each member is the function of that name in transport.h. */
typedef struct MMTransportModule {
    bool (*open)(int *argc, char ***argv);
    void (*close)(void);
    void (*abort)(int status);
    int (*rank)(void);
    int (*size)(void);
    MMHostName (*host_name)(void);
    void (*gather)(const void *mine, size_t size, void *all);
    void (*connect)(void);
    void (*send)(int rank, MMChannel channel, const void *data, size_t size, bool is_confirmed,
                 MMRequest *request);
    void (*receive)(int rank, MMChannel channel, void *data, size_t size, MMRequest *request);
    bool (*test)(MMRequest *request, MMArrival *arrival);
    bool (*is_spent)(void); /* whether MPI has been started already */
} MMTransportModule;

/* The rest is the loader, which stands in for the transport in a driver. With no module loaded,
 * the transport has one rank and uses no MPI. */

extern const char mm_mpi_name[]; /* "openmpi" or "mpich" */
extern const char mm_mpi_launcher[];

/* Returns NULL, or why there is no MPI that has yet to be started. A job that `isthmus run` starts
 * needs the shim in every rank. */
const char *mm_transport_load(bool with_shim);
/* The isthmus command of the loaded module's installation. */
const char *mm_transport_command(void);
/* The transport must be closed. */
void mm_transport_unload(void);
