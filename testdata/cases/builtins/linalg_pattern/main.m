% Matchings, blocks and elimination trees, and the rarer test matrices and solvers.
S = sparse([1 1 2 3 3 4 5 5 2 4], [1 4 2 3 5 1 5 3 5 4], 1:10);
for A = {S, S(1:3, :), S(:, [1 4 2]), sparse(2, 3), full(S), sparse(1)}
    [p, q, r, s] = dmperm(sparse(A{1}));
    fprintf('%d %s\n', sprank(sparse(A{1})), mat2str([dmperm(sparse(A{1})), p, q, r, s]));
end
P = gallery('poisson', 3);
[count, height, parent, post] = symbfact(P);
disp([count, parent, post]'), disp(height)
disp([etree(S + S'); etree(S, 'col'); symbfact(S, 'col')'])
N = [1 2; 2.001 1];
disp([issymmetric(N, 1e-2), issymmetric(N, 1e-4), ishermitian(sparse(N), 1e-2), issymmetric([NaN 1; 2 1], 9)])
for name = {'cauchy', 'fiedler', 'clement', 'lotkin', 'parter', 'triw', 'prolate'}
    disp(mat2str(round(1e4 * gallery(name{1}, 4)) + 0))
end
C = P + triu(P, 1) / 2;
[x, flag] = tfqmr(C, (1:9)', 1e-10, 30, tril(C));
fprintf('%.6f ', x, flag); fprintf('\n');
