% A variable that holds a range, as a subscript alone and with an offset.
n = 7;
u = (1:n) .^ 2; inner = 2:n - 1;
for pass = 1:2
  u(inner) = u(inner + 1) - u(inner - 1) + u(inner) / 2;
  n = n - 3;   % which the range must not see
end
fprintf('%g ', u); fprintf('\n');

% Limits that are not whole, steps, and empty ranges.
for limit = [0.5, 3.9, 5]
  head = 1:limit; back = 6:-2:2;
  fprintf('%g ', size(u(head + 1)), u(1 + head), u(back - 1)); fprintf('\n');
end

% Halves become whole, and an integer range saturates.
x = 1:300;
halves = 0.5:2.5; bytes = 253:uint8(255);
for pass = 1:2
  fprintf('%g ', x(halves + 0.5), x(bytes + pass)); fprintf('\n');
end

% It is assigned again, or changed, on some passes.
part = 1:2;
for pass = 1:4
  if pass == 2, part = 3:5; end
  if pass == 4, part(1) = 9; end
  fprintf('%g ', x(part + 10));
end
fprintf('\n');

% Compressed rows, and a slice that grows its array.
starts = [1, 3, 3, 6]; cols = [1, 3, 1, 2, 3]; values = [2, 4, 6, 8, 10]; y = [];
for row = 1:3
  k = starts(row):starts(row + 1) - 1;
  y(k + 1) = sum(values(k) .* u(cols(k)));
end
fprintf('%g ', y); fprintf('\n');

for pass = 1:2
  try
    fprintf('%g ', u(inner + pass));
  catch
    fprintf('out of bounds');
  end
end
fprintf('\n');
