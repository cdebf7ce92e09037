function y = nansum(x, varargin)
%NANSUM Sum, ignoring NaN.
narginchk(1, 2);
y = sum(x, varargin{:}, 'omitnan');
end
