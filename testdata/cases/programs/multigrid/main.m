function main
% Multigrid as a solver and as a preconditioner, against incomplete factorisations.
n = 31;
A = gallery('poisson', n);
b = A*cos((1:n^2)'/7);
levels = hierarchy(A, n);
fprintf('levels: %s, operator complexity %.3f\n', mat2str([levels.n]), ...
    sum(arrayfun(@(l) nnz(l.A), levels))/nnz(A));
work = 0;

for smoother = {'jacobi', 'gauss-seidel'}
    for gamma = 1:2
        x = zeros(size(b)); res = norm(b);
        while res(end) > 1e-8*res(1) && numel(res) < 50
            x = cycle(1, x, b);
            res = [res norm(b - A*x)];
        end
        shape = 'VW';
        fprintf('%-13s %c-cycle: %2d its, factor %.3f\n', smoother{1}, shape(gamma), numel(res)-1, ...
            (res(end)/res(1))^(1/(numel(res)-1)));
    end
end
fprintf('work units %.1f\n', work/nnz(A));

gamma = 1;
L = ichol(A);
Lm = ichol(A, struct('type', 'nofill', 'michol', 'on'));
D = diag(diag(A));
precs = {'none', {}; 'Jacobi', {D}; 'SSOR', {tril(A)/D, triu(A)}; 'IC(0)', {L, L'}; ...
         'MIC(0)', {Lm, Lm'}; 'MG', {@(r) cycle(1, 0*r, r)}};
for k = 1:size(precs, 1)
    [x, flag, relres, iter, resvec] = pcg(A, b, 1e-6, 200, precs{k,2}{:});
    fprintf('pcg %-7s flag %d, %3d its, %d residuals, ok %d\n', precs{k,1}, flag, iter, length(resvec), relres <= 1e-6);
end

% Convection makes it unsymmetric
e = ones(n,1);
C = A + 0.4*kron(speye(n), spdiags([-e e], [-1 0], n, n));
setup.type = 'nofill';
[L, U] = ilu(C, setup);
exact = C\b;
[x, flag, ~, it] = gmres(C, b, 10, 1e-8, 50, L, U);
report('gmres(10)', x, flag); fprintf('  outer %d, inner %d\n', it);
[x, flag] = bicgstab(@(v) C*v, b, 1e-8, 100, L, U); report('bicgstab', x, flag);
[x, flag] = qmr(C, b, 1e-8, 100, L, U);             report('qmr', x, flag);
[x, flag] = cgs(C, b, 1e-8, 100, L, U);             report('cgs', x, flag);
fprintf('norm %.2f, condition %.0f\n', normest(A, 1e-8), eigs(A, 1)/eigs(A, 1, 0));

    function x = cycle(l, x, rhs)
        Al = levels(l).A;
        if l == numel(levels), x = Al\rhs; return, end
        x = relax(Al, x, rhs, @tril);
        rc = levels(l).P'*(rhs - Al*x);
        ec = zeros(size(rc));
        for visit = 1:gamma, ec = cycle(l+1, ec, rc); end
        x = relax(Al, x + levels(l).P*ec, rhs, @triu);
    end

    function x = relax(Al, x, rhs, part)
        work = work + nnz(Al);
        switch smoother{1}
            case 'jacobi', x = x + 0.8*(rhs - Al*x)./diag(Al);
            otherwise,     x = x + part(Al)\(rhs - Al*x);
        end
    end

    function report(name, x, flag)
        fprintf('%-10s flag %d, accurate %d\n', name, flag, norm(x - exact) < 1e-5*norm(exact));
    end
end

function levels = hierarchy(A, n)
levels = struct('A', {}, 'P', {}, 'n', {});
while true
    levels(end+1).A = A;
    levels(end).n = n;
    if n <= 3, break; end
    P = spdiags(repmat([1 2 1]/2, n, 1), -1:1, n, n);
    P = P(:, 2:2:end);
    levels(end).P = kron(P, P);
    A = levels(end).P'*A*levels(end).P;
    n = (n - 1)/2;
end
end
