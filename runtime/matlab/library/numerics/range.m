function width = range(x, varargin)
%RANGE Largest element less the smallest.
narginchk(1, 2);
[low, high] = bounds(x, varargin{:});
width = high - low;
end
