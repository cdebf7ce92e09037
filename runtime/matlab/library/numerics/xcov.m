function [c, lags] = xcov(x, varargin)
%XCOV Cross-correlation of signals less their means.
narginchk(1, 4);
if nargin > 1 && isnumeric(varargin{1}) && numel(varargin{1}) > 1
    varargin{1} = varargin{1} - mean(varargin{1});
end
[c, lags] = xcorr(x - mean(x), varargin{:});
end
