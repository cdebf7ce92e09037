function q = integral(fun, a, b, varargin)
%INTEGRAL Integral of a function, by adaptive Gauss-Kronrod quadrature.
narginchk(3, Inf);
options = struct('AbsTol', 1e-10, 'RelTol', 1e-6, 'Waypoints', [], 'ArrayValued', false);
q = line_integral('integral', as_function(fun, {}), a, b, ...
                  named_options('integral', options, varargin));
end
