function [numerator, denominator] = polyder(a, b)
%POLYDER Derivative of a polynomial, or of the product or quotient of two.
narginchk(1, 2);
if nargin < 2
    b = 1;
end
a = [0, as_float(a(:).')];
b = [0, as_float(b(:).')];
if nargin < 2
    numerator = derivative(a);
elseif nargout < 2
    numerator = derivative(conv(a, b));
else
    numerator = conv(derivative(a), b) - conv(a, derivative(b));
end
numerator = trim_polynomial(numerator);
if nargout > 1
    denominator = trim_polynomial(conv(b, b));
end
end

function slope = derivative(p)
% As long as p, so that products of these can be subtracted.
slope = [0, p(1:end - 1) .* (numel(p) - 1:-1:1)];
end
