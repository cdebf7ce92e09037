% A simulation whose whole state is one struct, updated field by field in a step function.
s.n = 200; s.t = 0; s.dt = 0.1; s.peak = 0;
s.u = zeros(s.n); s.v = zeros(s.n);
s.u(s.n / 2, s.n / 2) = 1;
tic;
for k = 1:3000
  s = advance(s);
end
fprintf('result %.6e\nseconds %.6f\n', s.t + s.peak + sum(s.u(:) .^ 2), toc);
