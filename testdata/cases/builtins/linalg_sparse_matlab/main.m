% Sparse forms that Octave 7 lacks or treats otherwise, and eigs and svds. Every line of `holds`
% must be all ones, by mathematics; the identifiers are from MATLAB's documentation.
N = gallery('poisson', 3) + sparse([1 7 9], [9 2 3], [5 -9 2i], 9, 9);
for item = {N, N(:, 1:4), N(2:5, :), N(:, [1 1 2]), sparse(2, 2), sparse(0, 0)}
    A = item{1};
    [L, U, P] = lu(A);
    [L2, U2] = lu(A, 0.1);
    [Q, R, E] = qr(A);
    [Q0, R0] = qr(A, 0);
    holds('factors', L * U, P * A, L, tril(L), U, triu(U), L2 * U2, A, Q * R, A * E, Q' * Q, eye(size(A, 1)), Q0 * R0, A);
end
for item = {N, N' * N, full(N), full(N' * N), N(:, 1:4)}
    A = item{1};
    d = decomposition(A);
    b = (1:9)';
    holds(['decomposition ', d.Type], d \ b, A \ b, b' / d', b' / A', (-d * 2) \ b, A \ b / -2, isIllConditioned(d), false);
end
[C, R, p] = qr(N(:, 1:4), ones(9, 1), 0);
holds('least squares', R \ C, N(:, p) \ ones(9, 1));
A = sparse([4 2 1; 2 5 9; 1 9 1]);
[R, p] = chol(A);
[L, D, P] = ldl(A);
holds('indefinite', p, 3, R(:, 1:2)' * R, A(1:2, :), L * D * L', P' * A * P, issparse(L), true);
for item = {sparse([1 0; 0 0]), sparse([1 2; 2 4]), blkdiag(N, 0), sparse([1 1; 2 2; 3 3])}
    lastwarn('');
    item{1} \ ones(size(item{1}, 1), 1);
    [~, identifier] = lastwarn();
    disp(identifier);
end

n = 240;
T = gallery('tridiag', n);
exact = 2 - 2 * cos((1:n)' * pi / (n + 1));
G = sparse(1:n, 1:n, (1:n) .^ 2 / n) + sparse([n, n - 1], [n - 1, n], [-5 5]) + sparse(1, 9, 1, n, n);
mass = gallery('tridiag', n, 1, 4, 1);
holds('symmetric', eigs(T, 3, 'smallestabs'), exact(1:3), eigs(T, 2, 'largestabs', 'SubspaceDimension', 60), exact([n, n - 1]), ...
      eigs(T, 1, exact(9) + 1e-4), exact(9), eigs(T, 3, 'be', struct('p', 60)), exact([1, n - 1, n]), ...
      eigs(@(x) T \ x, n, 2, 'sm', 'IsFunctionSymmetric', true), exact(1:2), ...
      eigs(T, mass, 3, 'sm'), exact(1:3) ./ (6 - exact(1:3)), eigs(T(1:3, 1:3)), 2 + [1; 0; -1] * sqrt(2));
ring = T - sparse([1 n], [n 1], 1);
holds('singular', eigs(ring, 2, 'sm'), [0; 2 - 2 * cos(2 * pi / n)], svds(sparse(n, n), 2), [0; 0], ...
      eigs(ring, 1, 'lm', struct('v0', ones(n, 1), 'p', 60)), 4);
for item = {G, speye(n), 'lm'; G, mass, 'lr'; G * 1i, speye(n), 'largestimag'; G + G', mass, 'lm'; ...
            G, -mass, 3 + 1i; T + 1i * (triu(T) - tril(T)), mass, 0}'
    [A, B, sigma] = item{:};
    [V, D, flag] = eigs(A, B, 4, sigma);
    holds('vectors', A * V, B * V * D, rank(V), 4, flag, 0);
end
holds('general', abs(eigs(G, 3)), maxk_abs(eig(full(G)), 3));
holds('arpack', matlab.internal.arpack(@(x) (1:30)' .* x, ones(30, 1), false, true, 1, 'LA', 20, 0, 99), 30);
[~, D, flag] = eigs(T, 2, 'la', struct('maxit', 1));
holds('unconverged', flag, 1, isnan(D(2, 2)), true);
A = [G; T];
s = svd(full(A));
[U, S, V] = svds(A', 3);
holds('svds', diag(S), s(1:3), A' * V, U * S, svds(A, 2, 'smallest'), s(n - 1:n), svds(A, 1, s(7) + 0.01), s(7), ...
      svds(magic(4), 2), [34; sqrt(320)], condest(T), cond(full(T), 1));

function largest = maxk_abs(values, count)
largest = sort(abs(values), 'descend');
largest = largest(1:count);
end
