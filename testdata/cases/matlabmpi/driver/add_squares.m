function add_squares()
global MPI_COMM_WORLD
MPI_Init;
comm = MPI_COMM_WORLD;
MPI_Send(0, 1, comm, comm.rank ^ 2);
if comm.rank == 0
  fprintf('squares: %d\n', sum(arrayfun(@(r) MPI_Recv(r, 1, comm), comm.group)));
end
MPI_Finalize;
