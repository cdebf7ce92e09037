function [L, failed] = logm(A)
%LOGM Principal logarithm of a matrix.
narginchk(1, 1);
require_square('logm', A);
A = full(A) * 1;
failed = 0;
if ~all(isfinite(A(:)))
    L = NaN(size(A), class(A));
    return
end
[U, T] = complex_schur(double(A));
values = diag(T);
is_principal = ~any(imag(values) == 0 & real(values) <= 0);
if ~is_principal
    warning('MATLAB:logm:nonPosRealEig', ...
            'The principal logarithm is not defined for a matrix with a real eigenvalue that is not positive.');
end
L = diag(log(values));
if any(any(triu(T, 1)))
    [above, failed] = triangular_log(T);
    L = L + triu(above, 1);
end
L = cast(U * L * U', class(A));
if isreal(A) && is_principal
    L = real(L);
end
end

% Takes roots until T is near I, and then integrates log(I + X) = X / (I + t X) by Gauss's rule.
function [L, failed] = triangular_log(T)
I = eye(size(T));
count = 0;
while norm(T - I, 1) > 0.25 && count < 100
    T = triangular_sqrt(T);
    count = count + 1;
end
X = T - I;
failed = double(~(norm(X, 1) <= 0.25));
couplings = (1:7) ./ sqrt(4 * (1:7) .^ 2 - 1);
[V, nodes] = eig(diag(couplings, 1) + diag(couplings, -1), 'vector');
L = 0;
for k = 1:8
    L = L + V(1, k) ^ 2 * ((I + (nodes(k) + 1) / 2 * X) \ X);
end
L = L * 2 ^ count;
end
