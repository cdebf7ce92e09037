if pMATLAB.my_rank == 1
  MPI_Send(0, 'tag-1', pMATLAB.comm, sprintf('hello from 1 of %d', pMATLAB.comm_size));
else
  greeting = MPI_Recv(1, 'tag-1', pMATLAB.comm);
end
