%% A bouncing ball, an orbit, and stiff chemistry
clear; warning('off', 'all');
global GRAVITY
GRAVITY = 9.81;

%% Bouncing ball with drag
opts = odeset('Events', @ground, 'RelTol', 1e-8, 'AbsTol', 1e-10, 'MaxStep', 0.02);
y0 = [2; 0]; t0 = 0; T = []; Y = [];
for bounce = 1:3
    [t, y, te, ye, ie] = ode45(@(t,y) ball(t, y, 0.05), [t0 t0+5], y0, opts);
    T = [T; t]; Y = [Y; y];
    fprintf('bounce %d: event %d at t = %.2f, speed %.1f\n', bounce, ie(end), te(end), abs(ye(end,2)));
    t0 = te(end); y0 = [1e-9; -0.8*ye(end,2)];
end
fprintf('highest point %.2f, time is sorted: %d\n', max(Y(:,1)), issorted(T));

%% Kepler: invariants on a fixed output grid
ecc = 0.5;
kepler = @(~, z) [z(3:4); -z(1:2)/norm(z(1:2))^3];
z0 = [1-ecc, 0, 0, sqrt((1+ecc)/(1-ecc))];
solvers = {@ode45, @ode23};
for s = 1:length(solvers)
    [t, z] = feval(solvers{s}, kepler, linspace(0, 2*pi, 9), z0, odeset('RelTol', 1e-7, 'AbsTol', 1e-9));
    r = sqrt(sum(z(:,1:2).^2, 2));
    energy = sum(z(:,3:4).^2, 2)/2 - 1./r;
    fprintf('%s: r =%s, energy %.4f\n', func2str(solvers{s}), sprintf(' %.3f', r(1:5)), mean(energy));
end
anomaly = fzero(@(E) E - ecc*sin(E) - pi/2, [0 pi]);
fprintf('Kepler''s equation gives r = %.3f\n', 1 - ecc*cos(anomaly));

%% Robertson's reactions
k = num2cell([0.04 3e7 1e4]); [k1, k2, k3] = deal(k{:});
rober = @(t, y) [-k1*y(1) + k3*y(2)*y(3)
                  k1*y(1) - k3*y(2)*y(3) - k2*y(2)^2
                  k2*y(2)^2];
jac = @(t, y) [-k1  k3*y(3)  k3*y(2); k1  -k3*y(3)-2*k2*y(2)  -k3*y(2); 0  2*k2*y(2)  0];
stiff = odeset('RelTol', 1e-5, 'AbsTol', 1e-9);
stiff = odeset(stiff, 'Jacobian', jac);
sol = ode23s(rober, [0 40], [1; 0; 0], stiff);
fprintf('%s to t = %g: %.3f %.2e %.3f, mass %.6f\n', sol.solver, sol.x(end), sol.y(:,end), sum(sol.y(:,end)));
ev = sort(real(eig(jac(0, sol.y(:,end)))));
fprintf('stiffness ratio 10^%d with tolerance %g\n', round(log10(ev(1)/ev(2))), odeget(stiff, 'RelTol'));

%% Heat equation by lines, with a mass matrix
n = 9; h = 1/(n+1); x = h*(1:n)';
M = h/6*toeplitz([4 1 zeros(1,n-2)]); K = toeplitz([2 -1 zeros(1,n-2)])/h;
[t, u] = ode23s(@(t,u) -K*u, [0 0.1], sin(pi*x), odeset('Mass', M, 'MStateDependence', 'none', 'RelTol', 1e-5));
exact = expm(-0.1*(M\K))*sin(pi*x);
fprintf('centre %.3f (exponential %.3f), heat %.3f\n', u(end,5), exact(5), trapz([0; x; 1], [0 u(end,:) 0]));

%% Order of a home-made Runge-Kutta
for N = 10*2.^(0:2)
    y = 1; dt = 1/N; g = @(t,y) -2*t*y;
    for t = (0:N-1)*dt
        a = g(t,y); b = g(t+dt/2, y+dt/2*a); c = g(t+dt/2, y+dt/2*b); d = g(t+dt, y+dt*c);
        y = y + dt*(a + 2*b + 2*c + d)/6;
    end
    fprintf('N = %2i  error = %8.2E\n', N, abs(y - exp(-1)));
end
