function y = nanmean(x, varargin)
%NANMEAN Average, ignoring NaN.
narginchk(1, 2);
y = mean(x, varargin{:}, 'omitnan');
end
