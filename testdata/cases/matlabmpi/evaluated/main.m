% Functions that the interpreter made travel in messages, and evaluated text can call MPI.
MPI_Init;
comm = MPI_COMM_WORLD;
if MPI_Comm_rank(comm) == 1
    eval(char('gain = 3; f = @(x) gain * cosh(x) + local(x); g = str2func(''polyint'');' + 0));
    eval(char('MPI_Send(0, 1, MPI_COMM_WORLD, f, g, {f, inline(''a - b'')})' + 0));
else
    [f, g, both] = MPI_Recv(1, 1, comm);
    fprintf('%g %s %g %g\n', f(0), mat2str(g([2 1])), both{1}(0), both{2}(5, 3));
end
MPI_Finalize;

function y = local(x)
y = x + 10;
end
