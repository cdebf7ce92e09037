function [x, value, flag, output, lambda] = quadprog(hessian, cost, varargin)
%QUADPROG Minimises a convex quadratic function within linear constraints, by an active set.
narginchk(2, 10);
n = length(hessian);
if isempty(cost)
    cost = zeros(n, 1);
end
cost = cost_column('quadprog', cost);
if ~isequal(size(hessian), [1, 1] * numel(cost))
    error('optim:quadprog:SizeMismatch', 'quadprog: H must be square, with a row for each of f');
end
hessian = reshape(cost_column('quadprog', hessian + hessian') / 2, n, n);
limits = linear_constraints('quadprog', n, varargin);
[x, value, flag, steps, lambda] = deal([], [], -6, 0, []);
plane = null(limits.Aeq);
if all(real(eig(plane' * hessian * plane)) >= -1e-9 * norm(hessian, 1))
    [x, flag, steps, lambda] = active_set(hessian, cost, limits);
end
if ~isempty(x)
    value = x' * (hessian * x / 2 + cost);
end
output = end_program('quadprog', 'active-set', flag, steps, last_options(varargin));
end
