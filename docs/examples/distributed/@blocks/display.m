function display(A)
fprintf('%s is %dx%d, in blocks on %d ranks\n', inputname(1), A.size, MPI_Comm_size(A.comm));
