% Complex scalars: a Julia set, Newton's method for z^3 = 1, and a Fourier sum into a complex array.
n = 400; limit = 100; c = -0.8 + 0.156i;
tic;
total = 0;
for col = 1:n
  for row = 1:n
    z = (-1.5 + 3 * col / n) + 1i * (-1 + 2 * row / n);
    k = 0;
    while k < limit && abs(z) <= 2
      z = z^2 + c;
      k = k + 1;
    end
    total = total + k;
  end
end
found = zeros(n, n);
for col = 1:n
  for row = 1:n
    z = complex(-1 + 2 * col / n + 1e-3, -1 + 2 * row / n);
    for k = 1:8
      z = z - (z^3 - 1) / (3 * z^2);
    end
    found(row, col) = z;
  end
end
spectrum = zeros(1, n);
for k = 1:n
  w = exp(-2i * pi * (k - 1) / n);
  turn = 1;
  for pass = 1:25
    for m = 1:n
      spectrum(k) = spectrum(k) + found(m, pass) * turn;
      turn = turn * w;
    end
  end
end
fprintf('result %.4e\nseconds %.6f\n', total + abs(spectrum(1)) + abs(spectrum(2)), toc);
