function [c, v] = condest(A, ~)
%CONDEST Estimate of the condition number in the 1-norm.
narginchk(1, 2);
require_square('condest', A);
n = size(A, 1);
if issparse(A)
    [L, U, p, q] = lu(A, 'vector');
else
    [L, U, p] = lu(A, 'vector');
    q = 1:n;
end
zero = find(diag(U) == 0, 1);
if n == 0
    c = 0;
    y = zeros(0, 1);
elseif ~isempty(zero)
    c = Inf;
    y = [-U(1:zero - 1, 1:zero - 1) \ full(U(1:zero - 1, zero)); 1; zeros(n - zero, 1)];
else
    state = warning('off', 'MATLAB:nearlySingularMatrix');
    y = largest_inverse_column(L, U, n);
    warning(state);
    c = norm(y, 1) * norm(A, 1);
end
v = y;
v(q) = y / norm(y, 1);
end

% Hager's ascent, from several columns at once. A small matrix starts from all, which is exact.
function best = largest_inverse_column(L, U, n)
if n <= 100
    X = eye(n);
else
    X = [ones(n, 1), (-1) .^ (1:n)' .* linspace(1, 2, n)', cos((1:n)' .^ 2)];
    X = X ./ sum(abs(X));
end
best = 0;
for pass = 1:5
    Y = U \ (L \ X);
    [largest, at] = max(sum(abs(Y), 1));
    if largest <= norm(best, 1)
        break
    end
    best = Y(:, at);
    [~, order] = sort(max(abs(L' \ (U' \ (sign(Y) + (Y == 0)))), [], 2), 'descend');
    X = double((1:n)' == order(1:min(n, 3))');
end
end
