fprintf('stage 1 on %d ranks\n', MPI_COMM_WORLD.size);
