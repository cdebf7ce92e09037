function solution = bvp4c(fun, conditions, guess, options, varargin)
%BVP4C Solves a two-point boundary value problem, by collocation with cubics on an adaptive mesh.
%   Unknown parameters are carried as further components, whose slope is zero.
narginchk(3, Inf);
if nargin < 4
    options = [];
end
x = guess.x(:).';
if ~(all(diff(x) > 0) || all(diff(x) < 0)) || ~isempty(option_value(options, 'SingularTerm', []))
    error('Isthmus:unsupported', 'bvp4c: a singular term or a multipoint mesh is not supported');
end
[fun, conditions] = deal(as_function(fun, varargin), as_function(conditions, varargin));
n = size(guess.y, 1);
parameters = reshape(option_value(guess, 'parameters', []), [], 1);
y = [guess.y; repmat(parameters, 1, numel(x))];
[f, ends] = deal(fun, @(a, b) reshape(conditions(a, b), [], 1));
if ~isempty(parameters)
    f = @(x, y) [reshape(fun(x, y(1:n), y(n + 1:end)), [], 1); 0 * parameters];
    ends = @(a, b) reshape(conditions(a(1:n), b(1:n), a(n + 1:end)), [], 1);
end
if numel(ends(y(:, 1), y(:, end))) ~= size(y, 1) || numel(f(x(1), y(:, 1))) ~= size(y, 1)
    error('MATLAB:bvparguments:BCfunOutputSize', ...
          'bvp4c: expected %d slopes and %d boundary conditions', n, size(y, 1));
end
tolerance = option_value(options, 'RelTol', 1e-3);
threshold = ones(size(y, 1), 1);
threshold(1:n) = option_value(options, 'AbsTol', 1e-6) / tolerance;
while true
    [y, has_converged] = newton(f, ends, x, y);
    slopes = slopes_at(f, x, y);
    misfit = zeros(1, numel(x) - 1);
    for s = 0.5 + [-1, 1] * sqrt(3 / 28) % Lobatto's points; the misfit is zero at the other three
        [inner, rate] = cubic_at(x, y, slopes, s);
        wanted = slopes_at(f, x(1:end - 1) + s * diff(x), inner);
        misfit = max(misfit, max(abs(rate - wanted) ./ max(abs(wanted), threshold), [], 1));
    end
    coarse = ~(misfit <= tolerance) | ~has_converged;
    if ~any(coarse)
        break
    elseif numel(x) + nnz(coarse) > option_value(options, 'Nmax', floor(10000 / n))
        warning('MATLAB:bvp4c:RelTolNotMet', 'bvp4c: the tolerance needs more than Nmax points');
        break
    end
    middles = [x(1:end - 1) + diff(x) / 2; cubic_at(x, y, slopes, 0.5)];
    [~, order] = sort([1:numel(x), find(coarse) + 0.5]);
    points = [[x; y], middles(:, coarse)];
    [x, y] = deal(real(points(1, order)), points(2:end, order));
end
solution = struct('solver', 'bvp4c', 'x', x, 'y', y(1:n, :), 'yp', slopes(1:n, :));
if ~isempty(parameters)
    solution.parameters = y(n + 1:end, 1);
end
solution.stats = struct('nmeshpoints', numel(x), 'maxres', max(misfit));
pieces = num2cell(permute(cubics(x, solution.y, solution.yp), [1, 3, 2]), [1, 2]);
solution.idata = struct('pieces', {pieces(:).'}, 'nonnegative', []);
end

function slopes = slopes_at(f, x, y)
slopes = zeros(size(y));
for k = 1:numel(x)
    slopes(:, k) = f(x(k), y(:, k));
end
end

function terms = cubics(x, y, slopes)
% Page P + 1 multiplies the power P of the share of each interval.
[first, last] = deal(diff(x) .* slopes(:, 1:end - 1), diff(x) .* slopes(:, 2:end));
rise = diff(y, 1, 2);
terms = cat(3, y(:, 1:end - 1), first, 3 * rise - 2 * first - last, first + last - 2 * rise);
end

function [value, rate] = cubic_at(x, y, slopes, s)
terms = cubics(x, y, slopes);
value = sum(terms .* cat(3, 1, s, s ^ 2, s ^ 3), 3);
rate = sum(terms .* cat(3, 0, 1, 2 * s, 3 * s ^ 2), 3) ./ diff(x);
end

function gaps = defects(f, x, y)
% What Simpson's rule leaves over in each interval.
slopes = slopes_at(f, x, y);
middle = slopes_at(f, x(1:end - 1) + diff(x) / 2, cubic_at(x, y, slopes, 0.5));
gaps = diff(y, 1, 2) - diff(x) / 6 .* (slopes(:, 1:end - 1) + 4 * middle + slopes(:, 2:end));
end

function [y, has_converged] = newton(f, ends, x, y)
residual = @(y) [ends(y(:, 1), y(:, end)); reshape(defects(f, x, y), [], 1)];
for pass = 1:20
    [lower, upper, rows, columns] = lu(jacobian(f, ends, x, y));
    correction = @(y) reshape(columns * (upper \ (lower \ (rows * residual(y)))), size(y));
    if ~all(abs(diag(upper)) > 0)
        error('MATLAB:bvp4c:SingJac', 'bvp4c: the Jacobian is singular; try another guess');
    end
    step = correction(y);
    has_converged = norm(step(:), Inf) <= 1e-9 * norm(y(:), Inf) + 1e-14;
    share = 1;
    while ~has_converged && share > 1e-3 && ...
          ~(norm(correction(y - share * step), 'fro') < norm(step, 'fro'))
        share = share / 2;
    end
    y = y - share * step;
    if has_converged
        return
    end
end
end

function matrix = jacobian(f, ends, x, y)
% An interval sees one odd and one even point, so all points of a parity can move at once.
[n, count] = size(y);
steps = sqrt(eps) * max(max(abs(y), [], 2), 1e-2);
gaps = defects(f, x, y);
[equation, interval] = ndgrid(1:n, 1:count - 1);
matrix = sparse(n * count, n * count);
for component = 1:n
    for parity = 1:2
        moved = y;
        moved(component, parity:2:end) = y(component, parity:2:end) + steps(component);
        point = interval + mod(interval + parity, 2);
        matrix = matrix + sparse(equation + n * interval, component + n * (point - 1), ...
            (defects(f, x, moved) - gaps) / steps(component), n * count, n * count);
    end
end
matrix(1:n, [1:n, end - n + 1:end]) = forward_differences(@(z) ends(z(1:n), z(n + 1:end)), ...
    [y(:, 1); y(:, end)], ends(y(:, 1), y(:, end)), [steps; steps]);
end
