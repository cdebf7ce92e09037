function B = ctranspose(A)
B = blocks(A.size(2), A.size(1), A.comm);
ranks = 0:MPI_Comm_size(A.comm) - 1;
for rank = ranks
    MPI_Send(rank, 'turn', A.comm, A.local(owned(B, rank), :)');
end
for rank = ranks
    B.local(owned(A, rank), :) = MPI_Recv(rank, 'turn', A.comm);
end
