function stores(n)
x = 1:n;
A = mod((1:3)' * (1:n), 7);
order = [2:n, 1];
for i = 1:3
    kept = x;
    x(2:n) = x(1:n - 1) + i;
    x(1:n - 1) = x(2:n) - x(1:n - 1);
    x(n:-1:1) = x;
    x(order) = x + 1;
    x(x > 3) = i;
    x(1:2:n) = 0;
    x = x(order) - 2 * x;
    A(i, :) = A(i, :) - 2 * A(1, :) + x;
    A(:, i) = A(i, 1:3);
    fprintf('%d ', kept * (1:n)', x * (1:n)', A * (1:n)');
    fprintf('\n');
end
end
