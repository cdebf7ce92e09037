function state = ode_jacobian(problem, state, t, y)
%ODE_JACOBIAN Renews STATE.jacobian: from the option of that name, or by forward differences.
state.is_jacobian_fresh = true;
if ~isnumeric(problem.jacobian)
    state.jacobian = problem.jacobian(t, y);
    return
elseif ~isempty(problem.jacobian)
    state.jacobian = problem.jacobian;
    return
end
steps = sqrt(eps) * max(abs(y), max(problem.threshold, 1e-8 * norm(y, Inf)));
pattern = option_value(problem.options, 'JPattern', []);
slope = problem.f(t, y);
if isempty(pattern)
    state.jacobian = forward_differences(@(y) problem.f(t, y), y, slope, steps);
    state.nfevals = state.nfevals + numel(y) + 1;
    return
end
% Columns that share no row are found together, by one call.
[rows, columns] = find(pattern);
if ~isfield(state, 'groups')
    state.groups = column_groups(double(pattern ~= 0));
end
count = max(state.groups);
moved = @(amounts) problem.f(t, y + steps .* amounts(state.groups));
changes = forward_differences(moved, zeros(count, 1), slope, ones(count, 1));
state.jacobian = double(pattern ~= 0);
state.jacobian(pattern ~= 0) = changes(rows + (state.groups(columns) - 1) * numel(y)) ./ ...
    steps(columns);
state.nfevals = state.nfevals + count + 1;
end

function groups = column_groups(pattern)
clashes = pattern' * pattern;
groups = zeros(size(pattern, 2), 1);
for k = 1:numel(groups)
    taken = groups(find(clashes(:, k)));
    groups(k) = find(~ismember(1:numel(taken) + 1, taken), 1);
end
end
