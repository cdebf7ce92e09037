function [z, centre, spread] = zscore(x, weight, varargin)
%ZSCORE Data less their mean, in units of their standard deviation.
narginchk(1, 3);
if nargin < 2
    weight = 0;
end
[spread, centre] = std(x, weight, varargin{:});
z = (x - centre) ./ (spread + (spread == 0));
end
