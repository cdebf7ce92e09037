function main()
% Bootstrap, analysis of variance and principal components of three species' measurements.
seed = 20240;
    function u = uniform(varargin)
        u = zeros(varargin{:});
        for ii = 1:numel(u)
            seed = mod(48271*seed, 2147483647);
            u(ii) = seed/2147483647;
        end
    end
    function z = normal(varargin)
        z = sqrt(2)*erfinv(2*uniform(varargin{:}) - 1);
    end

n = 20; species = kron((1:3)', ones(n, 1));
Sigma = 0.2*toeplitz(0.6.^(0:3));
centres = [5 3.4 1.5 0.3; 5.4 2.8 2.3 1.3; 5.7 3 3.5 2];
X = centres(species, :) + normal(3*n, 4)*chol(Sigma);
y = X(:, 1);

% Bootstrap, with the bias-corrected and accelerated interval
B = 400; Phi = @(z) erfc(-z/sqrt(2))/2; probit = @(p) -sqrt(2)*erfcinv(2*p);
statistic = @(v) std(v)./mean(v);
boot = statistic(y(ceil(3*n*uniform(3*n, B))));
jack = arrayfun(@(k) statistic(y([1:k-1, k+1:end])), 1:3*n);
d = mean(jack) - jack; acc = sum(d.^3)/(6*sum(d.^2)^1.5);
z0 = probit(mean(boot < statistic(y))); z = z0 + probit([.025 .975]);
fprintf('CV %.4f, percentile [%.4f %.4f], BCa [%.4f %.4f]\n', statistic(y), prctile(boot, [2.5 97.5]), quantile(boot, Phi(z0 + z./(1 - acc*z))));
[~, shuffles] = sort(uniform(2*n, 200));
contrast = [ones(1, n), -ones(1, n)]/n;
fprintf('permutation p = %.3f\n', mean(abs(contrast*y(shuffles)) >= abs(contrast*y(1:2*n))));

% One-way and two-way analysis of variance
Y = reshape(y, n, 3);
ss = [n*sum((mean(Y) - mean(y)).^2), sum(sum(bsxfun(@minus, Y, mean(Y)).^2))]; df = [2, 3*n - 3];
F = (ss(1)/df(1))/(ss(2)/df(2));
fprintf('F(%d,%d) = %.3f, p = %.3g\n', df, F, betainc(df(1)*F/(df(1)*F + df(2)), df(1)/2, df(2)/2, 'upper'));
cube = reshape(y, n/2, 2, 3); means = mean(cube, 1);
interaction = means - mean(means, 2) - mean(means, 3) + mean(y);
fprintf('interaction SS %.4f, cell variances %s\n', n/2*sum(interaction(:).^2), mat2str(squeeze(var(cube, 0, 1)), 3));
density = @(t, v) exp(gammaln((v+1)/2) - gammaln(v/2))/sqrt(v*pi)*(1 + t.^2/v).^(-(v+1)/2);
for pair = nchoosek(1:3, 2)'
    t = diff(mean(Y(:, pair)))/sqrt(2*ss(2)/df(2)/n);
    fprintf('  %d vs %d: t = %6.3f, p = %.4f\n', pair, t, min(1, 6*integral(@(s) density(s, df(2)), abs(t), Inf)));
end
[~, order] = sort(y); rnk(order) = 1:3*n;
H = 12/(3*n*(3*n + 1))*sum(accumarray(species, rnk').^2/n) - 3*(3*n + 1);
fprintf('Kruskal-Wallis H = %.3f, p = %.3g, critical %.3f\n', H, gammainc(H/2, 1, 'upper'), 2*gammaincinv(0.95, 1));
counts = accumarray([species, 1 + (X(:,2) > median(X(:,2)))], 1)
expected = sum(counts, 2)*sum(counts)/sum(counts(:));
fprintf('chi2 = %.3f, Spearman %.4f, Kendall %.4f\n', sum((counts(:) - expected(:)).^2./expected(:)), spearman(y, X(:,3)), kendall(y, X(:,3)));

% Principal components, two ways
[Z, mu, sigma] = zscore(X);
[V, D] = eig(cov(Z)); [latent, order] = sort(diag(D), 'descend'); V = V(:, order);
[~, S, W] = svd(Z, 'econ');
V = V*diag(sign(V(1, :)));
fprintf('means %s, deviations %s\n', num2str(mu, '%.2f '), num2str(sigma, 3));
fprintf('agree: %d %d\n', norm(diag(S).^2/(3*n - 1) - latent) < 1e-10, subspace(V(:,1:2), W(:,1:2)) < 1e-7);
fprintf('PC%d %5.1f%% [%6.3f %6.3f %6.3f %6.3f]\n', [1:4; 100*cumsum(latent')/trace(D); V]);
fprintf('correlation of the first score with each: %s\n', sprintf('%.3f ', corr(Z*V(:,1), X)));
within = zeros(4);
for g = 1:3, within = within + (n - 1)*cov(X(species == g, :)); end
total = (3*n - 1)*cov(X);
fprintf('Wilks %.4f, largest root %.3f\n', det(within)/det(total), max(real(eig(total - within, within))));

% A gamma distribution by maximum likelihood
s = log(mean(y)) - mean(log(y));
shape = fzero(@(k) log(k) - psi(k) - s, [1 1000]);
best = fminsearch(@(p) -sum((exp(p(1)) - 1)*log(y) - y/exp(p(2)) - exp(p(1))*p(2) - gammaln(exp(p(1)))), [4 -3], ...
    optimset('TolX', 1e-8, 'TolFun', 1e-10, 'MaxFunEvals', 2000, 'MaxIter', 2000));
fprintf('shape %.1f and %.1f\n', shape, exp(best(1)));
end
