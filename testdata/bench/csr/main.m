% Gauss-Seidel sweeps and products on a matrix in compressed rows, written by hand.
m = 200; n = m * m;
start = zeros(1, n + 1); column = zeros(1, 5 * n); value = zeros(1, 5 * n);
count = 0;
for row = 1:n
  start(row) = count + 1;
  for col = row + [-m, -1, 0, 1, m]
    if col >= 1 && col <= n
      count = count + 1;
      column(count) = col;
      value(count) = 5.1 * (col == row) - 1;
    end
  end
end
start(n + 1) = count + 1;
x = zeros(n, 1); y = zeros(n, 1); b = ones(n, 1);
tic;
for sweep = 1:150
  for row = 1:n
    s = b(row);
    for k = start(row):start(row + 1) - 1
      if column(k) == row
        diagonal = value(k);
      else
        s = s - value(k) * x(column(k));
      end
    end
    x(row) = s / diagonal;
  end
  for row = 1:n
    s = 0;
    for k = start(row):start(row + 1) - 1
      s = s + value(k) * x(column(k));
    end
    y(row) = s;
  end
end
fprintf('result %.6e\nseconds %.6f\n', sum(x) + sum(y), toc);
