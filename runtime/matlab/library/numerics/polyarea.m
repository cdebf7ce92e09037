function area = polyarea(x, y, dim)
%POLYAREA Area of a polygon.
narginchk(2, 3);
if ~isequal(size(x), size(y))
    error('MATLAB:polyarea:XYSizeMismatch', 'polyarea: x and y must have the same size');
elseif nargin < 3
    dim = default_dim(x);
end
[x, y] = deal(as_float(x), as_float(y));
area = abs(sum((circshift(x, -1, dim) - x) .* (circshift(y, -1, dim) + y), dim)) / 2;
end
