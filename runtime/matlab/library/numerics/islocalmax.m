function [tf, prominences] = islocalmax(x, varargin)
%ISLOCALMAX True at local maxima, ignoring NaN. A flat peak is marked at its centre.
narginchk(1, Inf);
[dim, args] = take_dim(varargin, []);
options = named_options('islocalmax', struct('MinProminence', 0), args);
[lanes, restore] = as_columns(double(x), dim);
tf = false(size(lanes));
prominences = zeros(size(lanes));
for k = find(sum(~isnan(lanes), 1) > 2)
    known = find(~isnan(lanes(:, k)));
    [first, last, prominence] = local_maxima(lanes(known, k));
    tf(known(floor((first + last) / 2)), k) = prominence >= options.MinProminence;
    for j = 1:numel(first)
        prominences(known(first(j):last(j)), k) = prominence(j);
    end
end
tf = restore(tf);
prominences = restore(prominences);
end
