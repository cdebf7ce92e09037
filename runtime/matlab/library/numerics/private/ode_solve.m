function outputs = ode_solve(method, count, fun, tspan, y0, options, varargin)
%ODE_SOLVE The loop that every ODE solver shares. Gives a cell of the solver's COUNT outputs.
%   [STATE, Y_NEXT, PIECE, FACTOR] = METHOD.step(PROBLEM, STATE, T, Y, H) tries one step, and
%   proposes FACTOR * H for the next try. PIECE is [] if the step fails. Otherwise the solution at
%   T + S * H is PIECE * [1; S; S^2; ...], from which come all outputs, events and deval.
%   An implicit method is first called with H = 0, to set up STATE and give a consistent Y.
if nargin < 6
    options = [];
end
problem = ode_problem(method, fun, tspan, y0, options, varargin);
state = struct('slope', problem.f0, 'failures', 0, 'nsteps', 0, 'nfailed', 0, 'nfevals', 1);
[t, y] = deal(problem.times(1), problem.y0);
if problem.is_implicit
    [state, y] = method.step(problem, state, t, y, 0);
end
h = first_step(problem, state.slope, y);
events = ode_events(problem, [], t, y);
selected = option_value(options, 'OutputSel', 1:numel(y));
report(problem, problem.times([1, end]), y(selected), 'init');
[times, values, pieces] = deal(t, y, {});
is_done = false;
while ~is_done
    [state, t_next, y_next, piece, h] = advance(problem, state, t, y, h);
    if isempty(piece)
        break
    end
    if ~isempty(events)
        [events, t_next, y_next, piece] = ode_events(problem, events, t_next, y_next, t, piece);
        is_done = events.is_terminal;
    end
    if count == 1
        pieces{end + 1} = piece;
        [new_times, new_values] = deal(t_next, y_next);
    else
        new_times = output_times(problem, numel(times), t, t_next, is_done);
        new_values = piece * ((new_times - t) / (t_next - t)) .^ ((0:size(piece, 2) - 1).');
        new_values(problem.nonnegative, :) = max(new_values(problem.nonnegative, :), 0);
    end
    if ~isempty(new_times)
        if new_times(end) == t_next
            new_values(:, end) = y_next;
        end
        values(:, end + 1:end + numel(new_times)) = new_values;
        times(end + 1:end + numel(new_times)) = new_times;
        is_done = report(problem, new_times, new_values(selected, :), '') || is_done;
    end
    t = t_next;
    y = y_next;
    is_done = is_done || t == problem.times(end);
end
report(problem, [], [], 'done');
outputs = gather_outputs(problem, state, count, times, values, pieces, events);
end

function h = first_step(problem, slope, y)
rate = ode_error(problem, slope, y, ...
                 y) * problem.rel_tol / (0.8 * problem.rel_tol ^ (1 / problem.order));
h = option_value(problem.options, 'InitialStep', min(abs(diff(problem.times(1:2))), 1 / rate));
end

function [state, t_next, y_next, piece, h] = advance(problem, state, t, y, h)
% Tries until a step succeeds, or can shrink no further.
least = 16 * eps(t);
state.failures = 0;
while true
    h = max(least, min(h, problem.max_step));
    t_next = t + problem.direction * h;
    if 1.1 * h >= abs(problem.times(end) - t) && state.failures == 0
        t_next = problem.times(end);
        h = abs(t_next - t);
    end
    [tried, y_next, piece, factor] = problem.step(problem, state, t, y, problem.direction * h);
    if ~isempty(piece) && ~isempty(problem.nonnegative)
        allowed = y_next;
        allowed(problem.nonnegative) = max(allowed(problem.nonnegative), 0);
        if ode_error(problem, allowed - y_next, 0, 0) > 1
            [tried, piece, factor] = deal(state, [], 0.5);
        end
        y_next = allowed;
    end
    state = tried;
    if ~isempty(piece)
        state.nsteps = state.nsteps + 1;
        h = h * factor;
        return
    elseif h <= least
        warning(['MATLAB:' problem.name ':IntegrationTolNotMet'], ...
                '%s: stopped at t = %e, where no step is small enough to meet the tolerances', ...
                problem.name, t);
        return
    end
    state.failures = state.failures + 1;
    state.nfailed = state.nfailed + 1;
    h = h * factor;
end
end

function times = output_times(problem, given, t, t_next, is_terminal)
if numel(problem.times) == 2
    times = [t + (t_next - t) * (1:problem.refine - 1) / problem.refine, t_next];
    return
end
last = given;
while last < numel(problem.times) && problem.direction * (t_next - problem.times(last + 1)) >= 0
    last = last + 1;
end
times = problem.times(given + 1:last);
if is_terminal && problem.times(last) ~= t_next
    times = [times, t_next];
end
end

function should_stop = report(problem, t, y, flag)
should_stop = false;
if ~isempty(problem.output) && isempty(flag)
    should_stop = isequal(problem.output(t, y, flag), true);
elseif ~isempty(problem.output)
    problem.output(t, y, flag);
end
end

function outputs = gather_outputs(problem, state, count, times, values, pieces, events)
if strcmpi(option_value(problem.options, 'Stats', 'off'), 'on')
    fprintf('%d successful steps\n%d failed attempts\n%d function evaluations\n', state.nsteps, ...
            state.nfailed, state.nfevals);
end
if count == 0
    outputs = {};
    if isempty(problem.output)
        warning('Isthmus:ode:noPlot', '%s: a call without outputs draws nothing', problem.name);
    end
elseif count == 1
    solution = struct('solver', problem.name, 'x', times, 'y', values);
    if ~isempty(events)
        [solution.xe, solution.ye, solution.ie] = deal(events.times, events.states, events.indices);
    end
    solution.stats = struct('nsteps', state.nsteps, 'nfailed', state.nfailed, 'nfevals', ...
                            state.nfevals);
    solution.idata = struct('pieces', {pieces}, 'nonnegative', problem.nonnegative);
    outputs = {solution};
elseif isempty(events)
    outputs = {times.', values.', [], [], []};
else
    outputs = {times.', values.', events.times.', events.states.', events.indices.'};
end
end
