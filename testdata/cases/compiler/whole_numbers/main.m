% Doubles that the compiler keeps as C integers still behave as doubles.
for k = 0:1
  fprintf('%g %g %g ', 1 / (k * -1), 1 / -k, 1 / (k - k));
end
fprintf('\n');
p = 1; s = 2^53 - 3;
for k = 1:70, p = p * 2; end
for k = 1:6, s = s + 1; end
fprintf('%.0f %.0f\n', p, s);
a = 0; b = 1;
for k = 1:100, t = a + b; a = b; b = t; end
fprintf('%.17g\n', a);
for k = -3:3, fprintf('%d/%d/%d/%d ', mod(k, 3), rem(k, 3) + 0, mod(k, -2), mod(k, 0)); end
fprintf('\n');
for k = 2^52 + (0:1), fprintf('%.0f ', k + k + 1); end
for k = 2^53 - 2:2^53, fprintf('%.0f ', k + 1); end
fprintf('\n');
n = 0;
for k = 1:Inf
  n = n + k^2;
  if n > 1e12, break; end
end
fprintf('%d %d\n', k, n);
for k = 1:3
  fprintf('%d %d %d %d %d; ', int8(100) * k, uint8(k) - 2, bitand(k, 2), bitxor(k, 5), abs(-k));
end
fprintf('\n');
x = single(0); y = 0;
for k = 1:3, x = x + 0.1; y = y + double(single(k / 10)); end
fprintf('%.17g %.17g %d\n', x, y, single(0.1) == 0.1);
fprintf('%.15g\n', acosh(2));
fprintf('%.0f\n', 40000000 * 40000000);
flag = rand > 2; fprintf('%g\n', 1 / (0 * 0.5 - flag));
fprintf('%g ', mod(single(1), single(0.1)), rem(single([1 0.25]), 0.1)); fprintf('\n');

% An integer has no negative zero, even when it is stored among doubles.
stored = ones(1, 40);
for k = 1:numel(stored)
    stored(k) = int32(-k / 100);
end
fprintf('%g\n', sum(1 ./ stored));

% A NaN that the C compiler can see is no whole number either.
for k = 1:2
    try
        for place = 1:NaN
        end
    catch problem
        disp(problem.identifier);
    end
end
