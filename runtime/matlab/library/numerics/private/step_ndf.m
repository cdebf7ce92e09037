function [state, y_next, piece, factor] = step_ndf(problem, state, t, y, h)
%STEP_NDF One try of the numerical differentiation formulas (Shampine and Reichelt, SIAM J. Sci.
%   Comput. 18). The state holds backward differences of the solution at the spacing STATE.h.
%   The Jacobian is renewed only when Newton's method fails with an old one.
if h == 0
    [state, y_next] = begin(problem, state, t, y);
    return
end
k = state.order;
if h ~= state.h
    state.differences(:, 1:k) = ...
        state.differences(:, 1:k) * (spacing(k, h / state.h) * spacing(k, 1));
    [state.h, state.even_steps, state.solve] = deal(h, 0, []);
end
[state, y_next, correction] = correct(problem, state, t, y, h);
piece = [];
if isempty(correction)
    factor = 0.3;
    if ~state.is_jacobian_fresh
        state = ode_jacobian(problem, state, t, y);
        [state.solve, factor] = deal([], 1);
    end
    return
end
ratio = state.error_constants(k) * ode_error(problem, correction, y, y_next);
if ratio > 1
    factor = max(0.1, 0.8 * ratio ^ (-1 / (k + 1)));
    if state.failures > 0
        [state.order, factor] = deal(max(1, k - 1), min(factor, 0.5));
    end
    return
end
state.differences(:, k + 2) = correction - state.differences(:, k + 1);
state.differences(:, k + 1:-1:1) = cumsum([correction, state.differences(:, k:-1:1)], 2);
piece = [y_next, state.differences(:, 1:k)] * state.basis(1:k + 1, 1:k + 1);
state.is_jacobian_fresh = false;
state.even_steps = state.even_steps + 1;
[state, factor] = choose_order(problem, state, y, y_next);
end

function change = spacing(order, ratio)
rows = (1:order).';
change = cumprod((rows - 1 - ratio * (1:order)) ./ rows, 1);
end

function [state, y] = begin(problem, state, t, y)
state = ode_jacobian(problem, state, t, y);
if ~isempty(problem.mass)
    [state, y] = consistent_start(problem, state, t, y);
end
kappa = [-0.185, -1 / 9, -0.0823, -0.0415, ...
         0] * ~strcmpi(option_value(problem.options, 'BDF', 'off'), 'on');
state.gamma = cumsum(1 ./ (1:5));
state.alpha = (1 - kappa) .* state.gamma;
state.error_constants = kappa .* state.gamma + 1 ./ (2:6);
state.max_order = min(5, option_value(problem.options, 'MaxOrder', 5));
state.differences = [state.slope, zeros(numel(y), 6)];
[state.h, state.order, state.even_steps, state.solve] = deal(1, 1, 0, []);
% Row j + 1 holds the rising coefficients of the polynomial that multiplies difference j.
state.basis = eye(6);
for j = 1:5
    state.basis(j + 1, :) = ([0, state.basis(j, 1:5)] + (j - 2) * state.basis(j, :)) / j;
end
end

function [state, y] = consistent_start(problem, state, t, y)
% A singular mass matrix leaves algebraic equations. Newton's method moves Y onto them, along
% directions that the matrix does not see, and the slope then keeps it there.
mass = ode_mass(problem.mass, t, y);
is_algebraic = false;
is_dominant = all(2 * abs(diag(mass)) > sum(abs(mass), 2));
if ~is_dominant && ~strcmpi(option_value(problem.options, 'MassSingular', ''), 'no')
    mass = full(mass);
    scale = max(abs(mass), [], 2);
    scale(scale == 0) = 1;
    [left, sizes, right] = svd(mass ./ scale);
    is_algebraic = diag(sizes) <= numel(y) * eps * sizes(1);
end
if ~any(is_algebraic)
    state.slope = mass \ state.slope;
    return
end
equations = (left(:, is_algebraic) ./ scale)';
free = right(:, is_algebraic);
for pass = 1:30
    coupling = equations * state.jacobian * free;
    if ~(rcond(coupling) > eps)
        error('MATLAB:daeic12:IndexGTOne', ...
              'ode15s: the index of the algebraic equations is above 1');
    end
    change = free * (coupling \ (equations * state.slope));
    y = y - change;
    state.slope = problem.f(t, y);
    state = ode_jacobian(problem, state, t, y);
    if ode_error(problem, change, y, y) < 1e-3
        slope = pinv(mass) * state.slope;
        state.slope = slope - free * (coupling \ (equations * state.jacobian * slope));
        return
    end
end
error('MATLAB:daeic12:NeedBetterY0', ...
      'ode15s: no consistent initial conditions lie near those given');
end

function [state, y_next, correction] = correct(problem, state, t, y, h)
% The correction is [] if Newton's method does not converge in four passes.
k = state.order;
weight = h / state.alpha(k);
history = state.differences(:, 1:k) * (state.gamma(1:k).' / state.alpha(k));
y_next = y + sum(state.differences(:, 1:k), 2);
if isempty(state.solve) || ~isnumeric(problem.mass)
    state.solve = ode_linear_solver(ode_mass(problem.mass, t + h, y_next), weight, state.jacobian);
end
correction = 0;
previous = NaN;
for pass = 1:4
    change = state.solve(weight * problem.f(t + h, y_next) - ...
                         ode_mass(problem.mass, t + h, y_next) * (history + correction));
    state.nfevals = state.nfevals + 1;
    correction = correction + change;
    y_next = y_next + change;
    distance = ode_error(problem, change, y, y_next);
    rate = distance / previous;
    if distance <= max(1e-6, 100 * eps / problem.rel_tol) || ...
        (rate < 0.9 && distance * rate / (1 - rate) < 0.05)
        return
    elseif rate >= 0.9 || isinf(distance)
        break
    end
    previous = distance;
end
correction = [];
end

function [state, factor] = choose_order(problem, state, y, y_next)
% Changes wait for order + 2 even steps, which keeps the formulas stable and the factors in use.
k = state.order;
factor = 1;
if state.even_steps < k + 2
    return
end
caution = [1.3, 1.2, 1.4];
for order = max(1, k - 1):min(k + 1, state.max_order)
    ratio = state.error_constants(order) * ode_error(problem, state.differences(:, order + 1), ...
                                                     y, y_next);
    candidate = min(10, ratio ^ (-1 / (order + 1)) / caution(order - k + 2));
    if candidate > factor
        [factor, state.order] = deal(candidate, order);
    end
end
if state.order ~= k
    [state.even_steps, state.solve] = deal(0, []);
end
end
