% Shortest paths with a binary heap, and a breadth-first search, on arrays of indices.
n = 50000; degree = 6;
target = zeros(degree, n); weight = zeros(degree, n);
seed = 1;
for u = 1:n
  for e = 1:degree
    seed = mod(16807 * seed, 2147483647);
    target(e, u) = mod(seed, n) + 1;
    weight(e, u) = 1 + mod(floor(seed / n), 100);
  end
end
tic;
total = 0;
for source = 1:8
  dist = inf(1, n); dist(source) = 0;
  keys = zeros(1, n * degree); nodes = zeros(1, n * degree);
  count = 1; nodes(1) = source;
  while count > 0
    d = keys(1); u = nodes(1);
    key = keys(count); node = nodes(count);
    count = count - 1;
    i = 1;
    while 2 * i <= count
      child = 2 * i;
      if child < count && keys(child + 1) < keys(child)
        child = child + 1;
      end
      if keys(child) >= key, break; end
      keys(i) = keys(child); nodes(i) = nodes(child);
      i = child;
    end
    keys(i) = key; nodes(i) = node;
    if d > dist(u), continue; end
    for e = 1:degree
      v = target(e, u);
      if d + weight(e, u) < dist(v)
        dist(v) = d + weight(e, u);
        count = count + 1;
        i = count;
        while i > 1 && keys(floor(i / 2)) > dist(v)
          parent = floor(i / 2);
          keys(i) = keys(parent); nodes(i) = nodes(parent);
          i = parent;
        end
        keys(i) = dist(v); nodes(i) = v;
      end
    end
  end
  total = total + sum(dist(isfinite(dist)));

  visited = false(1, n); visited(source) = true;
  level = zeros(1, n); queue = zeros(1, n);
  queue(1) = source; head = 1; tail = 1;
  while head <= tail
    u = queue(head); head = head + 1;
    for e = 1:degree
      v = target(e, u);
      if ~visited(v)
        visited(v) = true;
        level(v) = level(u) + 1;
        tail = tail + 1; queue(tail) = v;
      end
    end
  end
  total = total + sum(level);
end
fprintf('result %.6e\nseconds %.6f\n', total, toc);
