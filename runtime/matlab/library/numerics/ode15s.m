function varargout = ode15s(fun, tspan, y0, varargin)
%ODE15S Solves stiff equations and DAEs of index 1, by differentiation formulas of orders 1 to 5.
narginchk(3, Inf);
method = struct('name', 'ode15s', 'step', @step_ndf, 'order', 2, 'refine', 1, 'is_implicit', true);
varargout = ode_solve(method, nargout, fun, tspan, y0, varargin{:});
end
