% Quadrature and optimisers, against answers known in closed form.
near = @(label, value, wanted, tolerance) fprintf('%s: %d\n', label, isequal(size(value), size(wanted)) && all(abs(value(:) - wanted(:)) < tolerance));
near('smooth', [integral(@sin, 0, pi), integral(@sin, pi, 0), integral(@sin, 1, 1), quadgk(@exp, 0, 1)], [2, -2, 0, exp(1) - 1], 1e-12);
near('endless', [integral(@(x) exp(-x .^ 2), -Inf, Inf), integral(@(x) 1 ./ x .^ 2, 2, Inf), integral(@exp, 0, -Inf)], [sqrt(pi), 0.5, -1], 1e-9);
near('singular', [integral(@log, 0, 1), integral(@(x) 1 ./ sqrt(1 - x .^ 2), -1, 1), integral(@(x) x > 0.3, 0, 1)], [-1, pi, 0.7], 2e-6);
near('options', [integral(@(x) abs(x - 0.3), 0, 1, 'Waypoints', 0.3), integral(@(x) cos(200 * x), 0, 1, 'RelTol', 1e-12, 'AbsTol', 0)], [0.29, sin(200) / 200], 1e-13);
near('contour', integral(@(z) 1 ./ z, 1, 1, 'Waypoints', [1i, -1, -1i]), 2i * pi, 1e-10);
near('arrays', [integral(@(x) x ^ 2 * [1 2; 3 4], 0, 3, 'ArrayValued', true), quadv(@(x) [x; 1], 0, 2)], [9 18 2; 27 36 2], 1e-10);
near('older', [quad('sin', 0, pi), quadl(@(x, k) x .^ k, 0, 1, [], [], 3), dblquad(@(x, y) x * y, 0, 1, 0, 2), triplequad(@(x, y, z) x * y + z, 0, 1, 0, 1, 0, 2)], [2, 0.25, 1, 2.5], 1e-6);
near('multiple', [integral2(@(x, y) x .* y, 0, 1, 0, @(x) 1 - x), quad2d(@(x, y) exp(x + y), 0, 1, 0, 1), ...
                  integral3(@(x, y, z) 1 + 0 * x, 0, 1, 0, @(x) x, 0, @(x, y) y)], [1 / 24, (exp(1) - 1) ^ 2, 1 / 6], 1e-8);
warning('off', 'MATLAB:integral:ToleranceNotMet');
integral(@(x) 1 ./ x, 0, 1);
[~, identifier] = lastwarn();
disp(identifier);

quiet = optimset('Display', 'off');
[~, ~, pole] = fzero(@tan, [1 2], quiet);
[missing, ~, no_sign] = fzero(@(x) 2 + sin(x), 0, quiet);
near('fzero', [fzero(@cos, [0 3]), fzero(@(x) x ^ 3 - 8, 10), fzero(@(x, a) x - a, 0, [], 4), pole, no_sign, isnan(missing)], [pi / 2, 2, 4, -5, -6, 1], 1e-14);
near('fminbnd', [fminbnd(@cos, 3, 4, optimset('TolX', 1e-9)), fminbnd(@(x) x, 1, 2)], [pi, 1], 1e-4);
banana = @(x) 100 * (x(2) - x(1) ^ 2) ^ 2 + (1 - x(1)) ^ 2;
[x, ~, flag, output] = fminsearch(banana, [-1.2 1]);
near('fminsearch', [x, flag, output.iterations, output.funcCount], [1, 1, 1, 85, 159], 1e-4); % MATLAB's counts
[~, ~, limited] = fminsearch(banana, [-1.2 1], optimset(quiet, 'MaxIter', 5));
[~, ~, stopped] = fminsearch(banana, [-1.2 1], optimset(quiet, 'OutputFcn', @(x, progress, stage) progress.iteration > 3));
near('stops', [limited, stopped, optimget(optimset('fminbnd'), 'maxiter'), optimget(quiet, 'TolX', 7)], [0, -1, 500, 7], 1e-9);
near('fminunc', [fminunc(banana, [-1.2; 1]), fminunc(@(x) deal(x' * x, 2 * x), [3; 4], optimoptions('fminunc', 'SpecifyObjectiveGradient', true))], [1 0; 1 0], 1e-5);
[~, ~, unsolved] = fsolve(@(x) x ^ 2 + 1, 1, quiet);
near('fsolve', [fsolve(@(x) [x(1) ^ 2 + x(2) ^ 2 - 2; x(1) - x(2)], [3 0.5]), unsolved], [1, 1, -2], 1e-8);
t = 0:0.5:4;
near('fits', [lsqcurvefit(@(p, t) p(1) * exp(p(2) * t), [1 0], t, 3 * exp(-t / 2)), lsqnonlin(@(x) x - [5 -5], [0 0], [-1 -1], [2 2])], [3, -0.5, 2, -1], 1e-7);
near('lsqnonneg', lsqnonneg([1 0; 0 1; 1 1], [2; -1; 1]), [1.5; 0], 1e-12);
refused(@() integral(@(x) 1, 0, 1), @() integral(@sin, 0, 1, 'Tol', 1), @() fzero(@exp, [0 1]), @() optimset('Speed', 1), @() fminsearch(@(x) x, [1 2]));
