% P1 finite elements for -div(k grad u) = f on an L-shaped plate, with Dirichlet and Neumann edges.
clear all; close all; clc
format short g

uex = @(x,y) sin(pi*x).*cos(pi*y) + x.*y;
f   = @(x,y) 2*pi^2*sin(pi*x).*cos(pi*y);
gN  = @(x,y) -pi*sin(pi*x).*sin(pi*y) + x;      % du/dy on the top edge

[X,Y] = meshgrid(-1:0.5:1);
id = reshape(1:numel(X), size(X));
sw = id(1:end-1,1:end-1); se = id(1:end-1,2:end); nw = id(2:end,1:end-1); ne = id(2:end,2:end);
p = [X(:) Y(:)];
t = [sw(:) se(:) ne(:); sw(:) ne(:) nw(:)];
c = (p(t(:,1),:) + p(t(:,2),:) + p(t(:,3),:))/3;
t(c(:,1) > 0 & c(:,2) < 0, :) = [];
[used,~,j] = unique(t);
p = p(used,:); t = reshape(j, [], 3);

fprintf('%6s %6s %7s %10s %10s\n', 'nodes', 'elems', 'nnz', 'L2', 'max');
err = []; h = [];
for level = 1:4
    [p,t] = refine(p,t);
    N = size(p,1);
    [K,M,area] = assemble(p,t);
    e = sort([t(:,[1 2]); t(:,[2 3]); t(:,[3 1])], 2);
    [e,~,k] = unique(e, 'rows');
    bnd = e(accumarray(k,1) == 1, :);
    top = all(abs(reshape(p(bnd,2), [], 2) - 1) < 10*eps, 2);
    fixed = unique(bnd(~top,:));
    free = setdiff(1:N, fixed);

    b = M*f(p(:,1),p(:,2));
    for ed = bnd(top,:)'
        mid = mean(p(ed,:));
        b(ed) = b(ed) + norm(diff(p(ed,:)))*gN(mid(1),mid(2))/2;
    end
    u = sparse(N,1);
    u(fixed) = uex(p(fixed,1), p(fixed,2));
    b = b - K*u;
    u(free) = K(free,free) \ b(free);
    d = full(u) - uex(p(:,1),p(:,2));
    err(end+1) = sqrt(d'*M*d); h(end+1) = sqrt(2*max(area)); %#ok<SAGROW>
    fprintf('%6d %6d %7d %10.3e %10.3e\n', N, length(t), nnz(M), err(end), norm(d,inf));
end
rate = polyfit(log(h), log(err), 1);
fprintf('order %.2f, area %g, symmetric %d\n', rate(1), full(sum(sum(M))), issymmetric(K, 1e-12));

% The same by a penalty, and by Cholesky after reordering
Kp = K; bp = b + K*sparse(fixed, 1, uex(p(fixed,1),p(fixed,2)), N, 1);
Kp(sub2ind([N N], fixed, fixed)) = 1e14;
bp(fixed) = 1e14*u(fixed);
fprintf('penalty agrees: %s\n', mat2str(norm(Kp\bp - u) < 1e-8));
A = K(free,free);
q = symamd(A); r = symrcm(A);
R = chol(A(q,q));
x(q,1) = R \ (R' \ b(free(q)));
[i1,j1] = find(A); [i2,j2] = find(A(r,r));
fprintf('Cholesky agrees: %d, less fill: %d, narrower band: %d\n', norm(x - u(free)) < 1e-10, ...
        nnz(R) < nnz(chol(A)), max(abs(i2-j2)) < max(abs(i1-j1)));

% Modes of the membrane
in = true(N,1); in(bnd) = false;
lambda = sort(eigs(K(in,in), M(in,in), 4, 'sm'));
disp('Lowest eigenvalues:'), disp(num2str(lambda', '%10.4f'))
[~,near] = min(hypot(p(:,1)+.5, p(:,2)-.25));
disp(['u(-0.5,0.25) = ' num2str(full(u(near)), 5)])
