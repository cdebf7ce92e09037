function answer = isdiag(A)
%ISDIAG True for a diagonal matrix.
narginchk(1, 1);
answer = isbanded(A, 0, 0);
end
