function [x, value, flag, output] = fminsearch(fun, x, varargin)
%FMINSEARCH A local minimum without derivatives, by Nelder and Mead's simplex.
%   The rules are those of Lagarias, Reeds, Wright and Wright (SIAM J. Optim. 9, 1998).
narginchk(1, Inf);
if isstruct(fun)
    [fun, x, varargin] = deal(fun.objective, fun.x0, {option_value(fun, 'options', [])});
end
[search, f] = begin_search('fminsearch', fun, size(x), varargin);
n = numel(x);
x = double(x(:));
value = f(x);
if ~isscalar(value)
    error('MATLAB:fminsearch:NonScalarObj', 'fminsearch: the function must give one number');
end
search.evaluations = 1;
search = note_progress(search, x, value, 'init');
points = repmat(x, 1, n + 1);
points(n + 1:n + 1:end) = 1.05 * x + 0.00025 * (x == 0);
values = [double(value), values_at(f, points(:, 2:end))];
search.evaluations = n + 1;
while true
    [values, order] = sort(values);
    points = points(:, order);
    if all(abs(values - values(1)) <= max(search.TolFun, 10 * eps(values(1)))) && ...
       all(abs(points - points(:, 1)) <= max(search.TolX, 10 * eps(max(abs(points(:, 1))))), 'all')
        search.flag = 1;
    end
    search = note_progress(search, points(:, 1), values(1), 'iter');
    if ~isempty(search.flag)
        break
    end
    [points, values, count] = move_worst(f, points, values);
    search.evaluations = search.evaluations + count;
end
value = values(1);
[x, flag, output] = end_search(search, points(:, 1), value, 'Nelder-Mead simplex direct search');
end

function values = values_at(f, points)
values = zeros(1, size(points, 2));
for k = 1:numel(values)
    values(k) = f(points(:, k));
end
end

function [points, values, count] = move_worst(f, points, values)
n = size(points, 1);
centre = sum(points(:, 1:n), 2) / n;
worst = points(:, end);
point = 2 * centre - worst;
value = f(point);
count = 2;
if value < values(1)
    farther = 3 * centre - 2 * worst;
    farther_value = f(farther);
    if farther_value < value
        point = farther;
        value = farther_value;
    end
elseif value < values(n)
    count = 1;
else
    is_outside = value < values(end);
    reflected_value = value;
    point = (0.5 + is_outside) * centre + (0.5 - is_outside) * worst;
    value = f(point);
    if ~(is_outside && value <= reflected_value) && ~(~is_outside && value < values(end))
        points = points(:, 1) + (points - points(:, 1)) / 2;
        values(2:end) = values_at(f, points(:, 2:end));
        count = 2 + n;
        return
    end
end
points(:, end) = point;
values(end) = value;
end
