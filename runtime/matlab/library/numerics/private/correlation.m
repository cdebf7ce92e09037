function [r, counts] = correlation(x, rows)
%CORRELATION Pearson's correlations of columns, and how many rows made each.
%   ROWS is 'all', or for data with NaN 'complete' or 'pairwise'.
if strcmp(rows, 'complete')
    x = x(~any(isnan(x), 2), :);
end
width = size(x, 2);
counts = size(x, 1) + zeros(width);
if strcmp(rows, 'pairwise') && any(isnan(x(:)))
    r = zeros(width, class(x));
    for j = 1:width
        for i = 1:j
            [pair, count] = correlation(x(:, [i, j]), 'complete');
            [r(i, j), r(j, i), counts(i, j), counts(j, i)] = deal(pair(1, 2), pair(2, 1), ...
                                                                  count(1), count(1));
        end
    end
    return
end
gaps = x - mean(x, 1);
r = gaps' * gaps;
spreads = sqrt(real(diag(r)));
r = r ./ (spreads * spreads.');
% Rounding must leave neither a magnitude above 1 nor a diagonal below it.
r = r ./ max(abs(r), 1);
r(1:width + 1:end) = sign(real(r(1:width + 1:end)));
end
