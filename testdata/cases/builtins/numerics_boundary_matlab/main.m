% Octave lacks these solvers. Each is compared with a solution in closed form.
near = @(name, got, wanted, tolerance) fprintf('%s %d\n', name, max(abs(got(:) - wanted(:))) < tolerance);
x = linspace(0, 1, 21);
layer = bvp4c(@(x, y) [y(2); 400 * y(1)], @(a, b) [a(1) - 1; b(1)], bvpinit(0:0.25:1, [0 0]), bvpset('RelTol', 1e-5));
near('layer', deval(layer, x, 1), sinh(20 * (1 - x)) / sinh(20), 1e-6)
mode = bvp5c(@(x, y, k) [y(2); -k * y(1)], @(a, b, k) [a(1); b(1); a(2) - 1], bvpinit(x, @(x) [x * (1 - x); 1 - 2 * x], 8));
near('eigenvalue', mode.parameters, pi ^ 2, 1e-3)
curved = bvp4c(@(x, y) [y(2); 1.5 * y(1) ^ 2], @(a, b) [a(1) - 4; b(1) - 1], bvpinit(x, [2 0]));
near('nonlinear', curved.y(1, :), 4 ./ (1 + curved.x) .^ 2, 1e-4)

delayed = dde23(@(t, y, past) -past, 1, 1, [0 3], ddeset('RelTol', 1e-6));
near('delay', deval(delayed, 1:3), [0, -1 / 2, -1 / 6], 1e-5)
kicked = dde23(@(t, y, past) past, 1, 0, [0 2], ddeset('InitialY', 1));
near('jump', deval(kicked, 1:2), [1 2], 1e-6)

heat = @(x, t, u, slope) deal(1, slope, 0);
cold = @(xl, ul, xr, ur, t) deal(ul, 0, ur, 0);
u = pdepe(0, heat, @(x) sin(pi * x), cold, x, [0 0.05 0.1]);
near('slab', u(end, :), exp(-pi ^ 2 / 10) * sin(pi * x), 2e-3)
u = pdepe(2, heat, @sinc, cold, x, [0 0.05 0.1]);
near('sphere', u(end, :), exp(-pi ^ 2 / 10) * sinc(x), 5e-3)
u = pdepe(0, @(x, t, u, slope) deal([1; 0], slope, [0; -u(1)]), @(x) [x ^ 2; x ^ 4 / 12], ...
          @(xl, ul, xr, ur, t) deal([0; ul(2)], [1; 0], [-2; ur(2) - t - 1 / 12], [1; 0]), x, 0:2);
near('coupled', u(end, :, :), [x .^ 2 + 4, x .^ 4 / 12 + 2 * x .^ 2], 5e-3)

near('expmv', expmv(sparse([0 9; -9 0]), [0; 1], [1 2 0.5]), [sin(9 * [1 2 0.5]); cos(9 * [1 2 0.5])], 1e-13)
near('v4', griddata([0 1 0 1 0.4], [0 0 1 1 0.3], 1:5, [1 0.4], [0 0.3], 'v4'), [2 5], 1e-10)
[X, Y, Z] = ellipsoid(1, 0, 0, 2, 3, 4, 6);
near('ellipsoid', (X - 1) .^ 2 / 4 + Y .^ 2 / 9 + Z .^ 2 / 16, 1, 1e-14)
[X, Y, Z] = sphere(2);
near('globe', [X(2, :), Z(:, 1)'], [-1 1 -1 -1 0 1], 1e-14)
[X, Y, Z] = cylinder([1 2], 4);
near('cone', [X(2, :), Z(:, 1)'], [2 0 -2 0 2 0 1], 1e-14)
near('options', [bvpget(bvpset('Nmax', 7), 'nmax'), ddeget([], 'RelTol', 3), getfield(statset('MaxIter', 5), 'MaxIter')], [7 3 5], eps)
figure('Visible', 'off');
near('fsurf', max(get(fsurf(@(x, y) x * y, [0 2 0 3]), 'ZData'), [], 'all'), 6, 1e-14)
near('fmesh', min(get(fmesh(@plus), 'ZData'), [], 'all'), -10, 1e-14)
disp(get(fcontour(@hypot, [-1 1]), 'Type'))
disp(get(triplot([1 2 3], [0 1 0], [0 0 1]), 'Type'))
disp(get(trimesh([1 2 3], [0 1 0], [0 0 1], 1:3), 'Type'))
