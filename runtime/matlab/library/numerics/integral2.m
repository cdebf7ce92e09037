function q = integral2(fun, xmin, xmax, ymin, ymax, varargin)
%INTEGRAL2 Double integral. The limits of y may be functions of x.
narginchk(5, Inf);
options = named_options('integral2', struct('AbsTol', 1e-10, 'RelTol', 1e-6, 'Method', ''), ...
                        varargin);
q = iterated_integral('integral2', fun, {xmin, xmax; ymin, ymax}, options.AbsTol, options.RelTol);
end
