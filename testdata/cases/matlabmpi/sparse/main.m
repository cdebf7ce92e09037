% Sparse matrices of every kind arrive as they were sent, though the sender changes them at once.
MPI_Init;
comm = MPI_COMM_WORLD;
large = gallery('poisson', 60);
edited = speye(3);
edited(1, 3) = 2i;
values = {large, large > 0, edited, sparse(0, 3), sparse(7), sparse(1e9, 2), struct('A', {large, 2 * large})};
if MPI_Comm_rank(comm) == 1
    MPI_Send(0, 1, comm, values{:});
    clear values
    large(1, 1) = 0;
else
    received = cell(size(values));
    [received{:}] = MPI_Recv(1, 1, comm);
    for k = 1:numel(values)
        fprintf('%s %d %d\n', class(received{k}), issparse(received{k}), isequal(received{k}, values{k}));
    end
end
MPI_Finalize;
