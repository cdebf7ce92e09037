function [numerator, denominator] = polyder(a, b)
%POLYDER Derivative of a polynomial, or of the product or quotient of two.
narginchk(1, 2);
if nargin < 2
    b = 1;
end
a = [0, a(:).'];
b = [0, b(:).'];
left = conv([0, a(1:end - 1) .* (numel(a) - 1:-1:1)], b);
right = conv(a, [0, b(1:end - 1) .* (numel(b) - 1:-1:1)]);
if nargout < 2
    numerator = trim_polynomial(left + right);
else
    numerator = trim_polynomial(left - right);
    denominator = trim_polynomial(conv(b, b));
end
end
