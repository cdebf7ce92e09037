function answer = istril(A)
%ISTRIL True for a lower triangular matrix.
narginchk(1, 1);
answer = isbanded(A, Inf, 0);
end
