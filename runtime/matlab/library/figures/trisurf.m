function h = trisurf(triangles, x, y, z, varargin)
%TRISURF Plot a surface of triangles.
narginchk(4, Inf);
colours = z;
if mod(numel(varargin), 2) == 1
    colours = varargin{1};
    varargin(1) = [];
end
delete(plot3(NaN, NaN, NaN));
if ~ishold
    grid on
end
faces = patch('Faces', triangles, 'Vertices', [x(:), y(:), z(:)], 'FaceVertexCData', colours(:), ...
    'FaceColor', 'flat', varargin{:});
if nargout > 0
    h = faces;
end
end
