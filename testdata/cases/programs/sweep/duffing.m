function out = duffing(zeta, omega, force)
% Steady amplitude, by a semi-implicit Euler method.
perPeriod = 40; dt = 2*pi/omega/perPeriod;
x = zeros(1, 12*perPeriod); v = 0;
for n = 1:length(x) - 1
    v = v + dt*(force*cos(omega*n*dt) - 2*zeta*v - x(n) - 0.5*x(n)^3);
    x(n + 1) = x(n) + dt*v;
end
out.zeta = zeta; out.omega = omega;
out.trace = single(x(end - perPeriod + 1:end));
out.peak = max(abs(x(end - perPeriod + 1:end)));
