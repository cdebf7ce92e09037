/* The blocking sends and receives. On a native communicator they are the native calls, unless an
 * external receive needs polling meanwhile: then they are started and polled. A ready send is a
 * standard one, which MPI allows. */
#include "shim/mpi/calls.h"
#include "shim/mpi/point/arguments.h"

/* The native rank of a member to which a plain call can go straight, or -1. */
static int bypass_rank(const ShimComm *comm, int rank, bool receives) {
    int member = comm->remote.first + rank;
    return rank >= 0 && rank < comm->remote.size && shim_may_bypass(comm, member, receives)
               ? comm->members[member].native_rank
               : -1;
}

static int send_external(ShimMode mode, const void *buf, int count, MPI_Datatype datatype, int dest,
                         int tag, ShimComm *comm) {
    int native_rank = mode == SHIM_STANDARD ? bypass_rank(comm, dest, false) : -1;
    if (native_rank >= 0)
        return shim_from_native(
            PMPI_Send(buf, count, datatype, native_rank, tag, comm->native[SHIM_USER]));
    ShimOperation send;
    int error = shim_describe_send(&send, mode, buf, count, datatype, dest, tag, comm);
    return error != MPI_SUCCESS ? error : shim_transfer_finish(shim_operation_start(&send), NULL);
}

static int send_any(ShimMode mode, const void *buf, int count, MPI_Datatype datatype, int dest,
                    int tag, MPI_Comm handle) {
    ShimComm *comm = shim_comm_find(handle);
    if (comm)
        return shim_raise(handle, send_external(mode, buf, count, datatype, dest, tag, comm));
    bool standard = mode == SHIM_STANDARD;
    if (!shim_needs_polls())
        return (standard ? PMPI_Send : PMPI_Ssend)(buf, count, datatype, dest, tag, handle);
    MPI_Request request = MPI_REQUEST_NULL;
    int code =
        (standard ? PMPI_Isend : PMPI_Issend)(buf, count, datatype, dest, tag, handle, &request);
    return code != MPI_SUCCESS ? code : shim_wait_native(&request, MPI_STATUS_IGNORE);
}

int shim_mpi_send(const void *buf, int count, MPI_Datatype datatype, int dest, int tag,
                  MPI_Comm comm) {
    return send_any(SHIM_STANDARD, buf, count, datatype, dest, tag, comm);
}

int shim_mpi_rsend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag,
                   MPI_Comm comm) {
    return send_any(SHIM_STANDARD, buf, count, datatype, dest, tag, comm);
}

int shim_mpi_ssend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag,
                   MPI_Comm comm) {
    return send_any(SHIM_SYNCHRONOUS, buf, count, datatype, dest, tag, comm);
}

int shim_mpi_bsend(const void *buf, int count, MPI_Datatype datatype, int dest, int tag,
                   ShimComm *comm) {
    return send_external(SHIM_BUFFERED, buf, count, datatype, dest, tag, comm);
}

static int receive_external(void *buf, int count, MPI_Datatype datatype, int source, int tag,
                            ShimComm *comm, MPI_Status *status) {
    int native_rank = bypass_rank(comm, source, true);
    if (native_rank >= 0) {
        int code =
            PMPI_Recv(buf, count, datatype, native_rank, tag, comm->native[SHIM_USER], status);
        if (status != MPI_STATUS_IGNORE)
            status->MPI_SOURCE = source;
        shim_orphans_reap();
        return shim_from_native(code);
    }
    ShimOperation receive;
    int error = shim_describe_receive(&receive, buf, count, datatype, source, tag, comm);
    return error != MPI_SUCCESS
               ? error
               : shim_finish_with_status(shim_operation_start(&receive), comm, status);
}

int shim_mpi_recv(void *buf, int count, MPI_Datatype datatype, int source, int tag, MPI_Comm comm,
                  MPI_Status *status) {
    ShimComm *external = shim_comm_find(comm);
    if (external)
        return shim_raise(comm,
                          receive_external(buf, count, datatype, source, tag, external, status));
    /* A probe does the polling, as MPICH gives a request's error to the handler of MPI_COMM_WORLD.
     */
    size_t size = 0;
    int code = MPI_SUCCESS;
    if (shim_needs_polls() &&
        shim_buffer_check((ShimBuffer){buf, count, datatype}, &size) == MPI_SUCCESS)
        code = shim_mpi_probe(source, tag, comm, MPI_STATUS_IGNORE);
    return code != MPI_SUCCESS ? code : PMPI_Recv(buf, count, datatype, source, tag, comm, status);
}

/* If the send fails, the answer to it is not waited for. */
static int exchange(const ShimOperation *send, const ShimOperation *receive, MPI_Status *status) {
    ShimTransfer *receiving = shim_operation_start(receive);
    int error = shim_transfer_finish(shim_operation_start(send), NULL);
    if (error == MPI_SUCCESS)
        return shim_finish_with_status(receiving, receive->match.comm, status);
    LinkError cause;
    link_fail(&cause, "%s", shim_cause());
    shim_transfer_cancel(receiving);
    shim_finish_with_status(receiving, receive->match.comm, status);
    return shim_fail(error, "%s", cause.text);
}

int shim_mpi_sendrecv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, int dest,
                      int sendtag, void *recvbuf, int recvcount, MPI_Datatype recvtype, int source,
                      int recvtag, MPI_Comm comm, MPI_Status *status) {
    ShimComm *external = shim_comm_find(comm);
    if (external) {
        ShimOperation send, receive;
        int error = shim_describe_send(&send, SHIM_STANDARD, sendbuf, sendcount, sendtype, dest,
                                       sendtag, external);
        if (error == MPI_SUCCESS)
            error = shim_describe_receive(&receive, recvbuf, recvcount, recvtype, source, recvtag,
                                          external);
        return shim_raise(comm, error != MPI_SUCCESS ? error : exchange(&send, &receive, status));
    }
    if (!shim_needs_polls())
        return PMPI_Sendrecv(sendbuf, sendcount, sendtype, dest, sendtag, recvbuf, recvcount,
                             recvtype, source, recvtag, comm, status);
    MPI_Request request = MPI_REQUEST_NULL;
    int code = PMPI_Isend(sendbuf, sendcount, sendtype, dest, sendtag, comm, &request);
    if (code != MPI_SUCCESS)
        return code;
    code = shim_mpi_recv(recvbuf, recvcount, recvtype, source, recvtag, comm, status);
    int send_code = shim_wait_native(&request, MPI_STATUS_IGNORE);
    return code != MPI_SUCCESS ? code : send_code;
}

int shim_mpi_sendrecv_replace(void *buf, int count, MPI_Datatype datatype, int dest, int sendtag,
                              int source, int recvtag, ShimComm *comm, MPI_Status *status) {
    ShimOperation send, receive;
    ShimData copy = {0};
    int error = shim_describe_send(&send, SHIM_STANDARD, buf, count, datatype, dest, sendtag, comm);
    if (error == MPI_SUCCESS)
        error = shim_describe_receive(&receive, buf, count, datatype, source, recvtag, comm);
    if (error == MPI_SUCCESS)
        error = shim_data_for_send(&copy, send.buffer, true);
    if (error == MPI_SUCCESS) {
        send.buffer = (ShimBuffer){copy.bytes, (MPI_Count)copy.size, MPI_PACKED};
        error = exchange(&send, &receive, status);
    }
    shim_data_free(&copy);
    return error;
}
