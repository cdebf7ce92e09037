function triangles = delaunay(varargin)
%DELAUNAY Delaunay triangles of points in the plane, anticlockwise, by a sweep and Lawson's flips.
narginchk(1, 3);
[points, places] = unique(plane_points('delaunay', varargin), 'rows');
[x, y] = deal(points(:, 1), points(:, 2));
corners = flipped(x, y, [swept(x, y, 1), flipud(swept(x, y, -1))]);
% Rounding leaves slivers where points of the hull lie on one line.
[dx, dy] = deal(diff(x(corners)), diff(y(corners)));
is_solid = dx(1, :) .* dy(2, :) - dx(2, :) .* dy(1, :) > ...
           8 * eps * max(abs(points(:))) * sum(abs(dx) + abs(dy));
triangles = reshape(places(corners(:, is_solid)), 3, []).';
end

function corners = swept(x, y, side)
% Each point that drops out of the lower or upper hull leaves a triangle.
corners = zeros(3, numel(x));
chain = zeros(numel(x), 1);
count = 0;
depth = 0;
for k = 1:numel(x)
    while depth > 1
        a = chain(depth - 1);
        b = chain(depth);
        if side * ((x(b) - x(a)) * (y(k) - y(a)) - (y(b) - y(a)) * (x(k) - x(a))) >= 0
            break
        end
        count = count + 1;
        corners(:, count) = [a; k; b];
        depth = depth - 1;
    end
    depth = depth + 1;
    chain(depth) = k;
end
corners = corners(:, 1:count);
end

function corners = flipped(x, y, corners)
% Edge E runs from CORNERS(E) to the next corner of its triangle, and TWIN(E) runs back.
next = (2:numel(corners) + 1)';
next(3:3:end) = next(3:3:end) - 3;
from = corners(:);
[~, twin] = ismember(from * numel(x) + from(next), from(next) * numel(x) + from);
pending = find(twin > (1:numel(twin))');
count = numel(pending);
while count > 0
    e = pending(count);
    count = count - 1;
    f = twin(e);
    if f == 0
        continue
    end
    e_back = next(next(e));
    f_back = next(next(f));
    a = corners(e);
    b = corners(f);
    c = corners(e_back);
    d = corners(f_back);
    if encircles_origin(x(a) - x(d), y(a) - y(d), x(b) - x(d), y(b) - y(d), ...
                        x(c) - x(d), y(c) - y(d))
        corners(e) = d;
        corners(f) = c;
        twin(e) = twin(f_back);
        twin(f) = twin(e_back);
        twin(e_back) = f_back;
        twin(f_back) = e_back;
        if twin(e) > 0
            twin(twin(e)) = e;
        end
        if twin(f) > 0
            twin(twin(f)) = f;
        end
        pending(count + 1) = e;
        pending(count + 2) = f;
        pending(count + 3) = next(e);
        pending(count + 4) = next(f);
        count = count + 4;
    end
end
end

function tf = encircles_origin(ax, ay, bx, by, cx, cy)
% True only beyond doubt, so that points on one circle are not flipped for ever.
a2 = ax ^ 2 + ay ^ 2;
b2 = bx ^ 2 + by ^ 2;
c2 = cx ^ 2 + cy ^ 2;
tf = a2 * (bx * cy - by * cx) + b2 * (cx * ay - cy * ax) + c2 * (ax * by - ay * bx) > ...
     8 * eps * (a2 * (abs(bx * cy) + abs(by * cx)) + b2 * (abs(cx * ay) + abs(cy * ax)) + ...
                c2 * (abs(ax * by) + abs(ay * bx)));
end
