function [x, flag, relres, iter, resvec] = gmres(A, b, restart, varargin)
%GMRES Generalised minimal residuals, with restarts.
% Residuals are those of the preconditioned system.
narginchk(2, Inf);
[run, x, r] = krylov_begin('gmres', A, b, varargin, false);
n = numel(b);
has_limit = numel(varargin) > 1 && ~isempty(varargin{2});
if nargin < 3 || isempty(restart) || restart >= n
    [cycles, restart] = deal(1, min(n, 10));
    restart(has_limit) = min(n, run.limit);
else
    cycles = min(ceil(n / restart), 10);
    cycles(has_limit) = run.limit;
end
[run, r] = krylov_precondition(run, r);
run.iteration = [0 0];
run.best.iteration = [0 0];
if run.flag == 1
    run.scale = norm(run.precondition(run.b));
    run.history = norm(r);
    run.best.residual = norm(r);
    run.flag = double(~(norm(r) <= run.tol * run.scale));
end
while run.flag == 1 && run.iteration(1) < cycles && restart > 0
    [step, estimates] = arnoldi_cycle(run, r, restart);
    x = x + step;
    r = run.precondition(run.b - run.apply(x));
    run.iteration = [run.iteration(1) + 1, numel(estimates)];
    run.history = [run.history; estimates(1:end - 1); norm(r)];
    if norm(r) <= run.best.residual
        run.best = struct('x', x, 'residual', norm(r), 'iteration', run.iteration);
    end
    if norm(r) <= run.tol * run.scale
        run.flag = 0;
    elseif ~(norm(step) > eps * norm(x)) || cycles == 1 && numel(estimates) < restart
        run.flag = 3;
    end
end
[x, flag, relres, iter, resvec] = krylov_end(run, nargout);
end

% The best step in a Krylov space of at most `limit` dimensions, and the residual at each.
function [step, estimates] = arnoldi_cycle(run, r, limit)
V = r / norm(r);
target = norm(r);
[c, s, estimates] = deal(zeros(0, 1));
columns = {};
for k = 1:limit
    w = run.precondition(run.apply(V(:, k)));
    h = V' * w;
    w = w - V * h;
    correction = V' * w;  % a second pass keeps the basis orthogonal
    w = w - V * correction;
    h = h + correction;
    for j = 1:k - 1
        upper = c(j)' * h(j) + s(j) * h(j + 1);
        h(j + 1) = c(j) * h(j + 1) - s(j) * h(j);
        h(j) = upper;
    end
    below = norm(w);
    pivot = hypot(abs(h(k)), below);
    if ~(pivot > 0)
        estimates(k, 1) = abs(target(k));
        break
    end
    [c(k), s(k)] = deal(h(k) / pivot, below / pivot);
    h(k) = pivot;
    columns{k} = h;
    target(k:k + 1, 1) = [c(k)'; -s(k)] * target(k);
    estimates(k, 1) = abs(target(k + 1));
    if estimates(k) <= run.tol * run.scale || k == limit
        break
    end
    V(:, k + 1) = w / below;
end
y = zeros(size(V, 2), 1);
for k = numel(columns):-1:1
    y(k) = target(k) / columns{k}(k);
    target(1:k) = target(1:k) - y(k) * columns{k};
end
step = V * y;
end
