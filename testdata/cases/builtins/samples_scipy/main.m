% Octave's core lacks these. The expected values are from scipy.stats, scipy.spatial and NumPy.
x = reshape(sin((1:24) .^ 2), 8, 3) + [0 0.5 1];
show('F', fcdf([0 2 Inf], 3, 7), fcdf(2, 3, 7, 'upper'), finv([0.1 0.95], 3, 7));
[~, p, interval, stats] = ttest(x(:, 2), 0.1); show('ttest', p, interval, stats.tstat);
[~, p] = ttest(x(:, 1), x(:, 3), 'Tail', 'left'); show('paired', p);
[~, p, interval] = ttest2(x(:, 1), x(1:5, 3)); show('ttest2', p, interval);
[~, p, ~, stats] = ttest2(x(:, 1)', x(1:5, 3)', 'Vartype', 'unequal'); show('Welch', p, stats.df);
show('anova1', anova1(x, [], 'off'), anova1(x(1:5), {'b', 'a', 'b', 'a', 'a'}, 'off'));
[b, interval, ~, ~, stats] = regress(x(:, 1), [ones(8, 1), x(:, 2)]); show('regress', b, interval(2, :), stats([1 3]));
[directions, scores, variances] = pca(x); show('pca', directions, scores(1, :), variances);
for metric = {'euclidean', 'cityblock', 'chebychev', 'cosine', 'correlation'}
    show(metric{1}, pdist(x(1:3, :), metric{1}));
end
show('distances', squareform(1:3), squareform(squareform(1:6)), pdist2(x(1:2, :), x(3:5, :), 'minkowski', 3));
[labels, centres] = kmeans(x, 2, 'Start', x(1:2, :)); show('kmeans', labels, centres);
