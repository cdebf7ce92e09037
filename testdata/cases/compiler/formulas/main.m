% Fused expressions: overlapping slices in every direction, expansion, reductions, and operands that
% make a kernel decline. The numbers are whole, so every result is exact.
digest = @(x) fprintf('%s %s %.0f\n', class(x), mat2str(size(x)), ...
                      sum(mod((1:numel(x))', 97) .* (real(double(x(:))) + 3 * imag(double(x(:))))));
fill = @(varargin) reshape(mod((1:prod([varargin{:}])) .^ 2, 23) - 7, varargin{:});

v = fill(1, 3000);
for shift = [-1100 -513 -1 0 1 700]
    k = 1200:2200;
    v(k) = v(k + shift) - 2 * v(k);
    v(2:2:end) = mod(v(1:2:end - 1) + v(end:-2:2), 50);
    v(3:3:end) = v(3:3:end) - v(1:3:end - 2);
    v(end:-1:2) = v(end - 1:-1:1) + 1;
    digest(v);
end

for sizes = [5 700 40; 700 5 40]
    u = fill(sizes(1), sizes(2));
    for step = 1:2
        u(2:end - 1, 2:end - 1) = u(1:end - 2, 2:end - 1) + u(3:end, 2:end - 1) - u(2:end - 1, 1:end - 2) + u(2:end - 1, 3:end);
        u(:, 4:end) = u(:, 1:end - 3) - u(:, 1);
        u(2, :) = u(2, :) - 3 * u(1, :);
        u(:, 2) = mod(u(:, 3) .* u(:, 1), 11);
        u(3:4, :) = u(2:3, end:-1:1) + (u(1, :) > 0);
        u = mod(u, 17) - u(1, :) .* u(:, 1);
        u = mod(u(end:-1:1, :), 13) + 1;
        u(1:3, 1) = u(1, 1:3) * 2;
    end
    digest(u);
end

w = fill(6, 7, 8);
for step = 1:2
    w(2:5, 2:6, 2:7) = w(2:5, 2:6, 1:6) - w(1:4, 2:6, 2:7) + w(2:5, 3:7, 3:8);
    w(2, :, :) = mod(w(3, :, :) .* w(1, 1, :), 9);
    w(:, 1:7) = w(:, 50:56) + 1;
    digest(w - w(:, 1, 1) .* w(1, 1, :));
    digest(w(5:9) + w(1:5)' * 2);
end

kinds = {fill(1, 900), fill(900, 1), fill(30, 30), fill(1, 900) > 0, char(fill(1, 9) + 80), 3, [], ...
         zeros(0, 3), int8(fill(2, 3)), single(fill(2, 3)), fill(2, 3) + 1i, fill(2, 2, 2, 2), NaN(1, 3)};
for k = 1:numel(kinds)
    x = kinds{k};
    digest(2 * x - x .* (real(x) > 1) + kinds{6} * x);
    digest(real(max(x, x) + 0) > 2 | x == 1);
    if ~isinteger(x), digest(sum(x .* x - 1)); end
    digest(max(abs(x - 3))); digest(min(x .* x + 1));
    digest(any(x + 1 > 9)); digest(all(x - 1 < 99));
    if isfloat(x), digest(sqrt(x .* x .* sign(real(x))) + 1); end
end

for n = [1 5 40]
    A = fill(n + 1, n + 1);
    A(2:end, 2:end) = A(2:end, 2:end) - A(2:end, 1) * A(1, 2:end);
    B = A; B(:, 1) = A(:, end); joined = [A(:, 1); B(:, end)]; A(1) = 99;
    digest(A); digest(B); digest(joined);
end

% Long arrays get vector forms, which must be close to the scalar ones, and exact at the landmarks.
x = [0, 1, NaN, Inf, (1:200) / 201];
z = complex([x, 1e300, 3e-300, 0], [0, 0, NaN, NaN, x(end:-1:5) - 0.5, 1e300, 4e-300, 2]);
for f = {@exp, @expm1, @log, @log1p, @sin, @cos, @tan, @atan, @sinh, @cosh, @tanh, @(x) x .^ 1.5, @abs}
    together = f{1}(x); alone = arrayfun(f{1}, x);
    fprintf('%d', all(abs(together - alone) <= 4 * eps(alone) | together == alone | isnan(alone)), ...
            isequal(isnan(together), isnan(alone)));
end
for f = {@abs, @(z) exp(z(5:end - 3)), @(z) z .^ 2, @(z) z .* conj(z + 1)}
    together = f{1}(z); alone = arrayfun(@(k) f{1}(z([1:4, k, 1:3])), 5:numel(z) - 3, 'UniformOutput', false);
    alone = cellfun(@(v) v(min(5, end)), alone);
    together = together(min(5, end - 199):end); together = together(1:200);
    fprintf('%d', all(abs(together - alone) <= 8 * eps(abs(alone))));
end
sizes = abs(z); fprintf(' %g', sizes([1:4, end - 2:end]));
fprintf(' %d\n', all([exp(0 * (1:99)), cos(0 * (1:99)), 1 + log(ones(1, 99))] == 1) && isequal(((1:99) .^ 2) .^ 0.5, 1:99));

m = fill(3, 3); settings.scale = m;
for k = 1:2
    digest(settings.scale * m + 1);
    settings.scale = 2;
    y = m;
    try, y(1:2) = y(1:3) + y(2:4); catch, digest(y); end
    try, y(:, 1) = ~(y(:, 2) + [0; 0; NaN]); catch, digest(y); end
    y(:, 5) = y(:, 1) * 2 + 1;
    y(1, :) = sqrt(-y(2, :) .^ 2) + 1;
    digest(y); digest(m);
end

% A block that overlaps its operands gets what it would from copies of them, at any offsets.
wrong = 0;
for trial = 1:300
    A = rand(randi([3, 1400]), randi([3, 7]));
    step = randi(2);
    reach = step * (randi(ceil(size(A, 1) / step)) - 1);
    width = randi(size(A, 2)) - 1;
    r = randi(size(A, 1) - reach, 1, 3);
    c = randi(size(A, 2) - width, 1, 3);
    first = A(r(2):step:r(2) + reach, c(2):c(2) + width);
    second = A(r(3):step:r(3) + reach, c(3):c(3) + width);
    B = A;
    B(r(1):step:r(1) + reach, c(1):c(1) + width) = first + 2 * second;
    A(r(1):step:r(1) + reach, c(1):c(1) + width) = ...
        A(r(2):step:r(2) + reach, c(2):c(2) + width) + 2 * A(r(3):step:r(3) + reach, c(3):c(3) + width);
    wrong = wrong + ~isequal(A, B);
end
fprintf('%d wrong\n', wrong);
