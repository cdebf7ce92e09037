function [x, y] = simplex(P)
%SIMPLEX Revised simplex method with Bland's rule and a big-M start.
[m, n] = size(P.A);
A = [P.A eye(m)]; c = [P.c; repmat(1e4, m, 1)];
basis = n + (1:m);
while 1
    B = A(:, basis);
    xb = B\P.b; y = (c(basis)'/B)';
    enter = find(c - A'*y < -1e-8, 1, 'first');
    if isempty(enter), break; end
    d = linsolve(B, A(:, enter));
    if all(d <= 1e-12), error('lp:unbounded', 'Variable %d can grow for ever.', enter); end
    ratio = xb./d; ratio(d <= 1e-12) = NaN;
    [~, leave] = min(ratio);
    basis(leave) = enter;
end
x = zeros(n + m, 1); x(basis) = xb; x(n+1:end) = [];
end
