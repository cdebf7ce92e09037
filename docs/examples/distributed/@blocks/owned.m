function cols = owned(A, rank)
%OWNED The columns that a rank holds; by default, this one.
if nargin < 2
    rank = MPI_Comm_rank(A.comm);
end
edges = floor(A.size(2) * [rank, rank + 1] / MPI_Comm_size(A.comm));
cols = edges(1) + 1:edges(2);
