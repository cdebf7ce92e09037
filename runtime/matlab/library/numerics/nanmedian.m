function y = nanmedian(x, varargin)
%NANMEDIAN Middle value, ignoring NaN.
narginchk(1, 2);
y = median(x, varargin{:}, 'omitnan');
end
