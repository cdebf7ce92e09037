function [state, y_next, piece, factor] = step_rosenbrock(problem, state, t, y, h)
%STEP_ROSENBROCK One try of Shampine and Reichelt's linearly implicit pair.
mass = ode_mass(problem.mass, t, y);
if h == 0
    if ~isnumeric(problem.mass) || ~all(any(mass, 2))
        error('MATLAB:ode23s:NonConstantMassMatrix', ...
              'ode23s: the mass matrix must be constant and regular; use ode15s');
    end
    y_next = y;
    return
end
if state.failures == 0
    state = ode_jacobian(problem, state, t, y);
end
d = 1 / (2 + sqrt(2));
f0 = state.slope;
moment = (t + sign(h) * min(abs(h), sqrt(eps) * max(abs(t), abs(t + h)))) - t;
drift = h * d * (problem.f(t + moment, y) - f0) / moment;
solve = ode_linear_solver(mass, h * d, state.jacobian);
k1 = solve(f0 + drift);
f1 = problem.f(t + h / 2, y + h / 2 * k1);
k2 = solve(f1 - mass * k1) + k1;
y_next = y + h * k2;
f2 = problem.f(t + h, y_next);
k3 = solve(f2 - (6 + sqrt(2)) * (mass * k2 - f1) - 2 * (mass * k1 - f0) + drift);
state.nfevals = state.nfevals + 3;
ratio = ode_error(problem, h / 6 * (k1 - 2 * k2 + k3), y, y_next);
factor = step_factor(ratio, 3, state.failures, 0.1);
piece = [];
if ratio <= 1
    piece = [y, h / (1 - 2 * d) * [k1 - 2 * d * k2, k2 - k1]];
    state.slope = f2;
end
end
