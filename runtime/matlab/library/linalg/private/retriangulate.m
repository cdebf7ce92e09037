function [Q, R] = retriangulate(Q, R)
%RETRIANGULATE Rotates away the few entries below the diagonal of R, keeping the product Q*R.
[m, n] = size(R);
for col = 1:min(m - 1, n)
    for row = find(R(:, col), 1, 'last'):-1:col + 1
        pair = [row - 1, row];
        [G, R(pair, col)] = planerot(R(pair, col));
        R(pair, col + 1:n) = G * R(pair, col + 1:n);
        Q(:, pair) = Q(:, pair) * G';
    end
end
end
