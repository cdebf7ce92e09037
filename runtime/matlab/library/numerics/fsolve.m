function [x, value, flag, output, jacobian] = fsolve(fun, x, varargin)
%FSOLVE Solves a system of nonlinear equations, by Levenberg and Marquardt's method.
narginchk(2, Inf);
[search, f] = begin_search('fsolve', fun, size(x), varargin);
[search, x, value, jacobian] = least_squares(search, f, x, [], []);
if search.flag > 0 && norm(value(:)) > max(sqrt(search.TolFun), 1e-12 * norm(jacobian * x))
    search.flag = -2;
end
[x, flag, output] = end_search(search, x, norm(value(:)), 'levenberg-marquardt');
end
