function [y, slope] = deval(solution, t, components)
%DEVAL Values and slopes of the solution of a differential equation, at any times in its span.
narginchk(2, 3);
if isstruct(t)
    [solution, t] = deal(t, solution);
end
if ~isfield(solution, 'idata') || ~isfield(solution.idata, 'pieces')
    error('MATLAB:deval:InvalidSolver', 'deval: give the one output of an ODE solver');
end
direction = sign(solution.x(end) - solution.x(1));
[~, steps] = histc(direction * t(:).', direction * solution.x);
if any(steps == 0)
    error('MATLAB:deval:SolOutsideInterval', 'deval: the solution exists only from %g to %g', ...
          solution.x(1), solution.x(end));
end
y = zeros(size(solution.y, 1), numel(t));
slope = y;
for k = 1:numel(t)
    step = min(steps(k), numel(solution.x) - 1);
    piece = solution.idata.pieces{step};
    h = solution.x(step + 1) - solution.x(step);
    degree = size(piece, 2) - 1;
    powers = ((t(k) - solution.x(step)) / h) .^ (0:degree).';
    y(:, k) = piece * powers;
    slope(:, k) = piece(:, 2:end) * ((1:degree).' .* powers(1:degree)) / h;
end
y(solution.idata.nonnegative, :) = max(y(solution.idata.nonnegative, :), 0);
if nargin > 2
    y = y(components, :);
    slope = slope(components, :);
end
end
