% A seeded property: whatever is done to sparse matrices gives what it gives for their full forms, or
% fails where that fails. The expected output only says that nothing differed.
function main
rng(1);
rounds = 40;
operators = {@plus, @minus, @times, @rdivide, @ldivide, @power, @mod, @rem, @min, @max, @atan2, ...
    @hypot, @bitand, @bitor, @bitxor, @eq, @ne, @lt, @le, @gt, @ge, @and, @or, @xor, @complex, ...
    @horzcat, @vertcat, @blkdiag, @isequal, @isequaln, @(a, b) bsxfun(@minus, a, b), ...
    @(a, b) bsxfun(@(x, y) x + 2 * y, a, b)};
of_one = {@uminus, @uplus, @abs, @real, @imag, @conj, @sign, @floor, @round, @not, @isnan, @isinf, ...
    @isfinite, @angle, @sqrt, @exp, @log, @sin, @cos, @acos, @sind, @cosd, @cbrt, @double, @logical, ...
    @single, @int8, @transpose, @ctranspose, @nnz, @nonzeros, @trace, @fliplr, @flipud, @rot90, ...
    @squeeze, @isreal, @isnumeric, @isfloat, @islogical, @class, @size, @numel, @length, @mat2str, ...
    @num2str, @unique, @isdiag, @istriu, @issymmetric, @ishermitian, @spones, @spdiags, @truth, ...
    @columns_of, @(a) a(:), @(a) a(end:-1:1), @(a) a(a ~= 0), @(a) round(a / 3, 1), ...
    @(a) reshape(a, 1, []), @(a) permute(a, [2 1]), @(a) repmat(a, 2, 3), @(a) circshift(a, [1 -2]), ...
    @(a) norm(a, 1), @(a) norm(a, inf), @(a) norm(a, 'fro'), @(a) sum(a, 'all'), ...
    @(a) max(a, [], 'all'), @(a) any(a, [1 2]), @(a) cell2mat({a, a; a, a}), @(a) sprintf('%g,', a), ...
    @(a) cellfun('isreal', {a}), @(a) cellfun(@isnumeric, {a}), @(a) arrayfun(@(x) x == 1, a)};
by_dim = {@sum, @prod, @mean, @any, @all, @cumsum, @cumprod, @cummax, @cummin, @sort, @flip, ...
    @median, @diff, @diag, @tril, @triu, @circshift, @find, @(a, d) diag(a, -d), ...
    @(a, d) sort(a, d, 'descend'), @(a, d) sum(a, d, 'omitnan'), @(a, d) mean(a, d, 'omitnan'), ...
    @(a, d) cumsum(a, d, 'reverse'), @(a, d) diff(a, 1, d), @(a, d) find(a, d, 'last'), ...
    @(a, d) min(a, [], d, 'includenan'), @(a, d) circshift(a, -1, d), @vecnorm, @(a, d) vecnorm(a, 1, d)};
of_two_outputs = {@min, @max, @sort, @find, @bandwidth, @(a) max(a, [], 2), @(a) min(a, [], 2)};
products = {@mtimes, @(a, b) a' * b, @(a, b) a * b', @(a, b) a.' * b', @kron, @dot, ...
    @(a, b) a ^ 3 + b ^ 0};
for pass = 1:rounds
    [m, n] = deal(extent(), extent());
    a = sample(m, n, true);
    partners = {sample(m, n, true), sample(1, n, true), sample(m, 1, true), sample(1, 1, true)};
    for f = operators
        b = partners{randi(4)};
        compare(f{1}, 1, a, b);
        compare(f{1}, 1, b, a);
        compare(f{1}, 1, partners{2:3});
    end
    for f = of_one
        compare(f{1}, 1, a);
    end
    for f = by_dim
        compare(f{1}, 1, a);
        compare(@(x) f{1}(x, 1), 1, a);
        compare(@(x) f{1}(x, 2), 1, a);
    end
    for f = of_two_outputs
        compare(f{1}, 2, a);
    end
    compare(@find, 3, a);
    for f = products
        for dims = [m n n; n m n]
            compare(f{1}, 1, sample(m, n, false), sample(dims(1), dims(2), false));
        end
    end
    edit_alike(a);
end
% Columns of very different lengths, which are reduced in several pieces.
a = sample(300, 200, false) .* (rand(300, 200) < rand(1, 200) .^ 8);
for f = {@prod, @any, @cumsum, @sort, @(x) x' * x}
    compare(f{1}, 1, a);
end
compare(@min, 2, a);
fprintf('%d rounds\n', rounds);
end

function n = extent()
choices = [0 1 1 2 3 4 5 7];
n = choices(randi(8));
end

% Logical, real or complex, and from empty to full.
function a = sample(m, n, has_specials)
a = randi([-3 6], m, n);
kind = randi(6);
if kind == 1
    a = a + 1i * randi([-1 1], m, n);
elseif kind == 2 && has_specials
    a(a == 4) = NaN;
    a(a == 5) = Inf;
end
a(rand(m, n) > 1.3 * rand) = 0;
if kind == 3
    a = a > 0;
end
end

function holds = truth(a)
holds = false;
if a
    holds = true;
end
end

function seen = columns_of(a)
seen = [];
for column = a
    seen = [seen; column];
end
end

function s = subscript(n)
switch randi(7)
    case 1, s = ':';
    case 2, s = randi(n + 1);
    case 3, s = randi(max(n, 1), randi(3), randi(3));
    case 4, s = rand(1, n) > 0.5;
    case 5, s = sparse(rand(n, 1) > 0.5);
    case 6, s = n:-2:1;
    otherwise, s = randi(max(n, 1));
end
end

% Many reads and writes in a row, so that each meets the edits of those before it.
function edit_alike(dense)
matrix = sparse(dense);
for step = 1:60
    where = {subscript(size(dense, 1)), subscript(size(dense, 2))};
    if rand < 0.3
        where = {subscript(numel(dense))};
    end
    plain = cellfun(@full, where, 'UniformOutput', false);
    part = attempt(@(a) a(plain{:}), 1, {dense});
    report('read', part, attempt(@(a) a(where{:}), 1, {matrix}));
    value = sample(1, 1, false);
    if iscell(part) && rand < 0.7
        value = sample(size(part{1}, 1), size(part{1}, 2), false);
    end
    deletes = rand < 0.05;
    [dense, expected] = change(dense, plain, value, deletes);
    if rand < 0.5
        value = sparse(value);
    end
    [matrix, found] = change(matrix, where, value, deletes);
    report('write', expected, found);
end
report('edits', {dense, true}, {matrix, issparse(matrix)});
end

function [a, outcome] = change(a, where, value, deletes)
try
    if deletes
        a(where{:}) = [];
    else
        a(where{:}) = value;
    end
    outcome = {size(a), isreal(a)};
catch failure
    outcome = failure.message;
end
end

% With every choice of which arguments are sparse.
function compare(f, count, varargin)
expected = attempt(f, count, varargin);
for choice = 1:2 ^ numel(varargin) - 1
    args = varargin;
    for k = find(bitget(choice, 1:numel(args)))
        args{k} = sparse(args{k});
    end
    report(func2str(f), expected, attempt(f, count, args), args{:});
end
end

% A cell of the outputs, or the message of the error.
function outputs = attempt(f, count, args)
try
    outputs = cell(1, count);
    [outputs{:}] = f(args{:});
catch failure
    outputs = failure.message;
end
end

function report(name, expected, found, varargin)
agrees = iscell(expected) == iscell(found);
for k = 1:numel(expected) * (agrees && iscell(expected))
    agrees = agrees && is_alike(full(expected{k}), found{k});
end
if ~agrees
    fprintf('%s differs\n', name);
    for value = [varargin, {'expected'}, expected, {'found'}, found]
        fprintf('  %d %s\n', issparse(value{1}), mat2str(value{1}));
    end
end
end

function alike = is_alike(a, b)
is_canonical = ~issparse(b) || isequaln(b, sparse(full(b)));
b = full(b);
alike = is_canonical && strcmp(class(a), class(b)) && isequal(size(a), size(b));
if alike && ~isequaln(a, b)
    alike = isfloat(a) && all(abs(a - b) <= 1e-12 * abs(a) | a == b | (isnan(a) & isnan(b)), 'all');
end
end
