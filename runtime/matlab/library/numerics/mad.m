function y = mad(x, uses_median, varargin)
%MAD Mean absolute deviation, or with a flag of 1 median absolute deviation, ignoring NaN.
narginchk(1, 3);
x = as_float(x);
if nargin > 1 && isequal(uses_median, 1)
    y = median(abs(x - median(x, varargin{:}, 'omitnan')), varargin{:}, 'omitnan');
else
    y = mean(abs(x - mean(x, varargin{:}, 'omitnan')), varargin{:}, 'omitnan');
end
end
