function problem = ode_problem(method, fun, tspan, y0, options, extra)
%ODE_PROBLEM Checks a solver's arguments, and gathers them with the defaults of its options.
problem = method;
t = double(tspan(:).');
if numel(t) < 2 || ~(all(diff(t) > 0) || all(diff(t) < 0))
    error('MATLAB:odearguments:TspanNotMonotonic', ...
          '%s: give two or more times that rise or fall', method.name);
end
problem.times = t;
problem.direction = sign(t(2) - t(1));
problem.y0 = double(y0(:));
problem.options = options;
problem.extra = extra;
problem.rel_tol = max(option_value(options, 'RelTol', 1e-3), 100 * eps);
abs_tol = option_value(options, 'AbsTol', 1e-6);
problem.threshold = max(abs_tol(:) / problem.rel_tol, realmin);
problem.uses_norm = strcmpi(option_value(options, 'NormControl', 'off'), 'on');
problem.max_step = option_value(options, 'MaxStep', abs(t(end) - t(1)) / 10);
if ~any(numel(abs_tol) == [1, numel(y0)]) || any(abs_tol < 0) || ~(problem.max_step > 0) || ...
   ~isscalar(problem.rel_tol) || (problem.uses_norm && ~isscalar(abs_tol))
    error('MATLAB:odearguments:InvalidTolerance', ...
          '%s: RelTol and MaxStep must be positive scalars, and AbsTol one or as many as y', ...
          method.name);
end
problem.refine = max(1, option_value(options, 'Refine', method.refine));
problem.nonnegative = option_value(options, 'NonNegative', []);
problem.events = function_option(options, 'Events', extra);
problem.output = function_option(options, 'OutputFcn', extra);
problem.jacobian = function_option(options, 'Jacobian', extra);
problem.mass = function_option(options, 'Mass', extra);
if ~isnumeric(problem.mass) && takes_only_time(options, extra)
    mass = problem.mass;
    problem.mass = @(t, ~) mass(t);
end
[problem.f, problem.f0] = right_side(problem, as_function(fun, extra));
end

function value = function_option(options, name, extra)
value = option_value(options, name, []);
if ~isnumeric(value)
    value = as_function(value, extra);
end
end

function tf = takes_only_time(options, extra)
count = nargin(as_function(options.Mass, {}));
tf = count == 1 + numel(extra) || ...
    (count < 0 && strcmpi(option_value(options, 'MStateDependence', ''), 'none'));
end

function [f, f0] = right_side(problem, f)
% An explicit method sees the mass matrix only as a part of the function.
f0 = f(problem.times(1), problem.y0);
if numel(f0) ~= numel(problem.y0)
    error('MATLAB:odearguments:SizeIC', ...
          '%s: the function gives %d values for %d initial conditions', ...
          problem.name, numel(f0), numel(problem.y0));
elseif ~iscolumn(f0)
    f = @(t, y) reshape(f(t, y), [], 1);
end
f0 = double(f0(:));
mass = problem.mass;
if ~problem.is_implicit && ~isempty(mass)
    f = @(t, y) ode_mass(mass, t, y) \ f(t, y);
    f0 = ode_mass(mass, problem.times(1), problem.y0) \ f0;
end
chosen = problem.nonnegative;
if any(problem.y0(chosen) < 0)
    error('MATLAB:odenonnegative:NonNegativeViolatedAtT0', ...
          '%s: a NonNegative component starts below zero', problem.name);
elseif ~isempty(chosen)
    f = @(t, y) hold_at_zero(f(t, y), y, chosen);
    f0 = hold_at_zero(f0, problem.y0, chosen);
end
end

function slope = hold_at_zero(slope, y, chosen)
chosen = chosen(y(chosen) <= 0);
slope(chosen) = max(slope(chosen), 0);
end
