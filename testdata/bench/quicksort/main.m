% Recursion that hands an array down and back.
n = 1000000;
x = zeros(1, n);
seed = 1;
for k = 1:n
  seed = mod(16807 * seed, 2147483647);
  x(k) = seed / 2147483647;
end
tic;
x = quicksort(x, 1, n);
fprintf('result %.6e\nseconds %.6f\n', x(1000) + x(n / 2), toc);

function x = quicksort(x, low, high)
  pivot = x(floor((low + high) / 2));
  i = low; j = high;
  while i <= j
    while x(i) < pivot, i = i + 1; end
    while x(j) > pivot, j = j - 1; end
    if i <= j
      x([i, j]) = x([j, i]);
      i = i + 1; j = j - 1;
    end
  end
  if low < j, x = quicksort(x, low, j); end
  if i < high, x = quicksort(x, i, high); end
end
