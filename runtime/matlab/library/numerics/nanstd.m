function y = nanstd(x, varargin)
%NANSTD Standard deviation, ignoring NaN.
narginchk(1, 3);
y = std(x, varargin{:}, 'omitnan');
end
