function varargout = ode23s(fun, tspan, y0, varargin)
%ODE23S Solves stiff differential equations, by a Rosenbrock pair of orders 2 and 3.
narginchk(3, Inf);
method = struct('name', 'ode23s', 'step', @step_rosenbrock, 'order', 3, 'refine', 1, ...
                'is_implicit', true);
varargout = ode_solve(method, nargout, fun, tspan, y0, varargin{:});
end
