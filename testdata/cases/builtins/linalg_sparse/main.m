% Sparse solves and factorisations, against their full forms and their defining properties.
K = gallery('poisson', 5);
n = 25;
I = speye(n);
N = K + sparse([1 7 20], [20 19 3], [0.5 -1 2], n, n);
Z = K + sparse([2 20], [20 2], [1i -1i], n, n);
T = gallery('tridiag', n, 1, 0.5, 2);
D = sparse(1:n, 1:n, 1:n);
b = sample(n, 2);
for item = {D, D([2:n, 1], :) * 1i, tril(N), I([3:n, 1, 2], :) * tril(Z), triu(Z), T, T * 1i, T * T, T * T + 1i * I, ...
            T' * T + I, T' * T - 3 * I, (T + 1i * I)' * (T + 1i * I), K, Z, K - 3.3 * I, N, N + 1i * I, [N; I], [Z; I]}
    A = item{1};
    c = sample(size(A, 1), 2);
    S = A \ A(:, 1:20);
    holds('solve', A \ c, full(A) \ c, A \ (c + 1i), full(A) \ (c + 1i), c' / A', (A \ c)', S, eye(n, 20), ...
          [issparse(S), issparse(A \ c)], [true false]);
end
second = toeplitz(sparse([1 1], [1 2], [2 -1], 1, 4));
holds('toeplitz', second, gallery('tridiag', 4), issparse(second), true, toeplitz(sparse([1 0 3]), [1 5]), [1 5; 0 1; 3 0]);
holds('wide', [N, I] * ([N, I] \ b), b);
holds('inverse', inv(N), inv(full(N)), issparse(inv(N)), true, det(N), det(full(N)), det(Z + 1i * I), det(full(Z + 1i * I)), ...
      det(sparse([1 2; 2 4])), 0);
for item = {K, Z}
    A = item{1};
    [R, p, Q] = chol(A);
    [L, ~, q] = chol(A, 'lower', 'vector');
    holds('chol', chol(A), chol(full(A)), R' * R, Q' * A * Q, L * L', A(q, q), p, 0, issparse(R), true);
    for options = {struct('type', 'nofill'), struct('michol', 'on'), struct('diagcomp', 0.1), ...
                   struct('type', 'ict', 'droptol', 0.02), struct('type', 'ict', 'droptol', 0)}
        L = ichol(K, options{1});
        show('ichol', nnz(L), norm(K - L * L', 'fro'));
    end
    L = ichol(A);
    holds('ichol', (L * L') .* (A ~= 0), A);
end
for item = {N, Z * 1i, N(:, 1:9), N(3:11, :), T}
    A = item{1};
    [L, U, P, Q] = lu(A);
    [L5, U5, p, q, R] = lu(A, 'vector');
    scaled = R \ A;
    holds('lu', L * U, P * A * Q, L, tril(L), U, triu(U), L5 * U5, scaled(p, q), issparse(L), true);
    R = qr(A);
    holds('qr', R' * R, A' * A, R, triu(R), issparse(R), true);
end
for item = {N, Z}
    A = item{1};
    [L, U] = ilu(A);
    [Lr, Ur] = ilu(A, struct('type', 'nofill', 'milu', 'row'));
    [Lc, Uc] = ilu(A, struct('type', 'crout', 'milu', 'col', 'droptol', 0.05));
    [Lp, Up, P] = ilu(A([2:n, 1], :), struct('type', 'ilutp', 'droptol', 0));
    holds('ilu', (L * U) .* (A ~= 0), A, sum(Lr * Ur, 2), sum(A, 2), sum(Lc * Uc, 1), sum(A, 1), Lp * Up, P * A([2:n, 1], :));
end
mixed = mod(7 * (1:n), n) + 1;
M = K(mixed, mixed);
for order = {amd(M), symamd(M), colamd(M), symrcm(M), colperm(M)}
    p = order{1};
    holds('order', sort(p), 1:n, nnz(chol(M(p, p))) < 1.2 * nnz(chol(M)), true);
end
p = symrcm(M);
show('band', bandwidth(M(p, p), 'lower') <= 6, condest(K), round(normest(gallery('poisson', 6)) * 100));
[~, p] = chol(sparse([4 0; 0 3 + 1i]));
show('complex diagonal', p > 0);
