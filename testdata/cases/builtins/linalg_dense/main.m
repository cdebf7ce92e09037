% Factorisations of full matrices: their defining properties, and values that no sign can change.
for item = {sample(4, 4), sample(5, 3), sample(3, 5, true), single(sample(3, 3)), 7, [1 2 3], ...
            [1 2 3; 4 5 7; 2 9 4; 8 1 6] * [1 0 2 5; 0 1 3 1; 2 1 0 3]}
    A = item{1};
    [m, n] = size(A);
    [L, U, P] = lu(A);
    [L2, U2] = lu(A);
    [~, ~, p] = lu(A, 'vector');
    show('lu', L, U, p(:), lu(A));
    holds('lu', L * U, P * A, L2 * U2, A);
    [Q, R] = qr(A);
    [Q0, R0, order] = qr(A, 0);
    [Q1, R1, E] = qr(A);
    holds('qr', Q * R, A, Q' * Q, eye(m), R, triu(R), Q0 * R0, A(:, order), Q1 * R1, A * E);
    show('qr', abs(R0), double(order));
    [U, S, V] = svd(A);
    [U0, S0, V0] = svd(A, 'econ');
    holds('svd', U * S * V', A, U' * U, eye(m), V' * V, eye(n), U0 * S0 * V0', A);
    Z = null(A);
    Y = orth(A);
    show('svd', svd(A), S0, double(rank(A)), pinv(A), double(Z * Z'), Y * Y');
end
for item = {sample(5, 5), sample(4, 4, true), single(sample(3, 3)), 3, [0 1; -1 0], pascal(4)}
    A = item{1};
    I = eye(size(A));
    H = A' * A + I;
    B = A(end:-1:1, :) + 3 * I;
    [V, D, W] = eig(A);
    holds('eig', A * V, V * D, W' * A, D * W', vecnorm(V), ones(1, size(A, 1)));
    [V, D, W] = eig(A, B);
    holds('pencil', A * V, B * V * D, W' * A, D * W' * B);
    [V, D] = eig(A + A', H);
    holds('definite pencil', (A + A') * V, H * V * D, V' * H * V, I);
    [V, d] = eig(A, 'nobalance', 'vector');
    holds('nobalance', A * V, V * diag(d));
    show('eig', sort(abs(eig(A))), eig(H, 'matrix'), diag(D), sort(condeig(A)));
    [L, U] = lu(A);
    holds('permuted triangle', U \ (L \ (B * 1i)), inv(A) * B * 1i);
    show('chol', chol(H), chol(H, 'lower'));
    [U, T] = schur(A);
    [Uc, Tc] = schur(A, 'complex');
    [P, G] = hess(A);
    [S, C] = balance(A .* 100 .^ (1:size(A, 1)));
    holds('similar', U * T * U', A, Uc * Tc * Uc', A, Tc, triu(Tc), P * G * P', A, G, triu(G, -1), ...
          S * C, A .* 100 .^ (1:size(A, 1)) * S, sort(abs(ordeig(T))), sort(abs(eig(A))));
    X = sylvester(A, H + 9, B);
    holds('sylvester', A * X + X * (H + 9), B);
    show('cond', cond(B), cond(B, 1), cond(B, 'fro'), rcond(I));
    holds('functions', sqrtm(A) ^ 2, A, expm(logm(H)), H, expm(logm(B * 1i)), B * 1i, expm(A / 4) * expm(-A / 4), I);
    show('functions', expm(A / 4), sqrtm(H), logm(H));
    x = A(:, 1);
    holds('cholupdate', cholupdate(chol(H), x), chol(H + x * x'), cholupdate(chol(H + x * x'), x, '-'), chol(H));
end
[R, p] = chol([4 2 1; 2 5 9; 1 9 1]);
show('chol flag', R, p);
[U, T] = schur(sample(5, 5));
[U, T] = rsf2csf(U, T);
[U, T] = ordschur(U, T, real(diag(T)) < 0);
holds('ordschur', U * T * U', sample(5, 5));
show('ordschur', real(diag(T)) < 0);
show('expm', expm([1 1e4; 0 -1]), expm([-49 24; -64 31]), expm(zeros(2)), expm([0 1 0; 0 0 1; 0 0 0]), expm([]));
show('roots', sqrtm([2 1; 0 2]), sqrtm([-4 0; 0 9]), logm([2 1; 0 2]), logm([0 1; -1 0]));
show('singular', rcond([1 2; 2 4]), cond([1 0; 0 0]), rcond([2 1; 1 3]), rank(diag([1 1e-3]), 0.1), pinv(zeros(2, 3)));
show('empty', chol([]), rank([]), cond([]), rcond([]), svd(zeros(0, 3)));
show('estimates', condest(pascal(4)), round(normest(magic(5)) * 100));
[R, pivots] = rref(magic(4));
show('rref', R, pivots, rref([0 2 4; 0 1i 3]));

A = sample(6, 3);
b = (1:6)';
[x, deviations, mse, S] = lscov(A, b, b);
show('lscov', lscov(A, [b, 1 ./ b]), x, deviations, mse, S, lscov(A, b, toeplitz(2 .^ -(0:5))));
show('linsolve', linsolve(A, b), linsolve(triu(magic(3)), b(1:3), struct('UT', true, 'TRANSA', true)));
[Q, R] = qr(A);
[Q1, R1] = qrupdate(Q, R, b, [1; 2; 3]);
[Q2, R2] = qrinsert(Q, R, 2, b);
[Q3, R3] = qrinsert(Q, R, 3, [1 2 3], 'row');
[Q4, R4] = qrdelete(Q, R, 2);
[Q5, R5] = qrdelete(Q, R, 2, 'row');
holds('updates', Q1 * triu(R1), A + b * [1 2 3], Q2 * triu(R2), [A(:, 1), b, A(:, 2:3)], ...
      Q3 * triu(R3), [A(1:2, :); 1 2 3; A(3:6, :)], Q4 * triu(R4), A(:, [1 3]), Q5 * triu(R5), A([1 3:6], :));
[G, y] = planerot([3; 4]);
show('rotations', G, y, givens(1, 1i), subspace(A, b));
[X, e] = polyeig([2 1; 1 3], [0 1; 2 1], eye(2));
holds('polyeig', [2 1; 1 3] * X + [0 1; 2 1] * X * diag(e), -X * diag(e .^ 2));
show('polyeig', sort(abs(e)));

show('toeplitz', toeplitz([1 2 3]), toeplitz([1 2i]), toeplitz([1; 2], [1 5 6]), toeplitz(int8([1 2])), toeplitz(4));
show('hankel', hankel(1:3), hankel([1 2], [2 5 6]));
show('named', pascal(0), pascal(4), pascal(3, 1), pascal(3, 2), pascal(4, 2), wilkinson(4), invhilb(5), compan([2 4 6 8]), rosser());
show('hadamard', hadamard(4), hadamard(20));
holds('hadamard', hadamard(24)' * hadamard(24), 24 * eye(24));
for name = {'minij', 'lehmer', 'moler', 'kms', 'pei', 'jordbloc', 'grcar', 'frank', 'circul'}
    show(name{1}, gallery(name{1}, 4));
end
for item = {eye(2, 3), [1 2; 0 3], [1 0; 2i 3], [1 2i; -2i 3], [0 1; -1 0], 5}
    A = item{1};
    [lower, upper] = bandwidth(A);
    show('structure', [lower, upper, isdiag(A), istril(A), istriu(A), isbanded(A, 0, 1), issymmetric(A), ...
                       ishermitian(A), issymmetric(A, 'skew')]);
end
