function q = dblquad(fun, xmin, xmax, ymin, ymax, varargin)
%DBLQUAD Integral over a rectangle, of a function of a vector x and a scalar y.
narginchk(5, Inf);
[tolerance, extra] = older_tolerance(varargin);
fun = as_function(fun, extra);
q = iterated_integral('dblquad', @(y, x) fun(x, y(1)), {ymin, ymax; xmin, xmax}, tolerance, 0);
end
