% Short functions that read fields, whose code takes the place of a loop's call.
1;

function dy = lotka(y, p)
  dy = [p.a * y(1) - p.b * y(1) * y(2); p.b * y(1) * y(2) - p.c * y(2)];
end

function [low, high] = around(x, p)
  x = x * p.a;   % the caller's x stays as it is
  low = x - p.b;
  if x > 3
    high = Inf;
    return;
  end
  high = x + p.b;
end

function y = sometimes(k, p)
  if k ~= 3
    y = p.a * k;
  end
end

function y = remembers(k, p)
  if k == 1
    kept = p.a;
  end
  y = kept;
end

function y = entry(k, p)
  y = p.v(k);
end

function y = twice(k, p)
  y = p.a + 2 * entry(k, p);
end

function v = with_first(v, p)
  v(1) = p.a;
end

p = struct('a', 1.5, 'b', 0.5, 'c', 3, 'v', [4, 5, 6]);
y = [2; 1];
slope = @(t, y) lotka(y, p);
for step = 1:200
  y = y + 0.005 * slope(0, y + 0.0025 * slope(0, y));
end
fprintf('%.10f %.10f\n', y);

for x = 1:3
  [low, high] = around(x, p);
  fprintf('%g: %g %g\n', x, low, high);
end

% An array that the statement has computed outlives the call in it.
long = 1:40;
for k = 1:3
  long = (long * 2 + 1) / entry(k, p) + sum(long(1:k) * entry(4 - k, p));
end
fprintf('%.8g %.8g\n', long([1, end]));

% The argument is not changed, and a field may change its class in mid-loop.
for k = 1:3
  changed = with_first(long, p);
  fprintf('%g %.8g %s\n', changed(1), long(1), class(twice(k, p)));
  p.a = int8(k);
end
p.a = 2;

% A handle keeps what it captured, until it is made again.
scaled = @(t) p.a * t;
for k = 1:4
  fprintf('%g ', scaled(k));
  p.a = p.a + 1;
  if k == 2
    scaled = @(t) p.a * t;
  end
end
fprintf('\n');

% Each call starts with no variables.
try
  for k = 1:4
    fprintf('%g ', sometimes(k, p));
  end
catch err
  fprintf('no output at %d\n', k);
end
try
  for k = 1:2
    fprintf('%g ', remembers(k, p));
  end
catch err
  fprintf('%d: %d\n', k, ~isempty(strfind(err.message, '''kept''')));
end

% An error has its functions and lines.
try
  for k = 1:5
    total = twice(k, p);
  end
catch err
  fprintf('%g: %s %d, %s %d\n', total, err.stack(1).name, err.stack(1).line, ...
          err.stack(2).name, err.stack(2).line);
end
