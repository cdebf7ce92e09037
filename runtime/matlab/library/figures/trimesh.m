function h = trimesh(triangles, x, y, varargin)
%TRIMESH Plot a mesh of triangles, in the plane or in space.
narginchk(3, Inf);
if nargin == 3 || ~isnumeric(varargin{1})
    edges = triplot(triangles, x, y, varargin{:});
else
    last = 2 - mod(numel(varargin), 2);
    edges = trisurf(triangles, x, y, varargin{1:last}, 'FaceColor', 'w', 'EdgeColor', 'flat', ...
                    varargin{last + 1:end});
end
if nargout > 0
    h = edges;
end
end
