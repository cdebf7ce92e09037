function [x, value, flag, output] = fzero(fun, start, varargin)
%FZERO A zero of a function of one variable, near a point or between two, by Brent's method.
narginchk(1, Inf);
if isstruct(fun)
    [fun, start, varargin] = deal(fun.objective, fun.x0, {option_value(fun, 'options', [])});
end
if ~any(numel(start) == [1, 2]) || ~all(isfinite(start)) || ~isreal(start)
    error('MATLAB:fzero:Arg2NotFinite', 'fzero: start from one finite number, or two');
end
[search, f] = begin_search('fzero', fun, [1, 1], varargin);
ends = double(start([1, end]));
values = f(ends(1));
if ~isscalar(values)
    error('MATLAB:fzero:NonScalarFunction', 'fzero: the function must give one number');
end
values = double([values, values]);
if ~isscalar(start)
    values(2) = f(ends(2));
end
search.evaluations = numel(start);
if ~all(isfinite(values)) || ~isreal(values)
    error('MATLAB:fzero:ValuesAtEndPtsComplexOrNotFinite', ...
          'fzero: the function must be finite and real at the start');
elseif ~isscalar(start) && prod(sign(values)) > 0
    error('MATLAB:fzero:ValuesAtEndPtsSameSign', ...
          'fzero: the function has the same sign at both ends');
end
search = note_progress(search, ends(2), values(2), 'init');
[search, ends, values, widenings] = bracket(search, f, ends, values);
[x, value] = deal(NaN);
if isempty(search.flag)
    [search, x, value] = narrow(search, f, ends(1), ends(2), values(1), values(2));
end
[x, flag, output] = end_search(search, x, value, 'bisection, interpolation');
output.intervaliterations = widenings;
output.bracketx = ends(:).';
end

function [search, ends, values, widenings] = bracket(search, f, ends, values)
% Steps out to each side in turn, sqrt(2) times as far each round.
centre = ends(1);
reach = (centre + (centre == 0)) / 50;
widenings = 0;
side = 2;
while prod(sign(values)) > 0 && isempty(search.flag)
    side = 3 - side;
    if side == 1
        reach = reach * sqrt(2);
        widenings = widenings + 1;
    end
    ends(side) = centre + (2 * side - 3) * reach;
    values(side) = f(ends(side));
    search.evaluations = search.evaluations + 1;
    search.flag = failure(values(side), isfinite(values(side)));
    if isinf(ends(side))
        search.flag = -6;
    end
end
end

function flag = failure(value, is_usable)
flag = [];
if ~isreal(value)
    flag = -4;
elseif ~is_usable
    flag = -3;
end
end

function [search, b, fb] = narrow(search, f, a, b, fa, fb)
% b is the best point, a the one before it, and the zero lies between b and c.
largest = max(abs(fa), abs(fb));
[c, fc, step, earlier_step] = deal(a, fa, b - a, b - a);
while isempty(search.flag)
    if (fb > 0) == (fc > 0)
        [c, fc, step, earlier_step] = deal(a, fa, b - a, b - a);
    end
    if abs(fc) < abs(fb)
        [a, b, c, fa, fb, fc] = deal(b, c, b, fb, fc, fb);
    end
    half = (c - b) / 2;
    tolerance = 2 * max(search.TolX, eps) * max(abs(b), 1);
    if abs(half) <= tolerance || fb == 0
        search.flag = 1 - 6 * (abs(fb) > largest);
        return
    end
    if a == c
        trial = (a - b) * fb / (fb - fa);
    else
        trial = (a - b) * fb / (fa - fb) * fc / (fa - fc) + ...
            (c - b) * fa / (fc - fa) * fb / (fc - fb);
    end
    if abs(fa) > abs(fb) && abs(earlier_step) >= tolerance && trial / half >= 0 && ...
       abs(trial) < min(1.5 * abs(half) - tolerance / 2, abs(earlier_step) / 2)
        [earlier_step, step] = deal(step, trial);
    else
        [earlier_step, step] = deal(half);
    end
    [a, fa] = deal(b, fb);
    b = b + sign(half) * max(abs(step), tolerance);
    fb = double(f(b));
    search.evaluations = search.evaluations + 1;
    search.flag = failure(fb, ~isnan(fb));
    search = note_progress(search, b, fb, 'iter');
end
end
