function [x, squares, residual, flag, output, multipliers, jacobian] = lsqnonlin(fun, x, varargin)
%LSQNONLIN Minimises a sum of squares, between optional bounds.
narginchk(2, Inf);
args = [varargin, cell(1, 2 - numel(varargin))];
[search, f] = begin_search('lsqnonlin', fun, size(x), args(3:end));
[search, x, residual, jacobian] = least_squares(search, f, x, args{1}, args{2});
squares = norm(residual(:)) ^ 2;
slope = real(jacobian' * residual(:));
multipliers = struct('lower', max(slope, 0), 'upper', max(-slope, 0));
[x, flag, output] = end_search(search, x, sqrt(squares), 'levenberg-marquardt');
end
