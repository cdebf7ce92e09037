/* `crowd N` makes N broadcasts of 8 MB, from each rank in turn, and then a sum. Rank 0 prints the
 * number of ranks. */
#include "testdata/bench/clock.h"
#include "testdata/bench/shim/meet.h"

enum { BYTES = 8 << 20 };

int main(int argc, char **argv) {
    static unsigned char data[BYTES];
    int rank, size, sum;
    MPI_Init(&argc, &argv);
    require(argc > 1, "a count is given");
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    for (int turn = 1; turn <= strtol(argv[1], NULL, 10); turn++) {
        if (rank == turn % size)
            memset(data, turn, BYTES);
        MPI_Bcast(data, BYTES, MPI_BYTE, turn % size, MPI_COMM_WORLD);
        require(data[0] == turn && memcmp(data, data + 1, BYTES - 1) == 0, "the data came whole");
    }
    MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    require(sum == size * (size - 1) / 2, "every rank took part");
    if (rank == 0)
        printf("%d\n", size);
    MPI_Finalize();
    return 0;
}
