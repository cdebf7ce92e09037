% k-means: the distance between two rows for each pair, and the mean of the rows under a mask.
n = 20000; dims = 16; groups = 10;
points = sin((1:n)' * (1:dims) * 0.37);
centres = points(1:groups, :);
label = zeros(n, 1);
tic;
for pass = 1:40
  for i = 1:n
    best = inf;
    for k = 1:groups
      distance = sum((points(i, :) - centres(k, :)) .^ 2);
      if distance < best
        best = distance; label(i) = k;
      end
    end
  end
  for k = 1:groups
    centres(k, :) = mean(points(label == k, :), 1);
  end
end
fprintf('result %.6e\nseconds %.6f\n', sum(centres(:) .^ 2), toc);
