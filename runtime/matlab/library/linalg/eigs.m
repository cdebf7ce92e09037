function [V, D, flag] = eigs(A, varargin)
%EIGS A few eigenvalues and eigenvectors of a large matrix or pencil.
% ARPACK finds the extreme eigenvalues of an operator, into which the shift and B are folded.
narginchk(1, Inf);
[n, B, k, sigma, options] = read_arguments(A, varargin);
[which, shift, order_by] = read_target(sigma);
is_matrix = isnumeric(A) || islogical(A);
if is_matrix
    A = double(A);
    options.issym = isequal(A, A');
end
if isempty(options.p)
    options.p = max(2 * k, 20);
end
basis_size = min(max(options.p, k + 3), n);
is_small = is_matrix && (n <= 200 || basis_size == n);
if k == 0
    [V, values] = deal(zeros(n, 0), zeros(0, 1));
elseif is_small && isempty(B)
    [V, values] = eig(full(A), 'vector');
elseif is_small
    [V, values] = eig(full(A), full(B), 'vector');
else
    [V, values] = iterate(A, B, n, k, which, shift, basis_size, options);
end
chosen = choose(values, k, which, order_by);
V = V(:, chosen);
values = reshape(values(chosen), [], 1);
flag = double(numel(values) < k);
if flag && nargout < 3
    warning('MATLAB:eigs:NotAllEigsConverged', 'Only %d of the %d eigenvalues converged.', numel(values), k);
end
if flag && ~strcmpi(options.fail, 'drop')
    V(:, end + 1:k) = NaN;
    values(end + 1:k, 1) = NaN;
end
if nargout < 2
    V = values;
else
    D = diag(values);
end
end

function [n, B, k, sigma, options] = read_arguments(A, given)
if isnumeric(A) || islogical(A)
    require_square('eigs', A);
    n = size(A, 1);
elseif isempty(given)
    error('MATLAB:minrhs', 'eigs: The size of the problem must follow a function.');
else
    n = given{1};
    given(1) = [];
end
B = [];
if ~isempty(given) && ~isscalar(given{1})
    B = double(given{1});
    given(1) = [];
end
defaults = {6, 'largestabs'};
given(end + 1:2) = defaults(numel(given) + 1:2);
[k, sigma] = given{1:2};
options = eigen_options('eigs', given(3:end));
if ~isempty(B) && ~isequal(size(B), [n n])
    error('MATLAB:eigs:BsizeMismatchA', 'eigs: B must be of the size of A.');
elseif ~isnumeric(k) || ~isscalar(k) || k < 0 || k ~= fix(k)
    error('MATLAB:eigs:NonIntegerEigQty', 'eigs: The number of eigenvalues must be a whole number.');
end
k = min(double(k), n);
if options.cholB
    B = B' * B;
    if ~isempty(options.permB)
        B(options.permB, options.permB) = B;
    end
end
end

% ARPACK's name for the wanted end of the spectrum, the shift if any, and a key that sorts it first.
function [which, shift, order_by] = read_target(sigma)
targets = {'largestabs', 'lm', 'lm', 'LM', @(d) -abs(d)
           'largestreal', 'la', 'lr', 'LR', @(d) -real(d)
           'smallestreal', 'sa', 'sr', 'SR', @real
           'bothendsreal', 'be', 'be', 'BE', @real
           'largestimag', 'largestimag', 'largestimag', 'LI', @(d) -imag(d)
           'smallestimag', 'smallestimag', 'smallestimag', 'SI', @imag
           'bothendsimag', 'li', 'li', 'BI', @(d) -abs(imag(d))
           'si', 'si', 'si', 'ZI', @(d) abs(imag(d))};
shift = [];
if any(strcmpi(sigma, {'smallestabs', 'sm'}))
    sigma = 0;
end
if isnumeric(sigma) && isscalar(sigma)
    shift = double(full(sigma));
    [which, order_by] = deal('LM', @(d) abs(d - shift));
    return
end
row = find(any(strcmpi(sigma, targets(:, 1:3)), 2));
if isempty(row)
    error('MATLAB:eigs:InvalidSigma', 'eigs: sigma must be a number, or a name such as ''smallestabs''.');
end
[which, order_by] = targets{row, 4:5};
end

function chosen = choose(values, k, which, order_by)
[~, chosen] = sortrows([order_by(values), -imag(values), -real(values)]);
k = min(k, numel(values));
if strcmp(which, 'BE')
    chosen = chosen([1:floor(k / 2), end - ceil(k / 2) + 1:end]);
else
    chosen = chosen(1:k);
end
end

function [V, values] = iterate(A, B, n, k, which, shift, basis_size, options)
[operator, recover, shift, is_symmetric] = operator_for(A, B, shift, options.issym);
[start, response] = starting_vector(operator, n, options.v0);
is_complex = ~options.isreal || ~isreal(start) || ~isreal(response) || any(strcmp(which, {'LI', 'SI'}));
names = {'LM', 'LR', 'SR', 'BE', 'LI', 'SI', 'BI', 'ZI'};
codes = {'LM', 'LR', 'SR', 'BE', 'LI', 'SI', 'LI', 'SI'};
if is_symmetric && ~is_complex
    codes = {'LM', 'LA', 'SA', 'BE', 'LM', 'LM', 'LM', 'LM'};
end
code = codes{strcmp(which, names)};
search = @(code, count) matlab.internal.arpack(operator, start, is_complex, is_symmetric, count, ...
                                               code, basis_size, options.tol, options.maxit);
if basis_size == n
    images = eye(n);
    for j = 1:n
        images(:, j) = operator(images(:, j));
    end
    if is_symmetric
        images = (images + images') / 2;
    end
    [V, values] = eig(images, 'vector');
elseif all(response == 0)
    [V, values] = deal(eye(n, k), zeros(k, 1));
elseif strcmp(code, 'BE') && (is_complex || ~is_symmetric || k == 1)
    [V, values] = from_both_ends(search, {'SR', 'LR'; 'SA', 'LA'}, 1 + (is_symmetric && ~is_complex), k);
elseif strcmp(which, 'BI') && is_complex
    [V, values] = from_both_ends(search, {'SI', 'LI'}, 1, k);
else
    [values, V] = search(code, k);
end
if is_symmetric && is_complex
    % The complex iteration knows no symmetry, so its vectors of equal eigenvalues are not orthogonal.
    values = real(values);
    [V, ~] = qr(V, 0);
end
V = recover(V);
if ~isempty(shift)
    values = shift + 1 ./ values;
end
end

% ARPACK cannot start in the null space. The default is irregular, and draws no random numbers.
function [start, response] = starting_vector(operator, n, given)
if isempty(given)
    start = mod((1:n)' .^ 2 * sqrt(2), 1) - 0.25;
elseif numel(given) == n
    start = full(given(:));
else
    error('MATLAB:eigs:InvalidOptsV0', 'eigs: The starting vector must have %d elements.', n);
end
response = operator(start);
if all(response == 0) && ~isempty(given)
    [start, response] = starting_vector(operator, n, []);
end
end

function [V, values] = from_both_ends(search, codes, row, k)
[values, V] = search(codes{row, 2}, ceil(k / 2));
if k > 1
    [more, W] = search(codes{row, 1}, floor(k / 2));
    [V, values] = deal([V, W], [values; more]);
end
end

% With B = R'*R, the operator acts on R*x, which keeps it symmetric. `recover` gives x back.
function [operator, recover, shift, is_symmetric] = operator_for(A, B, shift, is_symmetric)
if ~isnumeric(A)
    apply = @(x) full(feval(A, x));
elseif isempty(shift)
    apply = @(x) A * x;
else
    [apply, shift] = shifted_solver(A, B, shift);
end
is_symmetric = is_symmetric && isreal(shift);
[operator, recover] = deal(apply, @(V) V);
if isempty(B)
    return
end
is_indefinite = ~isequal(B, B');
if ~is_indefinite
    [R, is_indefinite, P] = chol(sparse(B));
    Rt = R';
end
if is_indefinite && isempty(shift)
    solve = solver(B);
    operator = @(x) solve(apply(x));
elseif is_indefinite
    operator = @(x) apply(B * x);
elseif isempty(shift)
    operator = @(y) Rt \ (P' * apply(P * (R \ y)));
else
    operator = @(y) R * (P' * apply(P * (Rt * y)));
end
if ~is_indefinite
    recover = @(V) P * (R \ V);
end
is_symmetric = is_symmetric && ~is_indefinite;
end

% A shift that is an eigenvalue, as 0 is of a graph's Laplacian, moves a little aside.
function [solve, shift] = shifted_solver(A, B, shift)
if isempty(B)
    B = speye(size(A));
end
[solve, pivots] = solver(A - shift * B);
if min(pivots) <= 1e-11 * median(pivots)
    shift = shift - 1e-8 * norm(A, 1) / norm(B, 1);
    solve = solver(A - shift * B);
end
end

function [solve, pivots] = solver(A)
[L, U, P, Q] = lu(sparse(A), [0.5 0.1]);
solve = @(x) Q * (U \ (L \ (P * x)));
pivots = full(abs(diag(U)));
end
