% Started without mpirun. The expected sums are n(n-1)/2 and n(n-1)(2n-1)/6.
MPI_Abort;
MatMPI_Delete_all;
rng(7); before = rand(1, 2); rng(7); rand;
guard = onCleanup(@() disp('cleaned up once'));
for n = [3 1 2]
  eval(MPI_Run('add_ranks', n, {}));
  fprintf('%d ranks: %d, after %d calls here and %d there\n', MPI_COMM_WORLD.size, total, calls, theirs);
  MPI_Abort;
end
fprintf('random stream goes on: %d\n', rand == before(2));

names = {'add_squares', 'add_ranks'};
command = MPI_Run(names{1}, 3, {'localhost', 'localhost:/scratch'});
eval(command);
disp(run_in_function(names{2}, 4));
eval(MPI_Run(sprintf('stage%d', 1), 2, {}));

eval(pRUN('distributed', 2, {}));
fprintf('%s; finalised: %d\n', greeting, pMATLAB.is_finalised);

wrong = {@() MPI_Run('add_ranks', 0, {}), @() MPI_Run(['add_' 'nothing'], 2, {}), ...
         @() MPI_Run('add_ranks', 2, 'grid'), @() MPI_Run('add_ranks', 2, {'-x'}), ...
         @() MPI_Run('add_ranks', 2, {'localhost;date'}), @() MPI_Run('add_ranks', 2, {7})};
for k = 1:numel(wrong)
  try
    command_text = wrong{k}();
  catch err
    disp(err.identifier);
  end
end
disp(exist('MatMPI/add_ranks.3.out', 'file'));
MatMPI_Delete_all;
disp(exist('MatMPI', 'dir'));
