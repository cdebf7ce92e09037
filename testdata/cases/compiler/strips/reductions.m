function reductions(n)
A = mod((1:4)' * (1:n) * 7, 11) - 4;
x = mod(1:n, 5)' - 2;
for i = 1:4
    [top, at] = max(abs(A(i, 2:n)) + x(2:n)');
    [low, where] = min(A(i, :));
    fprintf('%d ', top, at, low, where, sum(A(i, :) .^ 2), A(i, 1:n - 1) * x(2:n), dot(A(i, :), x), ...
            nnz(A(i, :) > x'), any(A(i, :) == 6), all(x(i:n) > -3), find(A(i, :) > 3, 1), ...
            prod(A(i, 1:4)), ismember(i, A(i, 1:3)), isequal(A(i, 1:2), A(1, 1:2)), ...
            numel(find(x(1:3) > 9, 1)), sum(A(i, end:-2:1) .* (1:ceil(n / 2))));
    fprintf('%.10g ', mean(x(i:n)), norm(A(i, :)' - x), sum(exp(x(1:n) / 8)));
    fprintf('\n');
end
end
