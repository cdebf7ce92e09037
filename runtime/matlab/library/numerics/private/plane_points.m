function points = plane_points(caller, args)
%PLANE_POINTS Rows of x and y, from a cell with one such matrix or with the two coordinates.
points = args{1};
if numel(args) > 1
    points = cell2mat(cellfun(@(a) double(a(:)), args, 'UniformOutput', false));
end
if size(points, 2) ~= 2 || ~all(isfinite(points(:)))
    error('Isthmus:unsupported', '%s: only finite points in two dimensions are supported', caller);
end
points = double(points);
end
