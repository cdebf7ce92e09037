function total = run_in_function(name, n)
eval(MPI_Run(name, n, {}));
