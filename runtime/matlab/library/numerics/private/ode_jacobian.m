function state = ode_jacobian(problem, state, t, y)
%ODE_JACOBIAN Renews STATE.jacobian: from the option of that name, or by forward differences.
state.is_jacobian_fresh = true;
if ~isnumeric(problem.jacobian)
    state.jacobian = problem.jacobian(t, y);
elseif ~isempty(problem.jacobian)
    state.jacobian = problem.jacobian;
else
    steps = sqrt(eps) * max(abs(y), max(problem.threshold, 1e-8 * norm(y, Inf)));
    state.jacobian = forward_differences(@(y) problem.f(t, y), y, problem.f(t, y), steps);
    state.nfevals = state.nfevals + numel(y) + 1;
end
end
