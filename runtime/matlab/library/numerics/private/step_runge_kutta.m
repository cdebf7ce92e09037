function [state, y_next, piece, factor] = step_runge_kutta(problem, state, t, y, h)
%STEP_RUNGE_KUTTA One try of an explicit pair whose last stage is the first of the next step.
rule = problem.rule;
stages = h * rule.stages;
slopes = zeros(numel(y), size(stages, 1));
slopes(:, 1) = state.slope;
for k = 1:size(stages, 2)
    y_next = y + slopes * stages(:, k);
    slopes(:, k + 1) = problem.f(t + h * rule.times(k), y_next);
end
state.nfevals = state.nfevals + size(stages, 2);
ratio = ode_error(problem, slopes * (h * rule.error), y, y_next);
factor = step_factor(ratio, problem.order, state.failures, rule.least_factor);
piece = [];
if ratio <= 1
    piece = [y, slopes * (h * rule.dense)];
    state.slope = slopes(:, end);
end
end
