function ratio = ode_error(problem, change, y, y_next)
%ODE_ERROR The size of a change in a step from Y to Y_NEXT, where 1 is what the tolerances allow.
if problem.uses_norm
    ratio = norm(change) / max([norm(y), norm(y_next), problem.threshold]);
else
    ratio = norm(change ./ max(max(abs(y), abs(y_next)), problem.threshold), Inf);
end
ratio = min(ratio / problem.rel_tol, Inf); % NaN becomes Inf
end
