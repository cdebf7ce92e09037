function [spread, quartiles] = iqr(x, varargin)
%IQR Interquartile range.
narginchk(1, 2);
spread = prctile(x, 75, varargin{:}) - prctile(x, 25, varargin{:});
if nargout > 1
    quartiles = prctile(x, [25, 75], varargin{:});
end
end
