% Core Octave lacks these solvers. Each answer follows by hand from the optimality conditions.
show = @(varargin) disp(mat2str(round(1e4 * cell2mat(cellfun(@(v) v(:)', varargin, 'UniformOutput', false))) / 1e4 + 0));
[x, value, flag, ~, lambda] = linprog([-3 -5], [1 0; 0 2; 3 2], [4 12 18], [], [], [0 0]);
show(x, value, flag, lambda.ineqlin)
[x, ~, ~, ~, lambda] = linprog([1 2 3], [], [], [1 1 1; 2 2 2], [1 2], [-Inf 0 0], [0.25 Inf 1]);
show(x, lambda.lower, lambda.upper)
[x, ~, flag] = linprog(1, [1; -1], [1 -2]);
show(numel(x), flag)
[~, ~, flag] = linprog([1 1], [1 -1], 0, [], [], [], [], optimoptions('linprog', 'Display', 'off'));
show(flag)
[x, value] = intlinprog([-5 -8], 1:2, [1 1; 5 9], [6 45], [], [], [0 0]);
show(x, value)
[x, value, ~, ~, lambda] = quadprog([1 -1; -1 2], [-2 -6], [1 1; -1 2; 2 1], [2 2 3]);
show(x, value, lambda.ineqlin)
[~, ~, flag] = quadprog([1 0; 0 -1], [0 0]);
show(flag, quadprog([1 0; 0 0], [-1 -1], [], [], [], [], [], [9 4]))
[x, squares] = lsqlin(eye(3), [1 0.5 -1], [], [], [1 1 1], 1, zeros(3, 1));
show(x, squares)
[x, value, flag, ~, lambda] = fmincon(@sum, [1 0], [], [], [], [], [], [], @(x) deal(x * x' - 2, []));
show(x, value, sign(flag), lambda.ineqnonlin)
show(fmincon(@(p) sum(p .* log(p)), [0.7; 0.2; 0.1], [], [], [1 1 1], 1, [1e-9 1e-9 0.5]))
[~, ~, flag] = fmincon(@(x) x, 1, [], [], [], [], [], [], @(x) deal([], x ^ 2 + 1));
show(flag)
% A straight line through (0, 0), (1, 2), (2, 1), (3, 3): t(0.975, 2) is 4.30265.
[beta, residual, jacobian, covariance, variance] = nlinfit(0:4, [0 2 1 3 NaN], @(b, x) b(1) + b(2) * x, [1 1]);
show(beta, covariance, variance, nlparci(beta, residual, 'Jacobian', jacobian))
