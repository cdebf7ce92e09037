function varargout = ode113(fun, tspan, y0, varargin)
%ODE113 Solves non-stiff differential equations, by Adams's formulas of orders 1 to 13.
narginchk(3, Inf);
method = struct('name', 'ode113', 'step', @step_adams, 'order', 2, 'refine', 1, 'is_implicit', ...
                false);
varargout = ode_solve(method, nargout, fun, tspan, y0, varargin{:});
end
