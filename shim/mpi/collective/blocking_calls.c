/* A blocking collective is its nonblocking form, with the schedule finished at once. */
#include "shim/mpi/calls.h"
#include "shim/mpi/collective/schedule.h"

int shim_mpi_barrier(ShimComm *comm) {
    return shim_mpi_ibarrier(comm, SHIM_BLOCKING);
}

int shim_mpi_bcast(void *base, int count, MPI_Datatype type, int root, ShimComm *comm) {
    return shim_mpi_ibcast(base, count, type, root, comm, SHIM_BLOCKING);
}

int shim_mpi_gather(const void *out, int out_count, MPI_Datatype out_type, void *in, int in_count,
                    MPI_Datatype in_type, int root, ShimComm *comm) {
    return shim_mpi_igather(out, out_count, out_type, in, in_count, in_type, root, comm,
                            SHIM_BLOCKING);
}

int shim_mpi_gatherv(const void *out, int out_count, MPI_Datatype out_type, void *in,
                     const int in_counts[], const int displacements[], MPI_Datatype in_type,
                     int root, ShimComm *comm) {
    return shim_mpi_igatherv(out, out_count, out_type, in, in_counts, displacements, in_type, root,
                             comm, SHIM_BLOCKING);
}

int shim_mpi_scatter(const void *out, int out_count, MPI_Datatype out_type, void *in, int in_count,
                     MPI_Datatype in_type, int root, ShimComm *comm) {
    return shim_mpi_iscatter(out, out_count, out_type, in, in_count, in_type, root, comm,
                             SHIM_BLOCKING);
}

int shim_mpi_scatterv(const void *out, const int out_counts[], const int displacements[],
                      MPI_Datatype out_type, void *in, int in_count, MPI_Datatype in_type, int root,
                      ShimComm *comm) {
    return shim_mpi_iscatterv(out, out_counts, displacements, out_type, in, in_count, in_type, root,
                              comm, SHIM_BLOCKING);
}

int shim_mpi_allgather(const void *out, int out_count, MPI_Datatype out_type, void *in,
                       int in_count, MPI_Datatype in_type, ShimComm *comm) {
    return shim_mpi_iallgather(out, out_count, out_type, in, in_count, in_type, comm,
                               SHIM_BLOCKING);
}

int shim_mpi_allgatherv(const void *out, int out_count, MPI_Datatype out_type, void *in,
                        const int in_counts[], const int displacements[], MPI_Datatype in_type,
                        ShimComm *comm) {
    return shim_mpi_iallgatherv(out, out_count, out_type, in, in_counts, displacements, in_type,
                                comm, SHIM_BLOCKING);
}

int shim_mpi_alltoall(const void *out, int out_count, MPI_Datatype out_type, void *in, int in_count,
                      MPI_Datatype in_type, ShimComm *comm) {
    return shim_mpi_ialltoall(out, out_count, out_type, in, in_count, in_type, comm, SHIM_BLOCKING);
}

int shim_mpi_alltoallv(const void *out, const int out_counts[], const int out_displacements[],
                       MPI_Datatype out_type, void *in, const int in_counts[],
                       const int in_displacements[], MPI_Datatype in_type, ShimComm *comm) {
    return shim_mpi_ialltoallv(out, out_counts, out_displacements, out_type, in, in_counts,
                               in_displacements, in_type, comm, SHIM_BLOCKING);
}

int shim_mpi_alltoallw(const void *out, const int out_counts[], const int out_displacements[],
                       const MPI_Datatype out_types[], void *in, const int in_counts[],
                       const int in_displacements[], const MPI_Datatype in_types[],
                       ShimComm *comm) {
    return shim_mpi_ialltoallw(out, out_counts, out_displacements, out_types, in, in_counts,
                               in_displacements, in_types, comm, SHIM_BLOCKING);
}

int shim_mpi_reduce(const void *input, void *output, int count, MPI_Datatype type, MPI_Op op,
                    int root, ShimComm *comm) {
    return shim_mpi_ireduce(input, output, count, type, op, root, comm, SHIM_BLOCKING);
}

int shim_mpi_allreduce(const void *input, void *output, int count, MPI_Datatype type, MPI_Op op,
                       ShimComm *comm) {
    return shim_mpi_iallreduce(input, output, count, type, op, comm, SHIM_BLOCKING);
}

int shim_mpi_reduce_scatter(const void *input, void *output, const int counts[], MPI_Datatype type,
                            MPI_Op op, ShimComm *comm) {
    return shim_mpi_ireduce_scatter(input, output, counts, type, op, comm, SHIM_BLOCKING);
}

int shim_mpi_reduce_scatter_block(const void *input, void *output, int count, MPI_Datatype type,
                                  MPI_Op op, ShimComm *comm) {
    return shim_mpi_ireduce_scatter_block(input, output, count, type, op, comm, SHIM_BLOCKING);
}

int shim_mpi_scan(const void *input, void *output, int count, MPI_Datatype type, MPI_Op op,
                  ShimComm *comm) {
    return shim_mpi_iscan(input, output, count, type, op, comm, SHIM_BLOCKING);
}

int shim_mpi_exscan(const void *input, void *output, int count, MPI_Datatype type, MPI_Op op,
                    ShimComm *comm) {
    return shim_mpi_iexscan(input, output, count, type, op, comm, SHIM_BLOCKING);
}
