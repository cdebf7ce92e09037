function y = smoothdata(x, varargin)
%SMOOTHDATA Moving mean or median over a given window, ignoring NaN.
narginchk(1, Inf);
[dim, args] = take_dim(varargin, default_dim(x));
if numel(args) < 2 || ~isnumeric(args{2})
    error('Isthmus:unsupported', ...
          'smoothdata: give a method and a window; choosing them is not supported');
end
if strcmp(match_word('smoothdata', args{1}, {'movmean', 'movmedian'}), 'movmean')
    y = movmean(x, args{2}, dim, 'omitnan', args{3:end});
else
    y = movmedian(as_float(x), args{2}, dim, 'omitnan', args{3:end});
end
end
