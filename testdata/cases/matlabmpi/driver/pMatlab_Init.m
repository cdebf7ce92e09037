global pMATLAB MPI_COMM_WORLD
MPI_Init;
pMATLAB = struct('comm', MPI_COMM_WORLD, 'my_rank', MPI_COMM_WORLD.rank, 'comm_size', MPI_COMM_WORLD.size);
