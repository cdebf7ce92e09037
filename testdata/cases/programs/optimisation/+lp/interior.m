function [x, y] = interior(P, tol)
%INTERIOR Primal-dual path following on the sparse KKT system.
if nargin < 2 || isempty(tol), tol = 1e-8; end
A = sparse(P.A); [m, n] = size(A);
x = 10*ones(n, 1); s = x; y = zeros(m, 1);
while x'*s/n > tol
    K = [sparse(n, n) A' speye(n); A sparse(m, m + n); diag(sparse(s)) sparse(n, m) diag(sparse(x))];
    d = mat2cell(K\[P.c - A'*y - s; P.b - A*x; 0.2*mean(x.*s) - x.*s], [n m n]);
    [dx, dy, ds] = d{:};
    step = min([1; -0.99*x(dx < 0)./dx(dx < 0); -0.99*s(ds < 0)./ds(ds < 0)]);
    x = x + step*dx; y = y + step*dy; s = s + step*ds;
end
end
