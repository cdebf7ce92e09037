function [x, value, flag, output, lambda, slope, hessian] = fmincon(fun, x, varargin)
%FMINCON A local minimum within constraints, by sequential quadratic programming with BFGS updates.
narginchk(2, Inf);
args = [varargin, cell(1, 8 - numel(varargin))];
[search, f] = begin_search('fmincon', fun, size(x), args(8:end));
limits = linear_constraints('fmincon', numel(x), args);
curved = @(x) deal([], []);
if ~isempty(args{7})
    curved = as_function(args{7}, search.extra);
end
tolerance = option_value(args{8}, 'ConstraintTolerance', option_value(args{8}, 'TolCon', 1e-6));
measure = @(x) values_at(f, curved, limits, x, search.shape);
x = min(max(double(x(:)), limits.lb), limits.ub);
[values, is_equality] = measure(x);
if ~isreal(values) || ~all(values < Inf)
    error('optim:barrier:UsrObjUndefAtX0', 'fmincon: the functions must be finite at the start');
end
excess = @(values) max(values(2:end, 1), -values(2:end, 1) .* is_equality);
slopes = slopes_at(search, f, measure, limits, x, values);
hessian = eye(numel(x));
[forces, penalties] = deal(zeros(size(is_equality)));
search = note_progress(search, x, values(1), 'init');
while isempty(search.flag)
    [step, forces] = subproblem(hessian, slopes, values, is_equality, limits, x, forces);
    penalties = max(1.5 * abs(forces), (penalties + 1.5 * abs(forces)) / 2);
    merit = @(values) values(1) + penalties' * excess(values);
    promised = min(merit(values + slopes * step) - merit(values), 0);
    for halvings = 0:40
        moved = min(max(x + step / 2 ^ halvings, limits.lb), limits.ub);
        trial = measure(moved);
        is_better = isreal(trial) && all(trial < Inf) && ...
                    merit(trial) <= merit(values) + 1e-4 * promised / 2 ^ halvings;
        if is_better
            break
        end
    end
    search.evaluations = search.evaluations + halvings + 1 + 2 * numel(x);
    if ~is_better
        [moved, trial] = deal(x, values);
    end
    next_slopes = slopes_at(search, f, measure, limits, moved, trial);
    is_level = norm(hessian * step, Inf) <= 1e-2 * search.TolFun && ...
               norm(step, Inf) <= search.TolFun * (1 + norm(x, Inf));
    hessian = updated(hessian, moved - x, (next_slopes - slopes)' * [1; forces]);
    is_still = all(abs(moved - x) <= search.TolX * (1 + abs(x)));
    [x, values, slopes] = deal(moved, trial, next_slopes);
    is_feasible = all(excess(values) <= tolerance) && all(limits.lb <= limits.ub);
    if is_feasible && is_level
        search.flag = 1;
    elseif is_still
        search.flag = 4 * is_feasible - 2;
    elseif is_feasible && values(1) < -1e20
        search.flag = -3;
    end
    search = note_progress(search, x, values(1), 'iter');
end
[value, slope] = deal(values(1), slopes(1, :)');
[below, equal] = deal(forces(~is_equality, 1), forces(is_equality, 1));
[linear, flat] = deal(numel(limits.b), numel(limits.beq));
lambda = multipliers_of(struct('A', slopes([false; ~is_equality], :), 'Aeq', ...
    slopes([false; is_equality], :), 'lb', limits.lb, 'ub', limits.ub), slope, below, equal);
[lambda.ineqlin, lambda.ineqnonlin] = deal(below(1:linear, 1), below(linear + 1:end, 1));
[lambda.eqlin, lambda.eqnonlin] = deal(equal(1:flat, 1), equal(flat + 1:end, 1));
[x, flag, output] = end_search(search, x, value, 'sqp');
output.constrviolation = max([0; excess(values)]);
end

function [values, is_equality] = values_at(f, curved, limits, x, shape)
% The objective, then what must not be positive, then what must be zero.
[below, equal] = curved(reshape(x, shape));
below = [max(limits.A * x - limits.b, -realmax); below(:)];
equal = [limits.Aeq * x - limits.beq; equal(:)];
value = f(x);
if ~isscalar(value)
    error('optim:fmincon:NonScalarObj', 'fmincon: the function must give one number');
end
values = full(double([value; below; equal]));
is_equality = [false(size(below)); true(size(equal))];
end

function slopes = slopes_at(search, f, measure, limits, x, values)
% Central differences, which become one-sided at a bound.
slopes = zeros(numel(values), numel(x));
for k = find(limits.lb < limits.ub)'
    [low, high] = deal(x);
    reach = eps ^ (1 / 3) * max(abs(x(k)), 1e-2);
    low(k) = max(x(k) - reach, limits.lb(k));
    high(k) = min(x(k) + reach, limits.ub(k));
    slopes(:, k) = (measure(high) - measure(low)) / (high(k) - low(k));
end
if search.has_derivative
    [~, slope] = f(x);
    slopes(1, :) = slope(:);
end
if ~isreal(slopes) || ~all(isfinite(slopes(:)))
    error('optim:fmincon:DerivUndefined', 'fmincon: a function is not finite beside the point');
end
end

function [step, forces] = subproblem(hessian, slopes, values, is_equality, limits, x, forces)
% Where the linearised constraints contradict each other, asks for less and less of their repair.
[below, equal] = deal([false; ~is_equality], [false; is_equality]);
for share = [1, 0.5, 0.1, 1e-2, 1e-4, 0]
    local = struct('A', slopes(below, :), 'b', -min(values(below, 1), share * values(below, 1)), ...
                   'Aeq', slopes(equal, :), 'beq', -share * values(equal, 1), ...
                   'lb', limits.lb - x, 'ub', limits.ub - x);
    [step, flag, ~, lambda] = active_set(hessian, slopes(1, :)', local);
    if flag == 1
        forces = [lambda.ineqlin; lambda.eqlin];
        return
    end
end
step = zeros(size(x));
end

function hessian = updated(hessian, step, change)
% Powell's damping keeps it positive definite. One that has lost its precision starts afresh.
image = hessian * step;
curvature = step' * image;
if curvature > 0
    if step' * change < 0.2 * curvature
        change = image + 0.8 * curvature / (curvature - step' * change) * (change - image);
    end
    hessian = hessian + change * change' / (step' * change) - image * image' / curvature;
end
if ~(rcond(hessian) > 1e-14)
    hessian = eye(numel(step));
end
end
