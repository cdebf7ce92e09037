MPI_Init; comm = MPI_COMM_WORLD;
put('viaBase', comm.rank); eval(sprintf('w%d = viaBase + 10;', 1));
if comm.rank, MPI_Send(0,1,comm,w1); else got = MPI_Recv(1,1,comm); end
MPI_Finalize;
