function [r, p, k] = residue(b, a, direct)
%RESIDUE Partial fractions of a ratio of polynomials, or the ratio from its partial fractions.
narginchk(2, 3);
if nargin == 3
    [r, p] = recombine(b(:), a(:), direct(:).');
    return
end
a = trim_polynomial(as_float(a(:).'));
b = trim_polynomial(as_float(b(:).'));
k = [];
if numel(b) >= numel(a)
    [k, b] = deconv(b, a);
end
p = roots(a);
[~, order] = sort(-abs(p));
p = group_poles(p(order));
r = zeros(size(p));
for first = find(p ~= [NaN; p(1:end - 1)]).'
    % The residues are the Taylor coefficients at the pole of what is left without it.
    same = p == p(first);
    count = nnz(same);
    series = filter(taylor(b, p(first), count), a(1) * fliplr(poly(p(~same) - p(first))), ...
                    eye(1, count));
    if isreal(a) && isreal(b) && imag(p(first)) == 0
        series = real(series);
    end
    r(same) = fliplr(series);
end
end

function grouped = group_poles(poles)
% Rounding splits a repeated pole into a cluster, whose mean is accurate.
grouped = zeros(0, 1);
while ~isempty(poles)
    near = abs(poles - poles(1)) <= 1e-3 * abs(poles(1));
    grouped = [grouped; repmat(mean(poles(near)), nnz(near), 1)];
    poles = poles(~near);
end
end

function series = taylor(polynomial, centre, count)
series = zeros(1, count);
for k = 1:count
    series(k) = polyval(polynomial, centre);
    polynomial = polyder(polynomial) / k;
end
end

function [b, a] = recombine(r, p, direct)
if numel(r) ~= numel(p)
    error('MATLAB:residue:SizeMismatch', 'residue: there must be one residue for each pole');
end
a = poly(p);
b = zeros(1, numel(p));
for k = 1:numel(p)
    term = r(k) * poly(p(p ~= p(k) | (1:numel(p)).' > k));
    b = b + [zeros(1, numel(b) - numel(term)), term];
end
if ~isempty(direct)
    b = conv(direct, a) + [zeros(size(direct)), b];
end
if isreal(a) && norm(imag(b)) <= 1e3 * eps * norm(b)
    b = real(b);
end
end
