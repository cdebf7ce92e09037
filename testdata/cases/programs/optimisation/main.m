% A transport problem by the simplex and interior-point methods, then smooth problems.
supply = [35 50 40]; demand = [45 20 30 30];
cost = [8 6 10 9.5; 9 12 13 7; 14 9.25 16 5];
[m, n] = size(cost);
A = [kron(ones(1, n), eye(m)); kron(eye(n), ones(1, m))];
b = [supply demand]';
[~, independent] = rref(A');
fprintf('rank %d of %d, %d degrees of freedom\n', rank(A), size(A, 1), size(null(A), 2));
problem = struct('A', A(independent, :), 'b', b(independent), 'c', cost(:));

methods = {'simplex', @lp.simplex; 'interior', @lp.interior};
for k = 1:2
    [name, solve] = methods{k, :};
    [x, y] = solve(problem);
    fprintf('%-8s cost %.3f, dual %.3f\n', name, problem.c'*x, problem.b'*y);
end
plan = abs(round(reshape(x, m, n)))
try
    lp.simplex(struct('A', [1 -1], 'b', 1, 'c', [0; -1]));
catch err
    fprintf('%s: %s\n', err.identifier, err.message);
end

% A knapsack, by trying everything
weight = [12 7 11 8 9 6 5]; value = [24 13 23 15 16 11.5 8];
choices = fliplr(dec2bin(0:2^7 - 1) - '0');
[best, row] = max((choices*value').*(choices*weight' <= 30));
fprintf('knapsack %g with items %s\n', best, num2str(find(bitget(row - 1, 1:7))));
tours = perms(2:6); tours = [ones(size(tours, 1), 1), tours];
city = exp(2i*pi*(1:6).^2/13).*(1:6);
fprintf('shortest tour %.4f\n', min(sum(abs(city(tours) - city(circshift(tours, -1, 2))), 2)));

% Smooth problems
rosen = @(x) sum(100*(x(2:end) - x(1:end-1).^2).^2 + (1 - x(1:end-1)).^2);
[x, fval] = fminunc(rosen, [-1.2; 1], optimset('TolFun', 1e-12, 'TolX', 1e-12, 'Display', 'off'));
fprintf('Rosenbrock (%.3f, %.3f), small %d\n', x, fval < 1e-6);
kkt = @(z) [2*(z(1) - 2) + 2*z(3)*z(1); 2*(z(2) - 1) + 8*z(3)*z(2); z(1)^2 + 4*z(2)^2 - 1];
[z, ~, flag] = fsolve(kkt, [1; 0.2; 1], optimset('TolFun', 1e-10, 'TolX', 1e-10, 'Display', 'off'));
fprintf('nearest point of the ellipse (%.4f, %.4f), multiplier %.4f, solved %d\n', z, flag > 0);

% Lasso by ADMM
X = cos((1:30)'*(1:10).^1.5); y = X*full(sparse([2 7], 1, [3 -2], 10, 1));
R = chol(X'*X + 5*eye(10)); [z, u] = deal(zeros(10, 1));
shrink = @(v, t) sign(v).*max(abs(v) - t, 0);
for k = 1:200
    w = R\(R'\(X'*y + 5*(z - u)));
    z = shrink(w + u, 0.2); u = u + w - z;
end
fprintf('coefficient %d = %+.4f\n', [find(z) nonzeros(z)]');
