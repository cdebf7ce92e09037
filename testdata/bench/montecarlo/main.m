% Generators written with 64-bit and 32-bit integers, and an Ising model that uses rand and randi.
tic;
state = uint64(88172645463325252); small = uint32(2463534242); lcg = uint64(1);
hits = 0;
for k = 1:10000000
  state = bitxor(state, bitshift(state, 13));
  state = bitxor(state, bitshift(state, -7));
  state = bitxor(state, bitshift(state, 17));
  small = bitxor(small, bitshift(small, 13));
  small = bitxor(small, bitshift(small, -17));
  small = bitxor(small, bitshift(small, 5));
  lcg = mod(1664525 * lcg + 1013904223, 2^32);
  x = double(bitshift(state, -11)) / 2^53;
  y = double(small) / 2^32;
  z = double(lcg) / 2^32;
  hits = hits + (x^2 + y^2 + z^2 < 1);
end
rng(1);
n = 64; beta = 0.42; spin = ones(n);
for step = 1:2000000
  i = randi(n); j = randi(n);
  around = spin(mod(i, n) + 1, j) + spin(mod(i - 2, n) + 1, j) + ...
           spin(i, mod(j, n) + 1) + spin(i, mod(j - 2, n) + 1);
  change = 2 * spin(i, j) * around;
  if change <= 0 || rand < exp(-beta * change)
    spin(i, j) = -spin(i, j);
  end
end
fprintf('result %.6e\nseconds %.6f\n', hits + sum(spin(:)), toc);
