% Gaussian elimination with pivoting, by slices of columns, and substitution by slices of rows.
n = 300;
original = mod((1:n)' * (1:n), 17) + 5 * eye(n);
tic;
total = 0;
for trial = 1:50
  A = original; x = trial + zeros(n, 1);
  for k = 1:n - 1
    [~, p] = max(abs(A(k:n, k)));
    p = p + k - 1;
    row = A(k, :); A(k, :) = A(p, :); A(p, :) = row;
    x([k, p]) = x([p, k]);
    A(k + 1:n, k) = A(k + 1:n, k) / A(k, k);
    for j = k + 1:n
      A(k + 1:n, j) = A(k + 1:n, j) - A(k + 1:n, k) * A(k, j);
    end
    x(k + 1:n) = x(k + 1:n) - A(k + 1:n, k) * x(k);
  end
  for k = n:-1:1
    x(k) = (x(k) - A(k, k + 1:n) * x(k + 1:n)) / A(k, k);
  end
  total = total + sum(x);
end
fprintf('result %.6e\nseconds %.6f\n', total, toc);
