% Conjugate gradients on a sparse matrix, written with whole vectors.
m = 300; n = m * m;
line = spdiags(ones(m, 1) * [-1, 2, -1], -1:1, m, m);
A = kron(line, speye(m)) + kron(speye(m), line);
tic;
x = zeros(n, 1); r = ones(n, 1); p = r; old = r' * r;
for step = 1:400
  q = A * p;
  alpha = old / (p' * q);
  x = x + alpha * p;
  r = r - alpha * q;
  next = r' * r;
  p = r + next / old * p;
  old = next;
end
fprintf('result %.6e\nseconds %.6f\n', sum(x), toc);
