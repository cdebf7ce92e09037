function [x, flag, steps, lambda] = simplex(cost, limits)
%SIMPLEX Minimises COST' * X within linear constraints, by two phases on a full tableau.
%   FLAG is 1, 0 after too many steps, -2 if infeasible, or -3 if unbounded; X is then [].
[x, flag, steps, lambda] = deal([], -2, 0, []);
if any(limits.lb > limits.ub | limits.lb == Inf | limits.ub == -Inf) || any(limits.b == -Inf)
    return
end
[matrix, right, origin, map] = standard_form(limits);
[m, n] = size(matrix);
binding = isfinite(right);
has_slack = (1:m)' > numel(limits.beq);
matrix(~binding, :) = 0;
right(~binding) = 0;
% Rows and then columns get a largest entry of 1, so that one tolerance suits them all.
row_scale = (1 - 2 * (right < 0)) ./ largest(matrix, 2);
column_scale = 1 ./ largest(row_scale .* matrix, 1);
map = map .* column_scale;
identity = eye(m);
artificial = ~has_slack | right < 0;
matrix = [row_scale .* matrix .* column_scale, sign(row_scale) .* identity(:, has_slack)];
real_count = size(matrix, 2);
matrix = [matrix, identity(:, artificial)];
right = row_scale .* right;
basis = n + cumsum(has_slack);
basis(artificial) = real_count + (1:nnz(artificial));

prices = double((1:size(matrix, 2)) > real_count);
[table, basis, flag, steps] = descend([matrix, right], basis, prices, real_count);
left = find(basis > real_count);
if flag ~= 1
    return
elseif any(table(left, end) > 1e-9 * (1 + right(left)) + 1e-13 * norm(right, Inf))
    flag = -2;
    return
end
for row = left'
    [size_of_pivot, column] = max(abs(table(row, 1:real_count)));
    if size_of_pivot > 1e-9
        table = pivot(table, row, column);
        basis(row) = column;
    end
end
prices = [cost' * map, zeros(1, size(matrix, 2) - n)];
[~, basis, flag, more] = descend(table, basis, prices, real_count);
steps = steps + more;
if flag == 1
    % The tableau has gathered rounding errors, so the vertex comes from the data.
    z = zeros(size(prices'));
    z(basis) = matrix(:, basis) \ right;
    x = min(max(origin + map * reshape(z(1:n), [], 1), limits.lb), limits.ub);
    duals = -row_scale .* (matrix(:, basis)' \ reshape(prices(basis), [], 1));
    equal = numel(limits.beq);
    lambda = multipliers_of(limits, cost, max(duals(equal + (1:numel(limits.b))), 0), ...
                            duals(1:equal));
end
end

function [matrix, right, origin, map] = standard_form(limits)
% X = ORIGIN + MAP * Z with Z >= 0. The equalities come first among the rows.
[has_low, has_high] = deal(isfinite(limits.lb), isfinite(limits.ub));
origin = zeros(size(has_low));
origin(has_high) = limits.ub(has_high);
origin(has_low) = limits.lb(has_low);
identity = eye(numel(origin));
map = [identity(:, has_low | ~has_high), -identity(:, ~has_low)];
matrix = [limits.Aeq; limits.A; identity(has_low & has_high, :)];
right = [limits.beq; limits.b; limits.ub(has_low & has_high, 1)] - matrix * origin;
matrix = matrix * map;
end

function sizes = largest(matrix, dim)
sizes = max(abs(cat(dim, matrix, 0 * sum(matrix, dim))), [], dim);
sizes(sizes == 0) = 1;
end

function [table, basis, flag, steps] = descend(table, basis, prices, candidates)
% Takes the steepest price, but Bland's rule while the vertex stays put, which cannot cycle.
stalls = 0;
for steps = 0:100 * sum(size(table))
    basic = reshape(prices(basis), 1, []);
    reduced = prices(1:candidates) - basic * table(:, 1:candidates);
    reduced(reduced > -1e-10 * abs(prices(1:candidates)) - 1e-11 * norm(basic, Inf)) = 0;
    [gain, column] = min(reduced);
    if ~(gain < 0)
        flag = 1;
        return
    elseif stalls > 50
        column = find(reduced, 1);
    end
    blocking = find(table(:, column) > 1e-9);
    if isempty(blocking)
        flag = -3;
        return
    end
    ratios = max(table(blocking, end), 0) ./ table(blocking, column);
    blocking = blocking(ratios <= min(ratios) * (1 + 1e-12) + 1e-13);
    [~, best] = max(table(blocking, column));
    if stalls > 50
        [~, best] = min(basis(blocking));
    end
    stalls = (stalls + 1) * (min(ratios) < 1e-12);
    table = pivot(table, blocking(best), column);
    basis(blocking(best)) = column;
end
flag = 0;
end

function table = pivot(table, row, column)
scaled = table(row, :) / table(row, column);
table = table - table(:, column) * scaled;
table(row, :) = scaled;
end
