% Loops over the elements of sparse matrices, whose scalars stay sparse through most operators.
n = 6;
e = ones(n, 1);
A = spdiags([-e, 4 * e, -2 * e], -1:1, n, n);
b = (1:n)';
x = zeros(n, 1);
for sweep = 1:20
    for i = 1:n
        s = b(i);
        for j = [1:i - 1, i + 1:n]
            s = s - A(i, j) * x(j);
        end
        x(i) = full(s / A(i, i));
    end
end
fprintf('%.10f ', x); fprintf('\n');

for j = 1:3
    a = A(1, j);
    results = {a, a * 2, 2 / a, -a, abs(a), a + a, a + 1, a > 0, ~a, full(a), full(a ~= 0)};
    for k = 1:numel(results)
        fprintf('%g:%d%d ', full(results{k}), issparse(results{k}), islogical(results{k}));
    end
    fprintf('\n');
end

% The same loop meets a logical matrix, a full one, a complex one, and entries just assigned.
edited = A;
edited(1, n) = 7;
edited(2, 2) = 0;
for M = {A < 0, full(A), A * 1i, edited}
    [total, count] = survey(A .* 0 + M{1});
    fprintf('%g %g %d\n', real(total), imag(total), count);
    [total, count] = survey(M{1});
    fprintf('%g %g %d\n', real(total), imag(total), count);
end

try
    for i = 1:n + 1
        last = A(i, 1) + i;
    end
catch
    fprintf('stopped after %d\n', last);
end

function [total, count] = survey(M)
total = 0;
count = 0;
for i = 1:size(M, 1)
    for j = 1:size(M, 2)
        if M(i, j)
            count = count + 1;
            total = total + M(i, j) * i;
        end
    end
end
end
