function [x, value, flag, output, lambda] = linprog(cost, varargin)
%LINPROG Minimises a linear function within linear constraints, by the simplex method.
narginchk(1, 9);
cost = cost_column('linprog', cost);
[x, flag, steps, lambda] = simplex(cost, linear_constraints('linprog', numel(cost), varargin));
value = [];
if flag == 1
    value = cost' * x;
end
output = end_program('linprog', 'simplex', flag, steps, last_options(varargin));
end
