function [events, t_end, y_end, piece] = ode_events(problem, events, t_end, y_end, t, piece)
%ODE_EVENTS Records the zeros of the event functions in the step from T to T_END.
%   A terminal event cuts the step short. With EVENTS = [], starts a record at T_END.
if isempty(problem.events)
    return
end
[after, is_terminal, direction] = problem.events(t_end, y_end);
after = double(after(:));
if isempty(events)
    events = struct('values', after, 'times', [], 'states', [], 'indices', [], 'is_terminal', ...
                    false);
    return
end
before = events.values;
events.values = after;
if isempty(direction)
    direction = 0;
end
% A zero at the start of a step belongs to the step before, if there is one.
crossing = find(sign(before) ~= sign(after) & direction(:) .* (after - before) >= 0 & ...
                (before ~= 0 | t == problem.times(1)));
if isempty(crossing)
    return
end
h = t_end - t;
exponents = (0:size(piece, 2) - 1).';
fractions = zeros(size(crossing));
for k = 1:numel(crossing)
    value_at = @(s) one_value(problem.events, t + s * h, piece * s .^ exponents, crossing(k));
    fractions(k) = first_past_zero(value_at, before(crossing(k)), after(crossing(k)), ...
                                   4 * eps(max(abs(t), abs(t_end))) / abs(h));
end
[fractions, order] = sort(fractions);
crossing = crossing(order);
is_terminal = is_terminal(:) | false(size(after));
stop = min(fractions(is_terminal(crossing) & fractions > 0));
if ~isempty(stop)
    crossing = crossing(fractions <= stop);
    fractions = fractions(fractions <= stop);
end
events.times = [events.times, t + fractions.' * h];
events.states = [events.states, piece * (fractions.') .^ exponents];
events.indices = [events.indices, crossing.'];
if ~isempty(stop)
    events.is_terminal = true;
    t_end = events.times(end);
    y_end = events.states(:, end);
    piece = piece .* (stop .^ exponents).';
end
end

function value = one_value(event_function, t, y, index)
[values, ~, ~] = event_function(t, y);
value = double(values(index));
end

function high = first_past_zero(value_at, low_value, high_value, tolerance)
% False position, with a bisection on every third pass. The result is never short of the zero, so
% that a solver restarted there does not meet it again.
low = 0;
high = double(low_value ~= 0);
pass = 0;
while high - low > tolerance && high_value ~= 0
    pass = pass + 1;
    share = low_value / (low_value - high_value);
    if mod(pass, 3) == 0 || isnan(share)
        share = 0.5;
    end
    middle = min(max(low + share * (high - low), low + tolerance / 2), high - tolerance / 2);
    value = value_at(middle);
    if sign(value) == sign(low_value)
        [low, low_value, high_value] = deal(middle, value, high_value / 2);
    else
        [high, high_value, low_value] = deal(middle, value, low_value / 2);
    end
end
end
