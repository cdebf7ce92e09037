function [y, place] = nanmin(x, varargin)
%NANMIN Smallest elements, ignoring NaN.
narginchk(1, 3);
if nargout > 1
    [y, place] = min(x, varargin{:});
else
    y = min(x, varargin{:});
end
end
