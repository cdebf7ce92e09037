% Iterative solvers against direct ones. Every line of `holds` must be all ones, by mathematics; the
% flags and the reports follow MATLAB's documentation.
K = gallery('poisson', 5);
n = 25;
H = K + sparse([2 20], [20 2], [1i -1i], n, n);
N = H + sparse(1:n - 1, 2:n, 0.4i, n, n);
b = sample(n, 1, true);
R = ichol(K);
restarted = @(A, b, varargin) gmres(A, b, 7, varargin{:});
for item = {@pcg, H; @minres, H - 3.3 * speye(n); @bicg, N; @bicgstab, N; @cgs, N; @qmr, N; @lsqr, N; restarted, N}'
    [solver, A] = item{:};
    [x, flag, relres] = solver(A, b, 1e-12, 200);
    [y, preconditioned] = solver(A, b, 1e-12, 200, R, R', b);
    [z, ~, zero_relres] = solver(A, 0 * b);
    [~, limited] = solver(A, b, 1e-12, 1);
    [~, singular] = solver(A, b, [], [], @(v, varargin) v / 0);
    holds('solves', x, A \ b, y, x, z, 0 * b, [flag, preconditioned, limited, singular, zero_relres], [0 0 1 2 0], relres <= 1e-12, true);
end
[x, flag] = lsqr([N; K], [b; b], 1e-12, 200);
[y, ~] = bicg(@(v, scale, way) scale * product(N, v, way), b, 1e-12, 100, [], [], [], 2);
[~, indefinite] = pcg(-K, b);
holds('others', x, [N; K] \ [b; b], flag, 0, y, N \ b / 2, indefinite, 4);
x = pcg(2 * eye(2), [1; 0]);
x = pcg(diag([1 3]), [1; 1], 1e-6, 1);

function y = product(A, v, way)
if strcmp(way, 'transp')
    A = A';
end
y = A * v;
end
