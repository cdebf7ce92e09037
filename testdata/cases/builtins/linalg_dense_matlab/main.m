% Forms that Octave 7 lacks or treats otherwise. Every line of `holds` must be all ones, by
% mathematics; the other values are from MATLAB's documentation.
for item = {sample(5, 5), sample(4, 4, true), [0 1; 1 0], 2}
    A = item{1};
    H = A + A' - diag(2 * real(diag(A)));
    B = A(end:-1:1, :) + 3 * eye(size(A));
    [L, D, P] = ldl(H);
    [L2, D2] = ldl(H);
    [U, D3, p] = ldl(H, 'upper', 'vector');
    holds('ldl', L * D * L', P' * H * P, L, tril(L), L2 * D2 * L2', H, U' * D3 * U, H(p, p));
    [AA, BB, Q, Z, V, W] = qz(A, B);
    D = diag(diag(AA) ./ diag(BB));
    holds('qz', Q * A * Z, triu(AA), Q * B * Z, triu(BB), A * V, B * V * D, W' * A, D * W' * B);
    [AA, BB, Q, Z] = qz(A, B, 'real');
    holds('real qz', Q * A * Z, AA, Q * B * Z, BB, isreal(AA), isreal(A));
    holds('funm', funm(A, @exp), expm(A), funm(A, @sin) ^ 2 + funm(A, 'cos') ^ 2, eye(size(A)), ...
          funm(A, @cosh) - funm(A, @sinh), expm(-A), funm(A / 20, @(x, k) 2 ^ k * exp(2 * x)), expm(A / 10));
    [scales, order, C] = balance(A .* 100 .^ (1:size(A, 1)));
    T = zeros(size(A));
    T(order, :) = diag(scales);
    holds('balance', T * C, A .* 100 .^ (1:size(A, 1)) * T);
end
holds('defective', funm([1 1 0; 0 1 0; 0 0 3], @exp), [exp(1) exp(1) 0; 0 exp(1) 0; 0 0 exp(3)]);
[U, T] = schur(diag([-1 3 0.5 -4]) + triu(ones(4), 1));
[~, left] = ordschur(U, T, 'lhp');
[~, inside] = ordschur(U, T, 'udi');
[~, ranked] = ordschur(U, T, diag(T));
holds('ordschur', diag(left), [-1; -4; 3; 0.5], inside(1), 0.5, diag(ranked), [3; 0.5; -1; -4]);
[V, D] = eig([1 2 3; 0 4 5; 0 -5 4]);
[V, D] = cdf2rdf(V, D);
holds('cdf2rdf', V * D / V, [1 2 3; 0 4 5; 0 -5 4], D, real(D));
holds('infinite', isinf(sort(eig([1 2; 3 4], [1 0; 0 0]))), [false; true]);

A = sample(5, 3);
b = sample(5, 2, true);
[Q, R] = qr(A, "econ");
[C, R1, p] = qr(A, b, 'econ', 'vector');
[~, s] = svd(A, 'vector');
[~, wide] = svd(A', 0);
holds('options', Q * R, A, qr(A, 'econ'), R, R1 \ C, A(:, p) \ b, s, svd(A), size(wide), [3 5]);
for shape = [0 0; 0 2; 3 0]'
    E = zeros(shape');
    [Q, R, P] = qr(E);
    [U, S, V] = svd(E);
    [L, Y] = lu(E);
    holds('empty', Q, eye(shape(1)), R, E, P, eye(shape(2)), U, Q, S, E, V, P, L * Y, E, pinv(E), E', null(E), P);
end
[U, T] = schur([]);
[L, D] = ldl([]);
holds('empty', U, [], T, [], L, [], D, [], hess([]), [], balance([]), [], qz([], []), [], sqrtm([]), [], ...
      logm([]), [], eig([]), zeros(0, 1), sylvester([], [], []), []);
[~, reciprocal] = linsolve([1 2; 2 4], [1; 2]);
[~, failed] = cholupdate(eye(2), [2; 0], '-');
[~, not_a_number] = chol([1 NaN; NaN 1]);
holds('flags', reciprocal, 0, failed, 1, not_a_number, 2, isnan(expm([1 NaN; 0 1])), true(2), isnan(rcond(NaN)), true);
for item = {sample(60, 40), sample(60, 40, true)}
    tall = item{1};
    x = (1:40)';
    deficient = [tall, 2 * tall(:, 1)];
    state = warning('off', 'MATLAB:rankDeficientMatrix');
    holds('basic solution', tall \ (tall * x), x, deficient \ (tall * x), [0; x(2:end); 0.5]);
    warning(state);
end
holds('least norm', lsqminnorm([2 3], 8), [16; 24] / 13, lsqminnorm(diag([1 1e-3]), [1; 1], 0.1), [1; 0]);
holds('rational', null([1 2 3; 1 2 3], 'r'), [-2 -3; 1 0; 0 1]);
holds('triangle only', linsolve([1 9; 2 1], [1; 3], struct('LT', true)), [1; 1]);
[~, ~, conditions] = polyeig(-1, 0, 1);
holds('polyeig', conditions, [1; 1] / sqrt(8));
H = hadamard(12);
holds('named', H(2, :), [1 -1 1 -1 1 1 1 -1 -1 -1 1 -1], isa(pascal(2, 'single'), 'single'), true, ...
      sort(eig(gallery(3))), [1; 2; 3]);

X = reshape(sample(4, 3, true), 2, 2, 3);
Y = reshape(sample(6, 2), 2, 3, 1, 2);
Z = pagemtimes(X, Y);
T = pagemtimes(X, 'ctranspose', Y, 'none');
holds('pages', size(Z), [2 3 3 2], Z(:, :, 3, 2), X(:, :, 3) * Y(:, :, 1, 2), T(:, :, 2, 1), X(:, :, 2)' * Y(:, :, 1), ...
      pagemldivide(X, Z), repmat(Y, [1 1 3]), pagemtimes(pageinv(X), X), pagemrdivide(X, X), ...
      pagetranspose(X), permute(X, [2 1 3]), pagectranspose(X), conj(permute(X, [2 1 3])), ...
      pagemtimes(2, X), 2 * X, pagemtimes(zeros(2, 3, 0), ones(3, 4)), zeros(2, 4, 0));

for attempt = {@() chol([1 2; 2 1]), @() eig(ones(2, 3)), @() eig([1 NaN; 0 1]), @() svd(Inf), @() lu(ones(2, 2, 2)), ...
               @() qr(1, 'sideways'), @() eig(1, eye(2)), @() expm([1 2]), @() hadamard(6), @() pagemtimes(X, ones(2, 2, 2))}
    try
        attempt{1}();
        disp('no error');
    catch problem
        disp(problem.identifier);
    end
end
