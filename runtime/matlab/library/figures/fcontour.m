function h = fcontour(fun, varargin)
%FCONTOUR Plot the contours of a function of x and y.
narginchk(1, Inf);
args = sample_surface(fun, varargin, 71);
[~, contours] = contour(args{:});
if nargout > 0
    h = contours;
end
end
