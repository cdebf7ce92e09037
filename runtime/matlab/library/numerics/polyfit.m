function [p, fit, mu] = polyfit(x, y, degree)
%POLYFIT Polynomial that fits data best in the least-squares sense.
narginchk(3, 3);
if numel(x) ~= numel(y)
    error('MATLAB:polyfit:XYSizeMismatch', ...
          'polyfit: x and y must have the same number of elements');
elseif ~isscalar(degree) || degree < 0 || degree ~= fix(degree)
    error('MATLAB:polyfit:InvalidDegree', 'polyfit: the degree must be a whole number from 0 up');
end
x = as_float(x(:));
y = as_float(y(:));
if nargout > 2
    mu = [mean(x); std(x)];
    x = (x - mu(1)) / mu(2);
end
powers = ones(numel(x), degree + 1, class(x));
for k = degree:-1:1
    powers(:, k) = x .* powers(:, k + 1);
end
[q, r] = qr(powers, 0);
if numel(x) <= degree
    warning('MATLAB:polyfit:PolyNotUnique', 'polyfit: too few points for a unique polynomial');
end
% With columns of one size, only a fit that is really ill-conditioned draws a warning.
scale = pow2(nextpow2(max([abs(r); zeros(1, degree + 1)], [], 1)));
p = ((r ./ scale) \ (q' * y)).' ./ scale;
if nargout > 1
    misfit = norm(y - powers * p.');
    fit = struct('R', r, 'df', max(0, numel(y) - degree - 1), 'normr', misfit, ...
                 'rsquared', 1 - (misfit / norm(y - mean(y))) ^ 2);
end
end
