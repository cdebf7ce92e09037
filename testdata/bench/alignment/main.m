% Dynamic programming: the best local alignment of two sequences, and a knapsack.
n = 4000;
a = mod((1:n) .^ 2, 7); b = mod(3 * (1:n) + floor((1:n) / 7), 7);
tic;
score = zeros(n + 1);
for j = 2:n + 1
  for i = 2:n + 1
    score(i, j) = max([score(i - 1, j - 1) + 3 * (a(i - 1) == b(j - 1)) - 1, ...
                       score(i - 1, j) - 1, score(i, j - 1) - 1, 0]);
  end
end
room = 100000; weight = mod(37 * (1:1000), 500) + 1; worth = mod(91 * (1:1000), 300) + 1;
best = zeros(1, room + 1);
for item = 1:numel(weight)
  for used = room:-1:weight(item)
    best(used + 1) = max(best(used + 1), best(used + 1 - weight(item)) + worth(item));
  end
end
fprintf('result %.6e\nseconds %.6f\n', max(score(:, end)) + best(end), toc);
