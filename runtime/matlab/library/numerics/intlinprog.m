function [x, value, flag, output] = intlinprog(cost, whole, varargin)
%INTLINPROG A linear program in which some variables are whole, by depth-first branch and bound.
narginchk(2, 10);
cost = cost_column('intlinprog', cost);
limits = linear_constraints('intlinprog', numel(cost), varargin);
[x, value, flag, nodes] = deal([], [], -2, 0);
to_beat = Inf;
boxes = {[limits.lb, limits.ub]};
while ~isempty(boxes)
    box = boxes{end};
    boxes(end) = [];
    nodes = nodes + 1;
    [limits.lb, limits.ub] = deal(box(:, 1), box(:, 2));
    [trial, status] = simplex(cost, limits);
    if status == -3 || status == 0 || nodes > option_value(last_options(varargin), 'MaxNodes', 1e7)
        flag = -3 * (status == -3);
        break
    elseif status ~= 1 || cost' * trial >= to_beat
        continue
    end
    [gap, worst] = max(abs(trial(whole) - round(trial(whole))));
    if gap > 1e-7
        k = whole(worst);
        halves = {box, box};
        halves{1}(k, 2) = floor(trial(k));
        halves{2}(k, 1) = ceil(trial(k));
        boxes = [boxes, circshift(halves, mod(trial(k), 1) < 0.5)]; % the nearer half is next
    else
        trial(whole) = round(trial(whole));
        [x, value, flag] = deal(trial, cost' * trial, 1);
        to_beat = value - 1e-10 * abs(value);
    end
end
output = end_program('intlinprog', 'branch and bound', flag, nodes, last_options(varargin));
output.numnodes = nodes;
end
