function [result, y_grid, values] = griddata(x, y, v, x_grid, y_grid, method)
%GRIDDATA Interpolates scattered data in the plane: 'linear', 'nearest' or the biharmonic 'v4'.
narginchk(5, 6);
if nargin < 6
    method = 'linear';
end
if isvector(x) && isvector(y) && isequal(size(v), [numel(y), numel(x)])
    [x, y] = meshgrid(x, y);
end
if isvector(x_grid) && isvector(y_grid) && isrow(x_grid) ~= isrow(y_grid)
    [x_grid, y_grid] = meshgrid(x_grid, y_grid);
end
[points, ~, group] = unique(plane_points('griddata', {x, y}), 'rows');
v = accumarray(group, v(:)) ./ accumarray(group, 1);
queries = [x_grid(:), y_grid(:)];
switch match_word('griddata', method, {'linear', 'nearest', 'v4'})
    case 'linear'
        triangles = delaunay(points);
        [found, weights] = tsearchn(points, triangles, queries);
        values = NaN(size(found));
        is_inside = ~isnan(found);
        values(is_inside) = sum(weights(is_inside, :) .* ...
                                reshape(v(triangles(found(is_inside), :)), [], 3), 2);
    case 'nearest'
        values = v(dsearchn(points, queries));
    otherwise
        values = green(queries, points) * (green(points, points) \ v);
end
values = reshape(values, size(x_grid));
result = values;
if nargout > 1
    result = x_grid;
end
end

function g = green(a, b)
distance = hypot(a(:, 1) - b(:, 1).', a(:, 2) - b(:, 2).');
g = distance .^ 2 .* (log(max(distance, realmin)) - 1);
end
