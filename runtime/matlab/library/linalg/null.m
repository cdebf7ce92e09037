function Z = null(A, varargin)
%NULL Basis of the null space: orthonormal, or 'rational'.
narginchk(1, 2);
if nargin == 2 && ~isnumeric(varargin{1})
    validatestring(varargin{1}, {'rational'});
    [R, pivots] = rref(A);
    free = 1:size(A, 2);
    free(pivots) = [];
    Z = zeros(size(A, 2), numel(free), class(R));
    Z(free, :) = eye(numel(free));
    Z(pivots, :) = -R(1:numel(pivots), free);
else
    [~, s, V] = svd(A, 0, 'vector');
    Z = V(:, numerical_rank(s, size(A), varargin{:}) + 1:end);
end
end
