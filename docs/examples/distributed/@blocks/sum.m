function totals = sum(A)
pieces = all_gather(A.comm, sum(A.local, 1));
totals = [pieces{:}];
