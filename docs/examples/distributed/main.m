% A distributed-array library in plain M, in the style of pMatlab. `columns` says how to share a
% matrix among the ranks, and `blocks` is such a matrix. The script reads as if it were serial.
MPI_Init;
map = columns(MPI_COMM_WORLD);
n = 7;

A = zeros(n, n, map);
[i, j] = ndgrid(1:n, owned(A));
A = put_local(A, 1 ./ (i + j - 1)); % each rank fills its part of a Hilbert matrix
A(1, end) = 2;
A(end - 1:end, 2:4) = 0.5;

S = (A + A') / 2; % the transpose is an exchange among all ranks
S = S - 0.1 * sin(S) .* S;
x = ones(n, 1);
for step = 1:50
    x = S * x;
    x = x / norm(x);
end

corner = S(1:2, end);
total = sum(sum(abs(S)));
eigenvalue = x' * (S * x);
if MPI_Comm_rank(MPI_COMM_WORLD) == 0
    fprintf('corner %.6f %.6f, total %.6f, eigenvalue %.6f\n', corner, total, eigenvalue);
    S
end
MPI_Finalize;
