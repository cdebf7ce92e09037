function [c, lags] = xcov(x, varargin)
%XCOV Cross-correlation of signals less their means.
narginchk(1, 4);
if nargin > 1 && ~is_text(varargin{1}) && numel(varargin{1}) > 1
    varargin{1} = center(varargin{1});
end
[c, lags] = xcorr(center(x), varargin{:});
end
