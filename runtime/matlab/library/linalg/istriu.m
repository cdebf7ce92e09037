function answer = istriu(A)
%ISTRIU True for an upper triangular matrix.
narginchk(1, 1);
answer = isbanded(A, 0, Inf);
end
