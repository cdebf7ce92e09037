function [x, squares, residual, flag, output, multipliers] = lsqnonneg(c, d, options)
%LSQNONNEG Least squares with no negative unknown, by Lawson and Hanson's active set method.
narginchk(2, 3);
if nargin < 3
    options = [];
end
if ~isreal(c) || ~isreal(d) || ~iscolumn(d) || size(c, 1) ~= numel(d)
    error('MATLAB:lsqnonneg:InvalidInput', ...
          'lsqnonneg: give a real matrix, and a column with as many rows');
end
n = size(c, 2);
tolerance = option_value(options, 'TolX', 10 * eps * norm(c, 1) * length(c) * norm(d, Inf));
x = zeros(n, 1);
is_free = false(n, 1);
multipliers = c' * d;
iterations = 0;
while any(multipliers(~is_free) > tolerance) && iterations < 10 * n
    iterations = iterations + 1;
    [~, chosen] = max(multipliers .* ~is_free);
    is_free(chosen) = true;
    while true
        goal = zeros(n, 1);
        goal(is_free) = c(:, is_free) \ d;
        blocked = find(is_free & goal < 0);
        if isempty(blocked)
            break
        end
        [fraction, first] = min(x(blocked) ./ (x(blocked) - goal(blocked)));
        x = x + fraction * (goal - x);
        is_free(blocked(first)) = false;
    end
    x = goal;
    multipliers = c' * (d - c * x);
end
residual = d - c * x;
squares = residual' * residual;
flag = double(~any(multipliers(~is_free) > tolerance));
if ~flag
    warning('MATLAB:lsqnonneg:IterationCountExceeded', ...
            'lsqnonneg: stopped before converging; raise TolX');
end
output = struct('iterations', iterations, 'algorithm', 'active-set');
end
