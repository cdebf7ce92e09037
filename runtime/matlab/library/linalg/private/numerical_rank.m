function r = numerical_rank(values, shape, tol)
%NUMERICAL_RANK How many singular values exceed the tolerance, which has a default.
if nargin < 3
    tol = max(shape) * eps(max([values; 0]));
end
r = sum(values > tol);
end
