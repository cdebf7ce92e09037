function X = pinv(A, varargin)
%PINV Moore-Penrose pseudoinverse.
narginchk(1, 2);
[U, s, V] = svd(A, 'econ', 'vector');
kept = 1:numerical_rank(s, size(A), varargin{:});
X = (V(:, kept) ./ reshape(s(kept), 1, [])) * U(:, kept)';
end
