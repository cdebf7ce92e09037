function y = nanvar(x, varargin)
%NANVAR Variance, ignoring NaN.
narginchk(1, 3);
y = var(x, varargin{:}, 'omitnan');
end
