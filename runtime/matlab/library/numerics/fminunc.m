function [x, value, flag, output, slope, hessian] = fminunc(fun, x, varargin)
%FMINUNC A local minimum of a smooth function, by the BFGS quasi-Newton method.
narginchk(2, Inf);
[search, f] = begin_search('fminunc', fun, size(x), varargin);
x = double(x(:));
[search, value, slope] = evaluate(search, f, x);
if ~isscalar(value) || ~all(isfinite([value; slope]))
    error('optim:fminusub:UsrObjUndefAtX0', ...
          'fminunc: the function must give one finite number at the start');
end
search = note_progress(search, x, value, 'init');
flat = search.TolFun * min(1, max(norm(slope, Inf), 1e-6));
inverse = eye(numel(x)) / max(1, norm(slope, Inf));
while isempty(search.flag)
    if norm(slope, Inf) <= flat
        search.flag = 1;
        break
    end
    [search, step, value, next_slope] = line_search(search, f, x, value, slope, -inverse * slope);
    change = next_slope - slope;
    x = x + step;
    slope = next_slope;
    curvature = step' * change;
    if curvature > 0
        if search.iterations == 0
            inverse = eye(numel(x)) * curvature / (change' * change);
        end
        image = inverse * change / curvature;
        inverse = inverse + (1 + change' * image) / curvature * (step * step') - step * image' - ...
            image * step';
    end
    if value < -1e20
        search.flag = -3;
    elseif norm(slope, Inf) <= flat
        search.flag = 1;
    elseif all(abs(step) <= 1e-3 * search.TolX * (1 + abs(x)))
        search.flag = 2;
    end
    search = note_progress(search, x, value, 'iter');
end
if nargout > 5
    hessian = forward_differences(@(x) slope_at(search, f, x), x, slope, ...
                                  eps ^ (1 / 3) * max(abs(x), 1));
    hessian = (hessian + hessian') / 2;
end
[x, flag, output] = end_search(search, x, value, 'quasi-newton');
output.firstorderopt = norm(slope, Inf);
end

function [search, value, slope] = evaluate(search, f, x)
search.evaluations = search.evaluations + 1;
if search.has_derivative
    [value, slope] = f(x);
    slope = slope(:);
    return
end
value = f(x);
steps = eps ^ (1 / 3) * max(abs(x), 1e-2);
slope = (forward_differences(f, x, value, steps) + forward_differences(f, x, value, -steps)).' / 2;
search.evaluations = search.evaluations + 2 * numel(x);
end

function slope = slope_at(search, f, x)
[~, ~, slope] = evaluate(search, f, x);
end

function [search, step, best_value, best_slope] = line_search(search, f, x, value, slope, direction)
% Doubles or bisects the length until Wolfe's conditions hold. The step is zero if none descends.
descent = slope' * direction;
[low, high, length, best_value, best_slope] = deal(0, Inf, 1, value, slope);
for pass = 1:70
    [search, trial_value, trial_slope] = evaluate(search, f, x + length * direction);
    if isreal(trial_value) && trial_value < value + 1e-4 * length * descent && ...
        all(isfinite(trial_slope))
        [low, best_value, best_slope] = deal(length, trial_value, trial_slope);
        if trial_slope' * direction >= 0.9 * descent
            break
        end
    else
        high = length;
    end
    length = min(2 * length, (low + high) / 2);
    if all(x + length * direction == x + low * direction)
        break
    end
end
step = low * direction;
end
