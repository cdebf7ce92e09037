function y = smoothdata(x, varargin)
%SMOOTHDATA Moving mean, median or Gaussian average over a given window, ignoring NaN.
narginchk(1, Inf);
[dim, args] = take_dim(varargin, default_dim(x));
if numel(args) < 2 || ~isnumeric(args{2})
    error('Isthmus:unsupported', ...
          'smoothdata: give a method and a window; choosing them is not supported');
end
switch match_word('smoothdata', args{1}, {'movmean', 'movmedian', 'gaussian'})
    case 'movmean'
        y = movmean(x, args{2}, dim, 'omitnan', args{3:end});
    case 'movmedian'
        y = movmedian(as_float(x), args{2}, dim, 'omitnan', args{3:end});
    case 'gaussian'
        y = gaussian_average(as_float(x), dim, args{2:end});
end
end

function y = gaussian_average(x, dim, span, varargin)
% The standard deviation is a fifth of the window.
if ~isscalar(span) || ~isempty(varargin)
    error('Isthmus:unsupported', 'smoothdata: ''gaussian'' takes one length, and no options');
end
[lanes, restore] = as_columns(x, dim);
offsets = (-floor(span / 2):floor(span / 2)).';
weights = exp(-(5 * offsets / span) .^ 2 / 2) .* (offsets > -span / 2);
is_known = ~isnan(lanes);
lanes(~is_known) = 0;
y = restore(conv2(lanes, weights, 'same') ./ conv2(double(is_known), weights, 'same'));
end
