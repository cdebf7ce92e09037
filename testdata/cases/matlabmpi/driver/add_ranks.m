MPI_Init;
comm = MPI_COMM_WORLD;
me = MPI_Comm_rank(comm);
calls = count_calls();
if me > 0
  disp('this goes to a file');
  MPI_Send(0, 1, comm, me * ones(1, 1e5), calls);
  MPI_Send(0, 'unreceived', comm, me);
  exit;
end
total = 0;
theirs = 0;
for r = 1:MPI_Comm_size(comm) - 1
  [part, theirs] = MPI_Recv(r, 1, comm);
  total = total + mean(part);
end
MPI_Finalize;
