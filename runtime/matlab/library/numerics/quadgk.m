function [q, bound] = quadgk(fun, a, b, varargin)
%QUADGK Integral of a function, and a bound on its error.
narginchk(3, Inf);
options = struct('AbsTol', 1e-10, 'RelTol', 1e-6, 'Waypoints', [], 'ArrayValued', false, ...
                 'MaxIntervalCount', []);
[q, bound] = line_integral('quadgk', as_function(fun, {}), a, b, ...
                           named_options('quadgk', options, varargin));
end
