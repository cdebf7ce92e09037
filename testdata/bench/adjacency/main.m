% Breadth-first searches of a graph whose adjacency lists are a cell array.
n = 2000;
next = cell(1, n);
seed = 1;
for k = 1:8 * n
  seed = mod(seed * 16807, 2147483647);
  next{mod(k, n) + 1}(end + 1) = mod(seed, n) + 1;
end
tic;
total = 0;
for source = 1:n
  depth = -ones(1, n); queue = zeros(1, n);
  depth(source) = 0; queue(1) = source; head = 1; tail = 1;
  while head <= tail
    u = queue(head); head = head + 1;
    for m = 1:numel(next{u})
      w = next{u}(m);
      if depth(w) < 0
        depth(w) = depth(u) + 1;
        tail = tail + 1; queue(tail) = w;
        total = total + depth(w);
      end
    end
  end
end
fprintf('result %.6e\nseconds %.6f\n', total, toc);
