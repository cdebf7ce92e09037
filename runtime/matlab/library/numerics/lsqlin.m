function [x, squares, residual, flag, output, lambda] = lsqlin(matrix, target, varargin)
%LSQLIN Linear least squares within linear constraints, through the normal equations.
narginchk(2, 10);
limits = linear_constraints('lsqlin', size(matrix, 2), varargin);
[x, flag, steps, lambda] = active_set(full(matrix' * matrix), ...
                                      cost_column('lsqlin', -matrix' * target(:)), limits);
[squares, residual] = deal([]);
if ~isempty(x)
    residual = matrix * x - target(:);
    squares = residual' * residual;
end
output = end_program('lsqlin', 'active-set', flag, steps, last_options(varargin));
end
