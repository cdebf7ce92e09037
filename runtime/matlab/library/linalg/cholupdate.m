function [R1, failed] = cholupdate(R, x, direction)
%CHOLUPDATE The Cholesky factor of A + x*x', or of A - x*x', from that of A.
narginchk(2, 3);
require_square('cholupdate', R);
n = size(R, 1);
if ~isequal(size(x), [n 1])
    error('MATLAB:dimagree', 'cholupdate: x must be a column with as many rows as R.');
end
sense = 1;
if nargin == 3 && strcmp(validatestring(direction, {'+', '-'}), '-')
    sense = -1;
end
L = triu(R)';
failed = 2 * (sense < 0 && any(diag(L) == 0));
for k = 1:n * ~failed
    square = abs(L(k, k)) ^ 2 + sense * abs(x(k)) ^ 2;
    if sense < 0 && ~(square > 0)
        failed = 1;
        break
    elseif square ~= 0
        c = L(k, k) / sqrt(square);
        s = x(k) / sqrt(square);
        column = L(k:n, k);
        L(k:n, k) = c' * column + sense * s' * x(k:n);
        L(k, k) = sqrt(square);
        x(k:n) = c * x(k:n) - s * column;
    end
end
if ~failed
    R1 = L';
elseif nargout == 2
    R1 = R;
else
    error('MATLAB:cholupdate:downdatedMatrixNotPosDef', 'cholupdate: Downdated matrix must be positive definite.');
end
end
