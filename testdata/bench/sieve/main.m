% Integer work: a sieve, Collatz sequences, digits, common divisors, and arrays of integer classes.
tic;
n = 5000000;
is_prime = true(1, n);
for p = 2:floor(sqrt(n))
  if is_prime(p)
    for multiple = p * p:p:n
      is_prime(multiple) = false;
    end
  end
end
total = nnz(is_prime);
for first = 1:50000
  x = first;
  while x ~= 1
    if mod(x, 2) == 0
      x = x / 2;
    else
      x = 3 * x + 1;
    end
    total = total + 1;
  end
end
m = 500000;
pixels = zeros(1, m, 'uint8'); sums = zeros(1, m, 'int32');
for k = 1:m
  rest = k;
  while rest > 0
    pixels(k) = pixels(k) + mod(rest, 10);
    rest = floor(rest / 10);
  end
  total = total + (gcd(k, 360360) == 1) + bitget(k, 3);
end
for pass = 1:20
  for k = 2:m
    sums(k) = idivide(sums(k - 1), int32(3)) + int32(bitshift(pixels(k), -1)) * pass;
  end
  total = total + double(sums(m));
end
fprintf('result %.8e\nseconds %.6f\n', total, toc);
