% Queues, stacks and tables that loops change at their ends.
queue = 1;
cells = {0};
total = 0;
for k = 1:400
    queue(end + 1) = k;
    queue = [queue, 2 * k];
    cells{end + 1} = k;
    if mod(k, 50) == 0, kept = queue; end
    total = total + queue(1) * k + cells{1};
    queue(1) = [];
    cells(1) = [];
    if mod(k, 3) == 0, queue = queue(2:end); end
end
fprintf('%d %d %d %d\n', total, numel(queue), sum(queue), sum(kept));

history = [];
for k = 1:50
    history = [history; k, k ^ 2];
    table(k, 1) = history(end, 2);
    table(k, 3) = size(history, 1) + numel(table);
    if k == 40, break; end
end
fprintf('%d ', size(history), size(table), sum(history), sum(table), table(17, :));
fprintf('\n');

stack = [1, 1];
visits = 0;
while ~isempty(stack)
    top = stack(end, :);
    stack(end, :) = [];
    visits = visits + top(1) * top(2);
    for branch = 1:2 * (top(1) < 6)
        stack(end + 1, :) = [top(1) + 1, branch];
    end
end
fprintf('%d %d %d\n', visits, size(stack));

line = reshape(1:12, 4, 3);
before = line;
for k = 1:9
    line(end + 1, :) = line(1, :) + k;
    line(1, :) = [];
    if k == 5, line(3, :) = []; end
    if k == 7, line = [line; 1i, 2, 3]; end
end
fprintf('%d ', real(line), imag(line(end - 2, 1)), before);
fprintf('\n');

columns = [1; 2];
for k = 1:5
    columns(:, end + 1) = [k, -k];
end
fprintf('%d ', columns);
fprintf('\n');

% A field that a loop only assigns keeps its last value.
s = struct('last', -1, 'v', zeros(1, 3), 'inner', struct('b', 2));
for k = 1:3
    s.last = s.inner.b;
    s.v(k) = s.v(k) + k;
end
fprintf('%d ', s.last, s.v);
fprintf('\n');
