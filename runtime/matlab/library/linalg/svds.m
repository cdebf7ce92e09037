function [U, S, V, flag] = svds(A, varargin)
%SVDS A few singular values and vectors of a large matrix.
narginchk(1, Inf);
is_matrix = isnumeric(A) || islogical(A);
if is_matrix
    A = double(A);
    shape = size(A);
else
    shape = varargin{1};
    varargin(1) = [];
end
defaults = {6, 'largest'};
varargin(end + 1:2) = defaults(numel(varargin) + 1:2);
k = min([varargin{1}, shape]);
sigma = varargin{2};
options = eigen_options('svds', varargin(3:end));
if strcmpi(sigma, 'largest') || strcmpi(sigma, 'L')
    sigma = Inf;
elseif ~isnumeric(sigma)
    sigma = validatestring(sigma, {'smallest', 'smallestnz'});
    if strcmp(sigma, 'smallest')
        sigma = 0;
    end
end
if ~is_matrix && ~isequal(sigma, Inf)
    error('Isthmus:unsupported', 'svds: Only the largest singular values of a function are supported.');
elseif is_matrix && (max(shape) <= 200 || 2 * k >= min(shape) || ischar(sigma))
    [U, s, V] = svd(full(A), 'econ', 'vector');
else
    [U, s, V] = iterate(A, is_matrix, shape, k, sigma, options);
end
if ischar(sigma)
    chosen = numerical_rank(s, shape):-1:1;
else
    [~, chosen] = sort(abs(s - sigma));  % for Inf, this leaves them falling
end
chosen = sort(chosen(1:min(k, end)));
flag = double(numel(chosen) < k && ~ischar(sigma));
if flag && nargout < 4
    warning('MATLAB:svds:PartialConvergence', 'Only %d of the %d singular values converged.', numel(chosen), k);
end
if nargout < 2
    U = reshape(s(chosen), [], 1);
else
    [U, S, V] = deal(U(:, chosen), diag(s(chosen)), V(:, chosen));
end
end

% eigs finds a space of right vectors. The values come from A on that space, and not from A'*A,
% whose small eigenvalues are inaccurate.
function [U, s, V] = iterate(A, is_matrix, shape, k, sigma, options)
if is_matrix
    [apply, apply_adjoint] = deal(@(x) A * x, @(x) (x' * A)');
else
    [apply, apply_adjoint] = deal(@(x) feval(A, x, 'notransp'), @(x) feval(A, x, 'transp'));
end
is_wide = shape(1) < shape(2);
if is_wide
    [apply, apply_adjoint, options.v0] = deal(apply_adjoint, apply, options.u0);
end
[options.issym, options.fail] = deal(true, 'drop');
n = min(shape);
if sigma == Inf
    [V, ~, ~] = eigs(@(x) apply_adjoint(apply(x)), n, k, 'largestabs', options);
else
    if is_wide
        A = A';
    end
    % Nearness to sigma is not quite nearness of the squares, so it takes some to spare.
    gram = A' * A;
    [V, ~, ~] = eigs((gram + gram') / 2, min(k + (k + 2) * (sigma > 0), n), sigma ^ 2, options);
end
images = zeros(max(shape), size(V, 2));
for j = 1:size(V, 2)
    images(:, j) = apply(V(:, j));
end
[U, s, W] = svd(images, 'econ', 'vector');
V = V * W;
if is_wide
    [U, V] = deal(V, U);
end
end
