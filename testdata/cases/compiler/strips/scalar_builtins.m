function scalar_builtins(n)
A = reshape(1:n ^ 4, n, n, n, n);
S = sparse([1, 3, 2, 3], [1, 1, 2, 4], [5, 6, 7, 8]);
[a, b] = deal(1, 2);
for k = 1:n
    [i, j] = ind2sub([n, n], 3 * k);
    [a, b] = deal(b, a + b);
    A(i, j, k, 2) = A(j, i, 1, k, 1) + 1;
    [rows, ~, values] = find(S(:, k));
    fprintf('%d ', i, j, sub2ind(size(A), i, j, 2, k), a, b, factorial(k), polyval([1, -2, 3], k), ...
            A(i, j, k, 2), rows, values, full(S(3, k) * 2), isscalar(k), ischar(k));
    fprintf('%.10g ', erf(k / 4), gamma(k / 3), arrayfun(@(t, u) t * k + u, 1:3, [0.5, 1, 2]));
    fprintf('\n');
end
A(1, 1, 1, n + 1) = 9;
disp(size(A));
end
