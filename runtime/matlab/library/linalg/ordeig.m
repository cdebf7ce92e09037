function values = ordeig(T, B)
%ORDEIG Eigenvalues of a quasi-triangular matrix or pencil, in the order of its diagonal.
narginchk(1, 2);
require_square('ordeig', T);
if nargin < 2
    B = eye(size(T));
end
blocks = find(T(2:size(T, 1) + 1:end));
if any(any(tril(T, -2))) || any(diff(blocks) == 1)
    error('MATLAB:ordeig:inputNotQuasiTriangular', 'ordeig: The matrix must be quasi-triangular.');
end
values = diag(T) ./ diag(B);
for k = blocks(:)'
    pair = [k, k + 1];
    values(pair) = eig(B(pair, pair) \ T(pair, pair));
end
end
