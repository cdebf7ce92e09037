function action = prepare(kernel, n)
%PREPARE A handle that does the kernel's work, on data that is the same in every implementation.
x = mod((1:n)' .^ 2 * 0.6180339887 + (1:n)' * sqrt(2), 1);
whole = floor(x * n / 4) + 1;
side = round(sqrt(n));
switch kernel
    case 'sort', action = @() sort(x);
    case 'sort_index', action = @() second(@sort, x);
    case 'sort_text', list = words(whole); action = @() second(@sort, list);
    case 'sortrows', rows = [mod(whole, 50), x]; action = @() sortrows(rows);
    case 'unique', action = @() unique(whole);
    case 'unique_index', action = @() third(@unique, whole);
    case 'unique_text', list = words(whole); action = @() third(@unique, list);
    case 'find', mask = x > 0.5; action = @() find(mask);
    case 'find_rows', mask = square(x, side) > 0.9; action = @() second(@find, mask);
    case 'assembly', cols = flipud(whole); action = @() sparse(whole, cols, x);
    case 'sparse_vector', A = poisson(side); v = x(1:side^2); action = @() A * v;
    case 'sparse_product', A = poisson(side); action = @() A * A;
    case 'solve', A = square(x, side) + eye(side) * side; b = x(1:side); action = @() A \ b;
    case 'solve_spd', A = square(x, side); A = A + A' + eye(side) * side; b = x(1:side); action = @() A \ b;
    case 'solve_tall', A = square(x, side) + eye(side); A = A(:, 1:floor(end / 2)); b = x(1:side); action = @() A \ b;
    case 'solve_band', A = spdiags([-x, 2 + x, -x], -1:1, n, n); action = @() A \ x;
    case 'solve_sparse', A = poisson(side); v = x(1:side^2); action = @() A \ v;
    case 'solve_skew', A = poisson(side); A = A + triu(A, 1) / 4 + speye(side^2); v = x(1:side^2); action = @() A \ v;
    case 'fft', action = @() fft(x);
    case 'fft_complex', z = complex(x, flipud(x)); action = @() ifft(z);
    case 'fft2', A = square(x, 2^round(log2(side)) / 2); action = @() fft2(A);
    case 'conv2', A = square(x, side); K = square(x, 5); action = @() conv2(A, K, 'same');
    case 'cellfun', list = num2cell(x); action = @() cellfun(@(v) 2 * v + 1, list);
    case 'cellfun_named', list = words(whole); action = @() cellfun(@numel, list);
    case 'cellfun_legacy', list = words(whole); action = @() cellfun('length', list);
    case 'append', action = @() appended(whole);
    case 'strjoin', list = words(whole)'; action = @() strjoin(list, ', ');
    case 'sprintf', action = @() sprintf('%d:%.3f,', [whole, x]');
    case 'map_text', list = words(whole); action = @() counted(containers.Map(), list);
    case 'map_number', list = num2cell(whole); action = @() counted(containers.Map('KeyType', 'double', 'ValueType', 'double'), list);
end
end

function result = second(f, x)
[~, result] = f(x);
end

function result = third(f, x)
[~, ~, result] = f(x);
end

function A = square(x, side)
x(end + 1:side^2) = 0.5;
A = reshape(x(1:side^2), side, side);
end

function list = words(numbers)
list = strsplit(sprintf('w%d ', numbers), ' ')';
list(end) = [];
end

function A = poisson(side)
T = spdiags(ones(side, 1) * [-1 2 -1], -1:1, side, side);
A = kron(speye(side), T) + kron(T, speye(side));
end

function text = appended(numbers)
text = '';
for k = 1:numel(numbers)
    text = [text, sprintf('%d,', numbers(k))];
end
end

function counts = counted(map, list)
remove(map, keys(map));
for k = 1:numel(list)
    if isKey(map, list{k})
        map(list{k}) = map(list{k}) + 1;
    else
        map(list{k}) = 1;
    end
end
counts = cell2mat(values(map));
end
