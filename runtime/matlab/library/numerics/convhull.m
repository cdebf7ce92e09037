function [hull, area] = convhull(x, varargin)
%CONVHULL Convex hull of points in the plane, anticlockwise and closed, by Andrew's monotone chain.
narginchk(1, 5);
while ~isempty(varargin) && isnumeric(varargin{1})
    x = [reshape(x, numel(varargin{1}), []), varargin{1}(:)];
    varargin(1) = [];
end
options = named_options('convhull', struct('Simplify', false), varargin);
if size(x, 2) ~= 2 || ~all(isfinite(x(:)))
    error('Isthmus:unsupported', 'convhull: only finite points in two dimensions are supported');
end
[points, places] = unique(double(x), 'rows');
n = numel(places);
hull = places([chain(points, 1:n, options.Simplify); chain(points, n:-1:1, options.Simplify)]);
area = polyarea(x(hull, 1), x(hull, 2));
if ~(area > 0)
    error('MATLAB:convhull:EmptyConvhull2DErrId', 'convhull: the points lie on one line');
end
[~, first] = min(hull);
hull = hull([first:end, 1:first]);
end

function kept = chain(points, order, drops_collinear)
% One side of the hull, without its last point.
kept = zeros(numel(order), 1);
count = 0;
for k = order
    while count > 1
        a = kept(count - 1);
        b = kept(count);
        turn = (points(b, 1) - points(a, 1)) * (points(k, 2) - points(a, 2)) - ...
               (points(b, 2) - points(a, 2)) * (points(k, 1) - points(a, 1));
        if turn > 0 || (turn == 0 && ~drops_collinear)
            break
        end
        count = count - 1;
    end
    count = count + 1;
    kept(count) = k;
end
kept = kept(1:count - 1);
end
