function F = spfun(fun, S)
%SPFUN Apply a function to the elements of a matrix that are not zero.
narginchk(2, 2);
[i, j, values] = find(S);
F = sparse(i, j, feval(fun, values), size(S, 1), size(S, 2));
end
