function [y, place] = nanmax(x, varargin)
%NANMAX Largest elements, ignoring NaN.
narginchk(1, 3);
if nargout > 1
    [y, place] = max(x, varargin{:});
else
    y = max(x, varargin{:});
end
end
