% The ODE solvers, against solutions known in closed form.
spring = @(t, y) [y(2); -y(1)];
for solver = {@ode45, @ode23, @ode113, @ode15s, @ode23s, @ode23t, @ode23tb}
    solve = solver{1};
    tight = odeset('RelTol', 1e-6, 'AbsTol', 1e-8);
    [t, y] = solve(spring, [0 5], [0 1], tight);
    [given, back] = solve(spring, [0 -0.5 -2], [0 1], tight);
    [values, slopes] = deval(solve(spring, [0 2], [0 1], tight), [0 0.7 2], 1);
    [~, z, te, ye, ie] = solve(spring, [0 9], [0 1], odeset(tight, 'Events', @(t, y) deal([y(2); y(1) + 0.5], [0; 1], [0; -1])));
    [~, heavy] = solve(@(t, y, k) -k * y, [0 1], [1; 1], odeset(tight, 'Mass', [2 0; 0 4]), 2);
    errors = [norm(y - [sin(t), cos(t)], Inf), norm(back(:, 1) - sin(given)), norm([values - sin([0 0.7 2]), slopes - cos([0 0.7 2])]), ...
              norm([te - [pi / 2; 7 * pi / 6]; ie - [1; 2]; z(end, 1) + 0.5; ye(2, 1) + 0.5]), norm(heavy(end, :) - exp([-1 -0.5]))];
    fprintf('%s: %s\n', func2str(solve), mat2str([errors < 2e-4, t(end) == 5, numel(given) == 3]));
end

% With the defaults, an easy problem takes ten steps of a tenth of the span, each refined to four.
[t, y] = ode45(@(t, y) 2 * t, [0 5], 0);
fprintf('defaults: %d %d\n', numel(t), norm(y - t .^ 2) < 1e-12);
[t, ~] = ode45(@(t, y) 0, [0 1], 1, odeset('Refine', 1, 'MaxStep', 0.25));
[stopped, ~] = ode45(@(t, y) 0, [0 10], 1, odeset('OutputFcn', @(t, y, flag) any(t > 2.5)));
[~, level] = ode45(@(t, y) -1, [0 3], 1, odeset('NonNegative', 1));
[~, turned] = ode45(@(t, y) 1i * y, [0 pi], 1);
fprintf('options: %s %g %d %d %g\n', mat2str(t'), stopped(end), min(level) == 0, abs(turned(end) + 1) < 1e-3, odeget(odeset('reltol', 0.5), 'RelTol'));

% Robertson's reactions; the values at t = 40 are from Octave's lsode.
rates = @(y) [-0.04 * y(1) + 1e4 * y(2) * y(3); 0.04 * y(1) - 1e4 * y(2) * y(3) - 3e7 * y(2) ^ 2];
options = odeset('RelTol', 1e-5, 'AbsTol', [1e-8 1e-12 1e-8]);
stiff = @(t, y) [rates(y); 3e7 * y(2) ^ 2];
algebraic = @(t, y) [rates(y); sum(y) - 1];
for solution = {ode15s(stiff, [0 4e6], [1 0 0], options), ode23s(stiff, [0 4e6], [1 0 0], options), ...
                ode15s(algebraic, [0 4e6], [1 0 0.1], odeset(options, 'Mass', diag([1 1 0])))}
    fprintf('stiff: %.3f %.2e %.3f %d\n', deval(solution{1}, 40), numel(solution{1}.x) < 2000);
end

% The heat equation on a grid, whose lowest mode decays at a known rate.
n = 40;
second = (diag(ones(n - 1, 1), 1) + diag(ones(n - 1, 1), -1) - 2 * eye(n)) * (n + 1) ^ 2;
lowest = sin(pi * (1:n)' / (n + 1));
decayed = lowest * exp(-0.4 * (n + 1) ^ 2 * sin(pi / 2 / (n + 1)) ^ 2);
for hint = {{'JPattern', second ~= 0}, {'Jacobian', second}, {'Jacobian', @(t, u) second}, {'BDF', 'on', 'MaxOrder', 2}}
    heat = ode15s(@(t, u) second * u, [0 0.1], lowest, odeset(hint{1}{:}));
    fprintf('heat: %d %d\n', norm(heat.y(:, end) - decayed, Inf) < 2e-3, heat.stats.nsteps < 30);
end

warning('off', 'MATLAB:ode45:IntegrationTolNotMet');
[t, ~] = ode45(@(t, y) y ^ 2, [0 2], 1);
[~, identifier] = lastwarn();
fprintf('%.2f %s\n', t(end), identifier);
refused(@() ode45(spring, [0 0], [0 1]), @() ode45(spring, [0 1], [0 1 2]), @() odeset('Order', 1), @() deval(solution{1}, -1));
