function q = integral3(fun, xmin, xmax, ymin, ymax, zmin, zmax, varargin)
%INTEGRAL3 Triple integral. The limits of y may be functions of x, and those of z of x and y.
narginchk(7, Inf);
options = named_options('integral3', struct('AbsTol', 1e-10, 'RelTol', 1e-6, 'Method', ''), ...
                        varargin);
q = iterated_integral('integral3', fun, {xmin, xmax; ymin, ymax; zmin, zmax}, options.AbsTol, ...
                      options.RelTol);
end
