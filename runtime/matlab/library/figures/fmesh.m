function varargout = fmesh(fun, varargin)
%FMESH Plot a function of x and y as a mesh.
narginchk(1, Inf);
args = sample_surface(fun, varargin, 35);
[varargout{1:nargout}] = mesh(args{:});
end
