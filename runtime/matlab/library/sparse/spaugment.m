function S = spaugment(A, c)
%SPAUGMENT The matrix [c*I A; A' 0] of a least-squares problem.
narginchk(1, 2);
if nargin < 2
    c = max(abs(A(:))) / 1000;
end
[m, n] = size(A);
S = [c * speye(m), A; A', sparse(n, n)];
end
