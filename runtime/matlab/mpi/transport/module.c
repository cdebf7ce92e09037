/* The one symbol that the transport exports when it is a shared library. */
#include "runtime/matlab/mpi/transport/module.h"

#include <mpi.h>

static bool is_spent(void) {
    int was_started = 0;
    MPI_Initialized(&was_started);
    return was_started;
}

__attribute__((visibility("default"))) const MMTransportModule mm_transport_module_1 = {
    .open = mm_transport_open,
    .close = mm_transport_close,
    .abort = mm_transport_abort,
    .rank = mm_transport_rank,
    .size = mm_transport_size,
    .host_name = mm_transport_host_name,
    .gather = mm_transport_gather,
    .connect = mm_transport_connect,
    .send = mm_transport_send,
    .receive = mm_transport_receive,
    .test = mm_transport_test,
    .is_spent = is_spent,
};
