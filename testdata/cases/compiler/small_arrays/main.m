% Small arrays held by value: each form, the ways in and out of boxes, and shapes that change.
1;
function show(label, value)
  fprintf('%s %s %dx%d:', label, class(value), size(value, 1), size(value, 2));
  fprintf(' %.10g', value);
  fprintf('\n');
end
function d = swing(t, y)
  d = zeros(2, 1);
  d(1) = y(2);
  d(2) = -sin(y(1)) + t;
end
function d = spin(y)
  d(1) = y(2); d(2) = -y(1); d(2, 1) = 5;
end
function total = spread(x, options)
  total = [0 0 0];
  for i = 1:3
    for j = 1:i
      total = total + options.gain * [norm(x(i, :) - x(j, :)), 1, 2];
    end
  end
end
function [y, slope] = midpoint(f, t, y, h)
  slope = f(t, y);
  y = y + h * f(t + h / 2, y + h / 2 * slope);
end

y = [1; 0]; gain = [2; 3];
pull = @(t, y) gain .* y([2 1]) - t;
for k = 1:3
  [y, slope] = midpoint(@swing, k / 10, y, 0.1);
  y = midpoint(pull, k, y, 0.01);
end
show('steps', [y, slope]);

for k = 1:2
  A = [4 k 0; 1 5 2; k 1 6]; u = [1 -2 k]; w = (k:k + 2)';
  show('algebra', [A * w, A' \ w, (u / A)', inv(A) * ones(3, 1), cross(u', w), diag(A)]);
  show('numbers', [det(A), trace(A), norm(u), dot(u, w), u * w, sqrt(sum(u .^ 2)), length(A)]);
  show('reduced', [sum(A); prod(A); mean(A, 2)'; min(A); max(A, [], 2)'; max([NaN 1 k; 2 NaN 0])]);
  show('expanded', w * u - u + eye(3) ./ w + diag(mod(u, 2)) + max(abs(-u), 1.5));
  show('tests', [any(u > 1), all(u ~= 0 & ~(u > 1)), u < 0]);
  show('pieces', [A(2, :), A(:, end)', A(2:3, k)', reshape(A(1:6), 1, 6), size(u), sum(u > 0)]);
  A(k, :) = u; A(:, 3) = 7; u([3 1 2]) = u; copy = u; copy(k) = 0;
  show('stored', [A; u; copy]);
  show('scaled', [norm([3e200, 4e200] * k), norm([3e-200; 4e-200] * k), det([k 2; k 2])]);
end

% Blocks of a box that is shared, and that grows.
x = reshape(1:60, 20, 3); before = x; track = zeros(1, 3); pages = zeros(2, 2, 2);
for k = 1:3
  rows = [k, 2 * k];
  x(rows, :) = x(rows, :) - x(20, :);
  track(k, :) = x(k, :);
  pages(:, :, k) = [k 1; 2 3] + pages(:, :, 1);
end
show('blocks', [x(1:6, :); before(1, :); track]);
show('pages', pages(:, :));

% Guesses of shapes that fail.
for given = {magic(3), 2; magic(4), 2; magic(3), 2i}'
  show('spread', abs(spread(given{1}, struct('gain', given(2)))));
  show('made', spin([1; 2]));
end
for last = {3, 5}
  v = zeros(1, 3);
  for k = 1:last{1}
    v(k) = k;
    v = 2 * v;
  end
  show('grown', v);
end

for place = [2, 0, 1.5, 21]
  try
    p = [1 2 3];
    p(1:2) = x(place, 2:3);
    show('read', p(place));
  catch
    fprintf('no place %g\n', place);
  end
end
