% Descriptive statistics, sets and moving windows, where Octave agrees with MATLAB.
x = [4 8 6 -1 -2 -3 -1 3 4 5]; A = [1 4 9; 2 0 5; 8 3 1; 7 7 2; 3 1 1]; N = reshape(mod((1:24) .^ 2, 13), 2, 3, 4);
show('quantile', quantile(x, [0 0.33 0.5 1]), quantile(A, [0.25 0.6]), quantile(A, 0.5, 2), prctile([x NaN], 90), prctile(N, [10 50], 3), prctile(single(x), 30));
for f = {@skewness, @kurtosis, @zscore, @mad}
    show(func2str(f{1}), f{1}(x), f{1}(A), f{1}(A, 1), f{1}(N, 0, 3), f{1}(single(x)));
end
[low, high] = bounds(A, 2);
show('spread', low, high, range(x), range(A, 2), sumsq([1 2i]), rescale(x), rescale(A, -1, 1), rescale(x, 'inputmin', 0), rescale([2 2]));
[r, p, low, high] = corrcoef(A);
show('correlation', r, p(2, :), low(2, 1), high(2, 1), corr(A), corr(A, A(:, 1) .^ 2));
for f = {@movsum, @movmean, @movprod, @movmin, @movmax, @movmedian, @movvar, @movstd}
    show(func2str(f{1}), f{1}(x', 3), f{1}(x', [2 1]), f{1}(A, 3), f{1}(x', 3, 'Endpoints', 1));
end
[c, ia, ib] = setxor([5 1 3 3], [4 1 2]);
show('setxor', c, ia(:), ib(:), setxor([1 2; 3 4], [3 4; 0 1], 'rows'), setxor([1 NaN], [NaN 1]), setxor([5 1 3], [4 1], 'stable'), ...
     setxor(int8([1; 2]), [2; 3]), char(setxor({'a', 'b'}, {'b', 'c'})), uniquetol([3 1 1 + 1e-14 2]), uniquetol([1 1.04 2], 0.05));
show('Octave', meansq(A), center(A), postpad(x, 2), postpad(A, 4, 7, 2), prepad(x(1:2), 3), prepad(A, 1), lookup([1 3 5], [0 1 4; 5 9 3]));
refused(@() rescale(x, 2, 1), @() movmean(x, -1), @() corr(A, x'));
