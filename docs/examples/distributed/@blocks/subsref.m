function part = subsref(A, steps)
%SUBSREF A(rows, cols), as an ordinary matrix on every rank.
[rows, cols] = steps(1).subs{:};
pieces = all_gather(A.comm, A.local(rows, :));
part = [pieces{:}];
part = subsref(part(:, cols), steps(2:end));
