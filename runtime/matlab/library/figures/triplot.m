function h = triplot(triangles, x, y, varargin)
%TRIPLOT Plot the edges of triangles in the plane.
narginchk(3, Inf);
if isempty(varargin)
    varargin = {'b'};
end
links = sparse(triangles, triangles(:, [2:end, 1]), 1, numel(x), numel(x));
[x, y] = gplot(tril(links + links.'), [x(:), y(:)]);
edges = plot(x, y, varargin{:});
if nargout > 0
    h = edges;
end
end
