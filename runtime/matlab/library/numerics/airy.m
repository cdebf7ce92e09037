function w = airy(kind, z)
%AIRY Airy functions: Ai, its derivative, Bi and its derivative for kinds 0 to 3.
narginchk(1, 2);
if nargin < 2
    [kind, z] = deal(0, kind);
end
if ~isscalar(kind) || ~any(kind == 0:3)
    error('MATLAB:airy:InvalidKind', 'airy: the kind must be 0, 1, 2 or 3');
end
z = as_float(z);
% DLMF 9.6, with each half-plane's own formulas.
is_slope = mod(kind, 2);
order = (1 + is_slope) / 3;
is_left = real(z) < 0;
r = z .* (1 - 2 * is_left);
zeta = 2 / 3 * r .* sqrt(r);
[left, right] = deal(zeta(is_left), zeta(~is_left));
w = zeros(size(z), class(z));
if kind < 2
    w(~is_left) = (1 - 2 * is_slope) / (pi * sqrt(3)) * besselk(order, right);
    w(is_left) = (besselj(order, left) + (1 - 2 * is_slope) * besselj(-order, left)) / 3;
else
    w(~is_left) = (besseli(-order, right) + besseli(order, right)) / sqrt(3);
    w(is_left) = (besselj(-order, left) - (1 - 2 * is_slope) * besselj(order, left)) / sqrt(3);
end
w = w .* r .^ (1.5 * order);
at_zero = [1, -1, sqrt(3), sqrt(3)] / (3 ^ (1 - order) * gamma(1 - order));
w(abs(z) < 1e-100) = at_zero(kind + 1);
end
