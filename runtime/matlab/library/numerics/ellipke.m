function [k, e] = ellipke(m, tolerance)
%ELLIPKE Complete elliptic integrals of both kinds, by the arithmetic-geometric mean.
narginchk(1, 2);
if nargin < 2
    tolerance = eps(class(m));
end
if ~isreal(m) || any(m(:) > 1)
    error('MATLAB:ellipke:MOutOfRange', 'ellipke: the parameter must be real and at most 1');
end
a = ones(size(m), class(m));
b = sqrt(1 - m) + (m == 1);
deficit = m / 2;
for weight = 2 .^ (0:40)
    [a, b, gap] = deal((a + b) / 2, sqrt(a .* b), (a - b) / 2);
    deficit = deficit + weight * gap .^ 2;
    if ~any(abs(gap(:)) > tolerance * a(:))
        break
    end
end
k = pi ./ (2 * a);
e = k .* (1 - deficit);
k(m == 1) = Inf;
e(m == 1) = 1;
end
