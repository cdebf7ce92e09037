function q = triplequad(fun, xmin, xmax, ymin, ymax, zmin, zmax, varargin)
%TRIPLEQUAD Integral over a box, of a function of a vector x and scalars y and z.
narginchk(7, Inf);
[tolerance, extra] = older_tolerance(varargin);
fun = as_function(fun, extra);
q = iterated_integral('triplequad', @(z, y, x) fun(x, y(1), z(1)), ...
                      {zmin, zmax; ymin, ymax; xmin, xmax}, tolerance, 0);
end
