function [found, weights] = tsearchn(points, triangles, queries)
%TSEARCHN The triangle that holds each point, or NaN, and the point's barycentric coordinates.
narginchk(3, 3);
points = plane_points('tsearchn', {points});
found = NaN(size(queries, 1), 1);
weights = NaN(size(queries, 1), 3);
% A triangle looks only at the queries in its own strip of x.
order = find(all(isfinite(queries), 2));
[sorted, by_x] = sort(queries(order, 1));
order = order(by_x);
x = reshape(points(triangles, 1), [], 3);
margin = 1e-12 * max(abs(x(:)));
[~, strips] = histc([min(x, [], 2) - margin, max(x, [], 2) + margin], [-Inf; sorted; Inf]);
for k = 1:size(triangles, 1)
    near = order(strips(k, 1):strips(k, 2) - 1, 1);
    corners = points(triangles(k, :), :);
    sides = corners(2:3, :) - corners(1, :);
    shares = (queries(near, :) - corners(1, :)) * [sides(4), -sides(3); -sides(2), sides(1)] / ...
             det(sides);
    shares = [1 - sum(shares, 2), shares];
    is_inside = all(shares >= -1e-12, 2);
    found(near(is_inside)) = k;
    weights(near(is_inside), :) = shares(is_inside, :);
end
end
