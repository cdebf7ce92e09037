function [estimate, count] = normest(A, tol)
%NORMEST Estimate of the 2-norm, by the power method.
narginchk(1, 2);
if nargin < 2
    tol = 1e-6;
end
% The start is irregular, lest a symmetry of A hide its largest singular vector.
x = full(sum(abs(A), 1))' .* (1 + cos((1:size(A, 2))' .^ 2) / 2);
estimate = norm(x);
count = 0;
previous = 0;
while abs(estimate - previous) > tol * estimate
    if count == 1000
        warning('MATLAB:normest:notconverge', 'normest did not converge in %d iterations.', count);
        break
    end
    previous = estimate;
    y = A * (x / norm(x));
    if ~any(y)
        y = cos((1:numel(y))' .^ 2);  % the start lay in the null space
    end
    x = A' * (y / norm(y));
    estimate = norm(x);
    count = count + 1;
end
end
