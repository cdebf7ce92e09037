% Fit a peak on a decaying background in four ways, with error bars.
t = (0:0.1:10).';
truth = [3 0.4 1.5 6 0.5];
labels = {'amplitude', 'rate', 'height', 'centre', 'width'};
model = @(p, t) p(1)*exp(-p(2)*t) + p(3)*exp(-(t - p(4)).^2/(2*p(5)^2));
u = (mod(7919*(1:numel(t)).^2, 1009).' + 0.5)/1009;          % repeatable noise
y = model(truth, t) + 0.03*sqrt(2)*erfinv(2*u - 1);

[p, info] = levmar(@(p) model(p, t) - y, [2 1 1 5.5 1], 'MaxIter', 100, 'tol', 1e-9);
dof = numel(y) - numel(p);
s2 = info.cost/dof;
[~, R] = qr(info.J, 0);
C = s2*inv(R'*R); %#ok<MINV>
se = sqrt(diag(C));
tq = sqrt(dof*(1/betaincinv(0.05, dof/2, 0.5) - 1));
fprintf('%s after fewer than 30 steps: %d; t quantile %.4f\n', info.status, info.iterations < 30, tq);
rows = [labels; num2cell([p(:) tq*se truth(:)].')];
fprintf('%-10s %8.4f +/- %6.4f  (true %g)\n', rows{:});
corr = C./(se*se');
[worst, at] = max(abs(corr(:) - reshape(eye(5), [], 1)));
[i, j] = ind2sub(size(corr), at);
fprintf('most correlated: %s (%.3f)\n', strjoin(labels(sort([i j])), ' & '), worst);
r = y - model(p, t);
fprintf('R^2 %.5f, Durbin-Watson %.3f, p(chi^2) %.3f\n', 1 - var(r)/var(y), sum(diff(r).^2)/sum(r.^2), ...
    gammainc(sum((r/0.03).^2)/2, dof/2, 'upper'));
fprintf('MAD %.4f, residual counts %s\n', median(abs(r - median(r))), mat2str(histc(r, -0.12:0.04:0.12)'));

% Variable projection: only the nonlinear parameters are searched
basis = @(q) [exp(-q(1)*t), exp(-(t - q(2)).^2/(2*q(3)^2))];
[q, fval, exitflag] = fminsearch(@(q) norm(y - basis(q)*(basis(q)\y)), [0.5 5.8 0.6], ...
    optimset('TolX', 1e-7, 'TolFun', 1e-10, 'MaxFunEvals', 2000, 'Display', 'off'));
fprintf('simplex: %s, misfit %.5f, flag %d\n', mat2str(q, 4), fval, exitflag);
fprintf('non-negative amplitudes: %s\n', mat2str(lsqnonneg([basis(q), -t], y)', 3));

% The background alone, linearised and weighted
early = t < 4;
[c, dc] = lscov([ones(nnz(early), 1), -t(early)], log(y(early)), y(early).^2);
fprintf('log fit: A = %.3f, k = %.3f(%.0f)\n', exp(c(1)), c(2), 1e3*dc(2));

% Without a model
for degree = [4 8 12]
    [coef, S, mu] = polyfit(t, y, degree);
    at6 = polyval(coef, 6, S, mu);
    fprintf('degree %2d: y(6) = %.3f +/- %.3f, AIC %.1f\n', degree, at6, S.normr/sqrt(S.df), ...
        numel(t)*log(S.normr^2/numel(t)) + 2*(degree + 1));
end
pp = spline(t(1:4:end), conv(y, ones(3, 1)/3, 'same')'*sparse(1:4:101, 1:26, 1));
[where, top] = fminbnd(@(s) -ppval(pp, s), 5, 7);
fprintf('spline peak %.3f at %.2f\n', -top, where);
fprintf('peak area %.4f = %.4f\n', integral(@(s) model([0 p(2:end)], s), 0, Inf), p(3)*p(5)*sqrt(2*pi));

% Jackknife
n = 5; jack = nan(n, numel(p));
for k = 1:n
    keep = mod(1:numel(t), n) ~= k - 1;
    jack(k, :) = levmar(@(p) model(p, t(keep)) - y(keep), p);
end
disp(num2str(sqrt(n - 1)*std(jack, 1), '%8.4f'))
try
    levmar(@sin, 1, 'MaxIter', -1);
catch problem
    disp('a negative MaxIter is refused')
end
