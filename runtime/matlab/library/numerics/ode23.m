function varargout = ode23(fun, tspan, y0, varargin)
%ODE23 Solves non-stiff differential equations, by Bogacki and Shampine's pair of orders 3 and 2.
narginchk(3, Inf);
rule.stages = [1/2, 0, 0, 0; 0, 3/4, 0, 0; 2/9, 1/3, 4/9, 0].';
rule.times = [1/2, 3/4, 1];
rule.error = [-5/72; 1/12; 1/9; -1/8];
rule.dense = [1, -4/3, 5/9; 0, 1, -2/3; 0, 4/3, -8/9; 0, -1, 1];
rule.least_factor = 0.5;
method = struct('name', 'ode23', 'step', @step_runge_kutta, 'order', 3, 'refine', 1, ...
                'is_implicit', false, 'rule', rule);
varargout = ode_solve(method, nargout, fun, tspan, y0, varargin{:});
end
