function [tf, prominences] = islocalmin(x, varargin)
%ISLOCALMIN True at local minima, ignoring NaN. A flat pit is marked at its centre.
narginchk(1, Inf);
[tf, prominences] = islocalmax(-double(x), varargin{:});
end
