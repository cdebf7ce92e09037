% A map arrives as it was when it was sent, and is then the receiver's own. 1 + ... + 2000 = 2001000.
MPI_Init;
comm = MPI_COMM_WORLD;
if comm.rank == 1
  squares = containers.Map(2000:-1:1, (2000:-1:1) .^ 2);
  MPI_Send(0, 1, comm, containers.Map({'squares', 'empty'}, {squares, containers.Map()}));
  remove(squares, num2cell(1:1000));
  MPI_Send(0, 2, comm, squares);
else
  later = MPI_Recv(1, 2, comm);
  both = MPI_Recv(1, 1, comm);
  squares = both('squares');
  fprintf('%d %d %d %d\n', sum(cell2mat(keys(squares))), squares(12), later.Count, isempty(both('empty')));
  squares(0) = 0;
  fprintf('%d %s\n', length(both('squares')), strjoin(keys(both)));
end
MPI_Finalize;
