% Complex scalars, 64-bit integers, bits and chars in typed loops, and vectors that change at their end.
z = 0; w = zeros(1, 3);
for k = 1:3
  z = z^2 + (0.5 - 0.25i);
  w(k) = z / (k - 2i) + root(2 - k);
  fprintf('%.12g ', real(w(k)), imag(w(k)), abs(z), isreal(z * conj(z)), isreal(complex(k, 0)));
end
for k = 1:3
  w(k) = real(w(k));
  fprintf('%d', isreal(w));
end
fprintf('\n');

state = uint64(1); seen = zeros(1, 3, 'int64');
for k = 1:3
  state = bitxor(state, bitshift(state, 21 * k));
  seen(k) = int64(state) - intmax('int64') + k;
  fprintf('%d %d %d ', mod(state * 3, 1000003), state / 7 > 1e6, seen(k) * 2 == intmin('int64'));
  fprintf('%d ', bitshift(uint8(100), k), bitget(5, k), gcd(12, k + 2), int8(100) + 10 * k, ...
          idivide(int32(-7), int32(k), 'floor'), floor((k - 3) / 2), ceil(k / 2), 3^k);
end
fprintf('\n');

text = 'a Z,7';
for k = 1:numel(text)
  switch text(k)
    case {',', ';'}
      fprintf('mark ');
    otherwise
      fprintf('%d%d%s ', isspace(text(k)), isletter(text(k)), upper(text(k)));
  end
end
fprintf('\n');

row = []; column = [];
for k = 1:6
  row = [row, k];
  column = [column; k];
  kept = row;
  if mod(k, 3) == 0
    row(end) = [];
    column(1) = [];
  end
end
disp(mat2str(row)); disp(mat2str(column)); disp(mat2str(kept));

for k = int8(125):127
  fprintf('%s %d %d %d ', class(k), k + 1, isprime(double(k)), abs(randi([-2, -1]) + 1.5) == 0.5);
end
fprintf('\n');

% A loop's view of an array must follow its growth, and its parting from a copy.
heap = 1:4; before = heap; place = 1;
while place < 20
  heap(place) = heap(1) + place;
  place = 2 * place + 1;
end
disp(mat2str(heap)); disp(mat2str(before));
for k = 1:numel(column) - 1
  column([k, k + 1]) = column([k + 1, k]);
end
disp(mat2str(column));

function y = root(x)
  y = sqrt(x);
end
