function [x, flag, steps, lambda] = active_set(hessian, cost, limits)
%ACTIVE_SET Minimises a convex X' * HESSIAN * X / 2 + COST' * X. The outputs are those of SIMPLEX.
[x, flag, steps, lambda] = simplex(0 * cost, limits);
if flag ~= 1
    return
end
n = numel(x);
normals = [limits.A; -eye(n); eye(n)];
levels = [limits.b; -limits.lb; limits.ub];
lengths = sqrt(sum(normals .^ 2, 2));
plane = null(limits.Aeq ./ max(sqrt(sum(limits.Aeq .^ 2, 2)), realmin));
active = zeros(1, 0);
is_stationary = false;
for steps = 1:20 * numel(levels)
    slope = hessian * x + cost;
    noise = 1e-12 * norm(abs(hessian) * abs(x) + abs(cost));
    [q, r] = qr((normals(active, :) * plane)');
    count = numel(active);
    if is_stationary
        forces = -r(1:count, :) \ (q(:, 1:count)' * (plane' * slope));
        [weakest, loose] = min([forces .* lengths(active, 1); 0]);
        if weakest >= -noise
            all_forces = zeros(size(levels));
            all_forces(active) = max(forces, 0);
            lambda = multipliers_of(limits, slope, all_forces(1:numel(limits.b)), ...
                                    -pinv(limits.Aeq') * (slope + normals' * all_forces));
            x = min(max(x, limits.lb), limits.ub);
            return
        end
        active(loose) = [];
        is_stationary = false;
        continue
    end
    [direction, reach] = descent(hessian, slope, plane * q(:, count + 1:end), noise);
    rates = normals * direction;
    room = max(levels - normals * x, 0) ./ rates;
    room(rates <= 1e-11 * lengths * norm(direction)) = Inf;
    [distance, wall] = min(room);
    if min(distance, reach) == Inf
        [x, flag, lambda] = deal([], -3, []);
        return
    end
    x = x + min(distance, reach) * direction;
    is_stationary = reach <= distance;
    if ~is_stationary
        active(end + 1) = wall;
    end
end
flag = 0;
end

function [direction, reach] = descent(hessian, slope, free, noise)
% Newton's step among the FREE directions, or an endless one where they slope without curving.
reduced = free' * hessian * free;
[axes, curvatures] = eig((reduced + reduced') / 2, 'vector');
axes = free * axes;
parts = axes' * slope;
is_flat = curvatures(:) <= 10 * eps * norm(hessian, 1);
if norm(parts(is_flat)) > noise
    [direction, reach] = deal(-axes * (parts .* is_flat), Inf);
else
    curvatures(is_flat) = Inf;
    [direction, reach] = deal(-axes * (parts ./ curvatures(:)), 1);
end
end
