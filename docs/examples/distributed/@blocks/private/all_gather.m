function pieces = all_gather(comm, piece)
%ALL_GATHER The piece of every rank, in order. Messages of one tag queue, so one tag will do.
pieces = cell(1, MPI_Comm_size(comm));
for rank = 0:numel(pieces) - 1
    MPI_Send(rank, 'gather', comm, piece);
end
for rank = 0:numel(pieces) - 1
    pieces{rank + 1} = MPI_Recv(rank, 'gather', comm);
end
