function [b, interval, residuals, residual_interval, stats] = regress(y, x, alpha)
%REGRESS Linear least squares with confidence intervals. Rows with NaN are left out.
narginchk(2, 3);
if nargin < 3
    alpha = 0.05;
end
if ~iscolumn(y) || size(x, 1) ~= numel(y)
    error('stats:regress:InvalidData', ...
          'regress: y must be a column, with a row of X for each element');
end
is_known = ~any(isnan([y, x]), 2);
[residuals, residual_interval] = deal(NaN(size(y)), NaN(numel(y), 2));
[y, x] = deal(y(is_known), x(is_known, :));
[q, r, order] = qr(x, 0);
used = 1:nnz(abs(r(1:size(r, 1) + 1:size(r, 1) ^ 2)) > max(size(x)) * eps(r(1)));
if numel(used) < size(x, 2)
    warning('stats:regress:RankDefDesignMat', 'X is rank deficient to within machine precision.');
end
[q, r, order] = deal(q(:, used), r(used, used), order(used));
[b, spread] = deal(zeros(size(x, 2), 1));
b(order) = r \ (q' * y);
left = y - x * b;
freedom = numel(y) - numel(used);
variance = sumsq(left) / freedom;
critical = tinv(1 - alpha / 2, freedom);
spread(order) = sqrt(variance * sumsq(inv(r), 2));
interval = b + critical * spread * [-1, 1];
freeness = 1 - sumsq(q, 2);
without_each = max(0, freedom * variance - left .^ 2 ./ freeness) / (freedom - 1);
residuals(is_known) = left;
residual_interval(is_known, :) = left + critical * sqrt(freeness .* without_each) * [-1, 1];
f = sumsq(x * b - mean(y)) / (numel(used) - 1) / variance;
stats = [1 - sumsq(left) / sumsq(y - mean(y)), f, fcdf(f, numel(used) - 1, freedom, 'upper'), ...
         variance];
end
