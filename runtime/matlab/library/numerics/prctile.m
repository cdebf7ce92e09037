function y = prctile(x, percents, varargin)
%PRCTILE Percentiles, ignoring NaN. Sorted value k of n stands at 100 * (k - 0.5) / n.
narginchk(2, 5);
[dim, rest] = take_dim(varargin, []);
options = named_options('prctile', struct('Method', 'exact'), rest);
match_word('prctile', options.Method, {'exact', 'approximate', 'midpoint'});
if ~isreal(x) || ~isreal(percents) || ~all(percents(:) >= 0 & percents(:) <= 100)
    error('MATLAB:prctile:BadPercents', ...
          'prctile: the data must be real, and the percents from 0 to 100');
end
is_plain_vector = isempty(dim) && (isvector(x) || isequal(size(x), [0, 0]));
if is_plain_vector
    x = x(:);
end
[lanes, restore] = as_columns(as_float(x), dim);
lanes = [sort(lanes, 1); NaN(1, size(lanes, 2))];
counts = sum(~isnan(lanes), 1);
places = max(min(double(percents(:)) .* counts / 100 + 0.5, counts), 1);
starts = (0:size(lanes, 2) - 1) * size(lanes, 1);
low = reshape(lanes(starts + floor(places)), size(places));
high = reshape(lanes(starts + ceil(places)), size(places));
share = places - floor(places);
y = (1 - share) .* low + share .* high;
y(low == high) = low(low == high);
if is_plain_vector
    y = reshape(y, size(percents));
else
    y = restore(y);
end
if isinteger(x)
    y = cast(y, class(x));
end
end
