function varargout = fsurf(fun, varargin)
%FSURF Plot a function of x and y as a surface.
narginchk(1, Inf);
args = sample_surface(fun, varargin, 35);
[varargout{1:nargout}] = surf(args{:});
end
