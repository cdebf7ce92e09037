function Q = orth(A, varargin)
%ORTH Orthonormal basis of the range.
narginchk(1, 2);
[U, s] = svd(A, 'econ', 'vector');
Q = U(:, 1:numerical_rank(s, size(A), varargin{:}));
end
