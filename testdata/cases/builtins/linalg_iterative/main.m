% The iterative solvers take the steps that Octave's take.
K = gallery('poisson', 6);
n = 36;
N = K + sparse(1:n - 1, 2:n, 0.4, n, n);
b = sample(n, 1);
R = ichol(K);
[L, U] = ilu(N);
for item = {@pcg, K, R, R'; @bicgstab, N, L, U; @cgs, N, L, U}'
    [solver, A, M1, M2] = item{:};
    for options = {{1e-8, 100}, {1e-8, 100, M1, M2}, {[], 3, [], [], b}}
        [x, flag, relres, iter, resvec] = solver(A, b, options{1}{:});
        show(func2str(solver), x(1:2), flag, relres, iter, resvec(1:3));
    end
end
for options = {{[], 1e-8, n}, {5, 1e-8, 20}, {4, 1e-8, 20, L, U}, {3, 1e-8, 2}}
    [x, flag, relres, iter, resvec] = gmres(N, b, options{1}{:});
    show('gmres', x(1:2), flag, relres, iter, resvec(1:3));
end
[x, flag, ~, iter] = pcg(@(v) K * v, b, 1e-8, 100, @(v) v / 4);
show('functions', x(1:2), flag, iter);
