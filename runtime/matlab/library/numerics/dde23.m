function solution = dde23(fun, lags, history, tspan, options, varargin)
%DDE23 Solves differential equations with constant delays, by ode23 over one shortest lag at a time.
narginchk(4, Inf);
if nargin < 5
    options = [];
end
options = ddeset(options);
if isstruct(history) || ~isempty(options.Events) || ~isempty(options.OutputFcn)
    error('Isthmus:unsupported', 'dde23: events, output functions and restarts are not supported');
elseif isempty(lags) || ~all(lags > 0) || ~(tspan(end) > tspan(1))
    error('MATLAB:dde23:NotPosLags', 'dde23: the lags must be positive, and the times must rise');
end
fun = as_function(fun, varargin);
if isnumeric(history)
    history = @(~) history;
else
    history = as_function(history, varargin);
end
y = option_value(options, 'InitialY', history(tspan(1)));
solution = struct('solver', 'dde23', 'x', tspan(1), 'y', y(:), 'yp', [], 'idata', ...
                  struct('pieces', {{}}, 'nonnegative', []));
% A jump returns after each lag, one derivative higher, until the method no longer feels it.
jumps = [tspan(1); options.Jumps(:)];
for order = 1:3
    jumps = unique(reshape(jumps + [0, lags(:).'], [], 1));
end
while solution.x(end) < tspan(end)
    t = solution.x(end);
    stop = min([jumps(jumps > t + 1e-9 * min(lags)); t + min(lags); tspan(end)]);
    if tspan(end) - stop < 1e-9 * min(lags)
        stop = tspan(end);
    end
    f = @(t, y) fun(t, y, past(solution, history, t - lags, (solution.x(end) + stop) / 2 - lags));
    part = ode23(f, [t, stop], solution.y(:, end), options);
    solution.x = [solution.x, part.x(2:end)];
    solution.y = [solution.y, part.y(:, 2:end)];
    solution.idata.pieces = [solution.idata.pieces, part.idata.pieces];
    if part.x(end) < stop
        return
    end
end
[~, solution.yp] = deval(solution, solution.x);
end

function values = past(solution, history, times, middles)
% The middle of the stretch says on which side of the start a time lies, where the two may differ.
values = zeros(size(solution.y, 1), numel(times));
for k = 1:numel(times)
    if middles(k) < solution.x(1)
        values(:, k) = history(times(k));
    else
        values(:, k) = deval(solution, min(max(times(k), solution.x(1)), solution.x(end)));
    end
end
end
