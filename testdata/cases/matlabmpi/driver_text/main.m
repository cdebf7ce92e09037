% Commands that reach eval by ways that the translator cannot follow. Rank 1 sends its rank plus 10.
command = 'disp(1)'; eval(command);
command = MPI_Run('job', 2, {}); eval(command); disp(got); clear got
held.command = MPI_Run('job', 3, {}); eval(held.command); disp(got); clear got
eval([MPI_Run('job', 2, {}) ' disp(got + 1)']);
MatMPI_Delete_all;
