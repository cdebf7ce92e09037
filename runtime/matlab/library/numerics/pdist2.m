function d = pdist2(x, y, metric, power)
%PDIST2 Distances from each row of one matrix to each row of another.
narginchk(2, 4);
if size(x, 2) ~= size(y, 2)
    error('stats:pdist2:SizeMismatch', 'pdist2: the matrices must have the same number of columns');
end
if nargin < 3
    metric = 'euclidean';
end
if nargin < 4
    power = 2;
end
[x, y] = deal(as_float(x), as_float(y));
if is_text(metric)
    cosine = @(a, b) max(0, 1 - (b * a.') ./ (vecnorm(b, 2, 2) * norm(a)));
    known = struct('euclidean', @(a, b) sqrt(sumsq(b - a, 2)), ...
                   'squaredeuclidean', @(a, b) sumsq(b - a, 2), ...
                   'cityblock', @(a, b) sum(abs(b - a), 2), ...
                   'chebychev', @(a, b) max(abs(b - a), [], 2, 'includenan'), ...
                   'minkowski', @(a, b) vecnorm(b - a, power, 2), 'cosine', cosine, ...
                   'correlation', @(a, b) cosine(a - mean(a), b - mean(b, 2)), ...
                   'hamming', @(a, b) mean(b ~= a, 2));
    metric = known.(match_word('pdist2', metric, fieldnames(known)));
end
d = zeros(size(x, 1), size(y, 1), 'like', x);
for k = 1:size(y, 1)
    d(:, k) = metric(y(k, :), x);
end
end
