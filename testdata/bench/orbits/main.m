% Pair forces by rows: slices of three, their norm, and updates of rows, in a function.
n = 400; dt = 1e-4;
k = (1:n)';
x = [cos(k), sin(2 * k), cos(3 * k)];
v = zeros(n, 3);
mass = 1 + mod(k, 3);
tic;
for step = 1:200
  v = v + dt * accelerations(x, mass);
  x = x + dt * v;
end
fprintf('result %.6e\nseconds %.6f\n', sum(v(:) .^ 2), toc);
