function [x, deviations, mse, S] = lscov(A, B, V, ~)
%LSCOV Least squares with weights, or with a known covariance.
narginchk(2, 4);
[m, n] = size(A);
A = full(A);
if nargin > 2 && isvector(V) && numel(V) == m
    if any(V < 0)
        error('MATLAB:lscov:InvalidWeights', 'lscov: Weights must not be negative.');
    end
    A = sqrt(V(:)) .* A;
    B = sqrt(V(:)) .* B;
elseif nargin > 2 && ~isempty(V)
    [root, failed] = chol(V, 'lower');
    if failed
        error('MATLAB:lscov:InvalidCovMat', 'lscov: The covariance must be positive definite.');
    end
    A = root \ A;
    B = root \ B;
end
[Q, R, order] = qr(A, 0);
pivots = abs(diag(R(:, 1:size(R, 1))));
r = sum(pivots > max(m, n) * eps(class(R)) * max([pivots; 0]));
if r < min(m, n)
    warning('MATLAB:lscov:RankDefDesignMat', 'A is rank deficient to within machine precision.');
end
kept = order(1:r);
R = R(1:r, 1:r);
x = zeros(n, size(B, 2), class(R));
x(kept, :) = R \ (Q(:, 1:r)' * B);
if nargout > 1
    mse = sum(abs(B - A * x) .^ 2, 1) * (m > r) / max(m - r, 1);
    inverse = R \ eye(r);
    S = zeros(n, class(R));
    S(kept, kept) = inverse * inverse';
    deviations = sqrt(real(diag(S)) * mse);
end
if nargout > 3
    if ~isscalar(mse)
        error('MATLAB:lscov:CantReturnCov', 'lscov: The covariance needs a B of one column.');
    end
    S = S * mse;
end
end
