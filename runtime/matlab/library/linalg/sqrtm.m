function [X, second, condition] = sqrtm(A)
%SQRTM Principal square root of a matrix.
narginchk(1, 1);
require_square('sqrtm', A);
A = full(A) * 1;
if all(isfinite(A(:)))
    [U, T] = complex_schur(A);
    values = diag(T);
    X = U * triangular_sqrt(T) * U';
    if isreal(A) && ~any(imag(values) == 0 & real(values) < 0)
        X = real(X);
    end
    if nargout < 2 && any(values == 0) && ~all(isfinite(X(:)))
        warning('MATLAB:sqrtm:SingularMatrix', 'Matrix is singular and may not have a square root.');
    end
else
    X = NaN(size(A), class(A));
end
if nargout == 2
    second = norm(A - X * X, 1) / norm(A, 1);
elseif nargout == 3
    second = norm(X, 1) ^ 2 / norm(A, 1);
    I = eye(size(A));
    derivative = kron(I, X) + kron(X.', I);
    condition = norm(A, 1) / (norm(X, 1) * rcond(derivative) * norm(derivative, 1));
end
end
