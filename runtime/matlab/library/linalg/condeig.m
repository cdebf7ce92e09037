function [V, D, s] = condeig(A)
%CONDEIG Condition number of each eigenvalue.
narginchk(1, 1);
[V, D, W] = eig(A);
s = 1 ./ abs(sum(conj(W) .* V, 1)).';
if nargout < 2
    V = s;
end
end
