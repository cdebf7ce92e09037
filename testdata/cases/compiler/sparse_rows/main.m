% Rows of a sparse matrix and products with it, before and after it keeps its transpose.
n = 40;
A = spdiags([(1:n)', ones(n, 1), -(1:n)' / 8], [-3, 0, 1], n, n);
x = (1:n)';
for sweep = 1:3
  copy = A; degree = 0; total = 0;
  for i = 1:n
    [~, cols, values] = find(A(i, :));
    degree = degree + sum(find(A(i, :))) + size(cols, 1);
    total = total + A(i, :) * x - values * x(cols) / 2 + A(:, i)' * x;
  end
  fprintf('%g %g %g %d\n', degree, total, full(sum(A(7, 2:end))), issparse(A(7, :)));
  A(7, 30) = sweep; A(8, :) = 0;
  fprintf('%g %g\n', copy(7, :) * x, A(7, :) * x);
end

% Symmetric, logical, complex and oblong.
for matrix = {A + A', A ~= 0, A * 1i, A(1:5, :)}
  S = matrix{1}; sums = 0;
  for pass = 1:20
    sums = sums + sum(S * x) + S(mod(pass, 5) + 1, :) * x;
  end
  S(2, 3) = 0;
  fprintf('%g %g %g %d\n', real(sums), imag(sums), abs(sum(S * x)), isequal(S, matrix{1}));
end
