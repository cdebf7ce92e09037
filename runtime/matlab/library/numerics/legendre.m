function p = legendre(n, x, normalization)
%LEGENDRE Associated Legendre functions of degree n, with a row for each order from 0 to n.
narginchk(2, 3);
if nargin < 3
    normalization = 'unnorm';
end
if ~isscalar(n) || n < 0 || n ~= fix(n) || ~isreal(x) || any(abs(x(:)) > 1)
    error('MATLAB:legendre:InvalidInput', 'legendre: n must be a whole number, and x from -1 to 1');
end
t = double(x(:).');
sine = sqrt((1 - t) .* (1 + t));
% Every order rises in degree together, scaled by sqrt((n - m)! / (n + m)!) to stay in range.
p = ones(size(t));
older = zeros(0, numel(t));
for degree = 1:n
    m = (0:degree - 1).';
    raised = ((2 * degree - 1) * t .* p - sqrt((degree - 1) ^ 2 - m .^ 2) .* [older; 0 * t]) ...
             ./ sqrt(degree ^ 2 - m .^ 2);
    older = p;
    p = [raised; sqrt(1 - 0.5 / degree) * sine .* p(end, :)];
end
switch match_word('legendre', normalization, {'unnorm', 'sch', 'norm'})
    case 'unnorm'
        p = p .* cumprod([1, -sqrt((n + 1:2 * n) .* (n:-1:1))]).';
    case 'sch'
        p(2:end, :) = sqrt(2) * p(2:end, :);
    case 'norm'
        p = p * sqrt(n + 0.5);
end
if n == 0
    p = reshape(p, size(x));
elseif ~isvector(x)
    p = reshape(p, [n + 1, size(x)]);
end
p = cast(p, class(as_float(x)));
end
