function [state, y_next, piece, factor] = step_adams(problem, state, t, y, h)
%STEP_ADAMS One try of an Adams predictor and corrector, of variable step and order.
%   The state holds divided differences of the slope at the latest nodes. Time is counted in steps
%   from T, so the nodes are 0 and below.
if ~isfield(state, 'order')
    [state.order, state.nodes, state.differences, state.h] = deal(1, 0, state.slope, h);
end
count = numel(state.nodes);
k = state.order;
nodes = state.nodes * (state.h / h);
differences = state.differences .* (h / state.h) .^ (0:count - 1);
% Row j holds the rising coefficients of the integral of Newton's basis polynomial j.
basis = eye(count + 1);
for j = 1:count
    basis(j + 1, :) = [0, basis(j, 1:count)] - nodes(j) * basis(j, :);
end
basis = h * basis ./ (1:count + 1);
weights = sum(basis, 2);
predicted = y + differences(:, 1:k) * weights(1:k);
updated = add_node(problem.f(t + h, predicted), differences, nodes);
y_next = predicted + updated(:, k + 1) * weights(k + 1);
orders = max(k - 1, 1):min([k + 1, count, 12]);
ratios = zeros(size(orders));
for j = 1:numel(orders)
    m = orders(j);
    ratios(j) = ode_error(problem, updated(:, m + 1) * (weights(m + 1) - ...
                                                        (1 - nodes(m)) * weights(m)), y, y_next);
end
is_good = ratios(orders == k) <= 1;
factors = (4 * ratios) .^ (-1 ./ (orders + 1)) .* (is_good | orders <= k);
[factor, best] = max(factors);
state.order = orders(best);
state.nfevals = state.nfevals + 1 + is_good;
piece = [];
if ~is_good
    factor = min(0.5, max(0.1, factor));
    if state.failures > 1
        state.order = 1;
    end
    return
end
factor = min(2, max(0.5, factor));
piece = [y, [differences(:, 1:k), updated(:, k + 1)] * basis(1:k + 1, 1:k + 1)];
updated = add_node(problem.f(t + h, y_next), differences, nodes);
kept = min(state.order + 1, count + 1);
state.differences = updated(:, 1:kept);
state.nodes = [0, nodes(1:kept - 1) - 1];
state.h = h;
end

function updated = add_node(slope, differences, nodes)
updated = [slope, differences];
for j = 1:numel(nodes)
    updated(:, j + 1) = (updated(:, j) - differences(:, j)) / (1 - nodes(j));
end
end
