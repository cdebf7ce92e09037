function X = lsqminnorm(A, B, varargin)
%LSQMINNORM The least-squares solution of least norm.
narginchk(2, 4);
warns = false;
if nargin > 2 && ~isnumeric(varargin{end})
    warns = strcmp(validatestring(varargin{end}, {'warn', 'nowarn'}), 'warn');
    varargin(end) = [];
end
[U, s, V] = svd(A, 'econ', 'vector');
r = numerical_rank(s, size(A), varargin{:});
if warns && r < numel(s)
    warning('MATLAB:rankDeficientMatrix', 'Rank deficient, rank = %d.', r);
end
X = V(:, 1:r) * ((U(:, 1:r)' * B) ./ reshape(s(1:r), [], 1));
end
