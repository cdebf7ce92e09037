% Loops over fields, cells and globals, where a quick way could go wrong.
s = struct('u', zeros(1, 4), 'n', 0);
before = s;
for k = 1:6
  s.n = s.n + 1;
  s.u(k) = s.n * 2;
  if k == 5, break; end
end
fprintf('%g ', s.n, s.u, before.n, before.u); fprintf('\n');

% A field that is missing at first, a struct that is no struct, and a field that changes its kind.
for k = 1:3, fresh.a(k) = k; s.extra = k; end
fprintf('%g ', fresh.a, s.extra); disp(strjoin(fieldnames(s)', ' '));
for k = 1:3
  s.n = s.n * 2;
  if k == 2, s.n = [s.n, 1]; end
end
fprintf('%g ', s.n); fprintf('\n');

% One site meets several layouts, and a table that it remembers gains a field.
records = {struct('x', 1, 'y', 2), struct('y', 3, 'x', 4), struct('z', 0, 'x', 5)};
total = 0;
for k = [1, 2, 3, 1]
  total = total + records{k}.x;
  records{k}.w = total;
end
fprintf('%g %g %d\n', total, records{1}.w, isfield(before, 'w'));

% Elements that share their boxes are written apart.
p = repmat(struct('x', 1, 'v', [1, 2]), 1, 3);
for k = 1:2
  old = p(k);
  p(k).x = p(k).x + k;
  p(k).v(2) = old.x + 10 * k;
  p(end + 1).x = old.v(2);
  p(end + 1) = old;
end
fprintf('%g ', [p.x], [p.v]); fprintf('\n');

lists = {};
for k = 1:4
  lists{end + 1} = 1:k;
  kept = lists;
  lists{1}(end + 1) = lists{k}(end) + numel(kept{1});
end
fprintf('%g ', lists{1}, kept{1}); fprintf('\n');

% A cell or an element that an inner loop does not change is read before it, if it is there.
rows = {[1, 2], single([3, 4]), 5}; deep.grid.u = [1, 1, 1];
for k = 1:4
  for m = 1:2
    if k < 3, fprintf('%g ', rows{k}(m) * p(k).x + rows{1}(m) + p(1).v(m)); end
  end
end
for k = 2:3, deep.grid.u(k) = deep.grid.u(k - 1) * 2; end
fprintf('%g ', deep.grid.u); fprintf('\n');

% What is being read must outlive a call that replaces it.
global levels
for k = 1:2
  levels = [10, 20, 30] * k;
  fprintf('%g ', levels(replace_levels()), weigh(k, s), weigh(k, before), weigh(k, before, 3, {}));
end
fprintf('\n');

% A handle in a field is not always the one that was first put there.
model.f = @(x) x + 1;
for k = 1:3
  fprintf('%g ', model.f(k));
  model = setfield(model, 'f', str2func('sqrt'));
end
fprintf('\n');

for k = 1:2
  text = 'abc'; text(k) = '-';
  made = struct('a', k, 'b', text); made.c = k;
  switch text, case '-bc', fprintf('first '); otherwise, fprintf('%s ', made.b); end
end
fprintf('\n');

% An error leaves what was done before it.
try
  for k = 1:9, before.u(k) = before.u(k + 1) + k; end
catch
  fprintf('%g ', before.u); fprintf('\n');
end

counter = Tally(); alias = counter;
for k = 1:3
  counter.add(k);
  fprintf('%g ', alias.seen(alias.next()), counter.count);
end
fprintf('\n');
