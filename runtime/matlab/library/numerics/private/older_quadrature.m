function [q, evaluations] = older_quadrature(caller, fun, a, b, args)
%OLDER_QUADRATURE quad, quadl and quadv, by the method of integral.
[tolerance, extra] = older_tolerance(args);
options = struct('AbsTol', tolerance, 'RelTol', 0, 'Waypoints', [], 'ArrayValued', ...
                 strcmp(caller, 'quadv'));
[q, ~, evaluations] = line_integral(caller, as_function(fun, extra), a, b, options);
end
