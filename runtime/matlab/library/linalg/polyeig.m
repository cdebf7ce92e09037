function [X, values, conditions] = polyeig(varargin)
%POLYEIG Eigenvalues and eigenvectors of a matrix polynomial.
narginchk(1, Inf);
n = size(varargin{1}, 1);
if ~all(cellfun(@(A) isequal(size(A), [n n]), varargin))
    error('MATLAB:polyeig:sizeMismatch', 'polyeig: The matrices must be square and of one size.');
elseif nargin == 1
    varargin{2} = -eye(n);
end
degree = numel(varargin) - 1;
lower = n * (degree - 1);
A = [zeros(lower, n), eye(lower); -full([varargin{1:degree}])];
B = blkdiag(eye(lower), full(varargin{end}));
if nargout < 2
    X = eig(A, B);
    return
end
[V, values, W] = eig(A, B, 'vector');
% Each block of a column is a multiple of the eigenvector. The larger end is the more accurate.
X = V(1:n, :);
X(:, abs(values) > 1) = V(lower + 1:end, abs(values) > 1);
X = X ./ vecnorm(X, 2, 1);
if nargout == 3
    conditions = conditions_of(varargin, values, X, W(lower + 1:end, :));
end
end

% The condition numbers of Dedieu and Tisseur, for eigenvalues in the homogeneous form a / b.
function conditions = conditions_of(terms, values, X, Y)
degree = numel(terms) - 1;
powers = 0:degree;
norms = cellfun(@(A) norm(A, 'fro'), terms);
conditions = zeros(size(values));
for k = 1:numel(values)
    b = 1 / hypot(1, abs(values(k)));
    a = values(k) * b;
    a(b == 0) = 1;
    forms = cellfun(@(A) Y(:, k)' * A * X(:, k), terms) / norm(Y(:, k));
    by_a = powers .* a .^ max(powers - 1, 0) .* b .^ (degree - powers);
    by_b = (degree - powers) .* a .^ powers .* b .^ max(degree - powers - 1, 0);
    conditions(k) = norm(a .^ powers .* b .^ (degree - powers) .* norms) / abs(sum((b * by_a - a' * by_b) .* forms));
end
end
