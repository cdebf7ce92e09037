% Loops that change cells, properties and globals through pins, where a pin could go wrong.
levels = {[1, 2, 3], [4, 5, 6]};
before = levels;
for to = 1:2
  for from = 1:2   % the two are sometimes one cell, and it grows
    for k = 1:3
      levels{to}(k + 1) = levels{from}(k) + 1;
    end
  end
end
fprintf('%g ', levels{:}, before{:}); fprintf('\n');

% A copy that is taken in mid-loop keeps its values.
history = {};
for k = 1:3
  levels{1}(1) = k;
  kept = levels{1};
  levels{1}(2) = -k;
  history{k} = kept;
end
fprintf('%g ', history{:}); fprintf('\n');

% What was stored before an error stays stored.
grids = struct('u', {zeros(1, 3), ones(1, 3)}, 'steps', 0);
try
  for k = 1:5
    grids(2).steps = grids(2).steps + 1;
    grids(2).u(k) = grids(2).u(k) * 10 + k;
  end
catch
  fprintf('%g ', grids.steps, grids.u); fprintf('\n');
end

% A place changes its class, and one is missing at first.
mixed = {1, [1, 2]};
for k = 1:4
  mixed{1} = mixed{1} * 3;
  mixed{2}(k) = mixed{1} / 2;
  if k == 2, mixed{1} = int8(mixed{1}); end
end
for k = 1:3, mixed{3}(k) = k > 1; end
fprintf('%s %g | ', class(mixed{1}), mixed{1}); fprintf('%g ', mixed{2:3}); disp(class(mixed{3}));

% Two handles are one object, or are not.
a = Ledger(); b = Ledger();
for k = 1:4
  a.post(k); b.post(10 * k);
  if k == 2, b.limit = 35; end
end
a.absorb(b, 2); b.absorb(b, 3);
fprintf('%g ', a.count, a.entries, b.count, b.entries); fprintf('\n');

% A global that a loop writes, with and without a callee that sees it.
global table total
table = zeros(1, 3); total = 0;
for k = 1:5
  table(k) = twice(k); total = total + table(k);
end
for k = 1:3
  table(k) = total; total = total + 1;
  halve();
end
fprintf('%g ', table, total); fprintf('\n');

% Fields of a struct array that is shared, that grows, and that gains a field.
flock = repmat(struct('x', 1, 'v', [1, 2]), 1, 2);
old = flock;
for k = 1:4
  flock(k).x = flock(max(k - 1, 1)).x * 2;
  if k == 3, flock(1).tag = k; end
  flock(k).v = [k, flock(k).x];
end
fprintf('%g ', flock.x, flock.v, flock.tag, old.x, old.v); fprintf('\n');

% A stack that is a scalar, a row and a column in turn, and is copied on the way.
stack = 1;
for k = 2:9
  stack(end + 1) = k;
  if k == 3, stack(end) = []; stack(end) = []; end
end
column = 1;
for k = 2:4, column = [column; k]; end
fprintf('%g ', stack, size(stack), column, size(column)); fprintf('\n');
