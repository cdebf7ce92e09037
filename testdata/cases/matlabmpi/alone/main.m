% Without mpirun the job has one rank. Wrong arguments are errors that can be caught.
MPI_Init;
comm = MPI_COMM_WORLD;
fprintf('%d of %d\n', MPI_Comm_rank(comm), MPI_Comm_size(comm));
big = ones(100);
MPI_Send(0, 1, comm, big, 'mine');
big(1) = 5;
[back, word] = MPI_Recv(0, 1, comm);
back(2) = 2;
fprintf('%d %d %s %d\n', sum(big(:)), sum(back(:)), word, MPI_Bcast(0, 2, comm, 42));
MPI_Abort;                                % there is no other rank to stop
other = comm; other.rank = 1;
grown = comm; grown.size = 2;
guard = onCleanup(@() disp('cleaned up once'));
wrong = {@() MPI_Recv(0, 1, comm), @() MPI_Send(1, 1, comm), @() MPI_Send(-1, 1, comm), ...
         @() MPI_Recv(0.5, 1, comm), @() MPI_Send([0 0], 1, comm), @() MPI_Probe('any', 1, comm), ...
         @() MPI_Mcast(0, [0 3], 1, comm), @() MPI_Send(0, {1}, comm), @() MPI_Send(0, [1; 2], comm), ...
         @() MPI_Send(0, blanks(2000), comm), @() MPI_Send(0, 1, 7), @() MPI_Comm_size(struct()), ...
         @() MPI_Send(0, 1, other), @() MPI_Bcast(0, 1, grown)};
for k = 1:numel(wrong)
  try
    wrong{k}();
    disp('no error');
  catch err
    disp(err.identifier);
  end
end
try
  MPI_Send(0, 1, comm, 1, {guard});
catch err
  disp(err.message);
end
disp(isempty(MPI_Probe('*', '*', comm)));
MPI_Finalize;
