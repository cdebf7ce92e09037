function [sn, cn, dn] = ellipj(u, m, ~)
%ELLIPJ Jacobi's elliptic functions, by the arithmetic-geometric mean.
narginchk(2, 3);
if ~isreal(u) || ~isreal(m) || any(m(:) < 0 | m(:) > 1)
    error('MATLAB:ellipj:MOutOfRange', 'ellipj: u must be real, and m from 0 to 1');
end
m = m + zeros(size(u));
u = u + zeros(size(m));
passes = 9; % enough for every m below 1
ratios = cell(1, passes);
a = 1;
b = sqrt(1 - m);
for k = 1:passes
    ratios{k} = (a - b) ./ (a + b);
    [a, b] = deal((a + b) / 2, sqrt(a .* b));
end
amplitude = 2 ^ passes * a .* u;
for k = passes:-1:1
    amplitude = (amplitude + asin(ratios{k} .* sin(amplitude))) / 2;
end
amplitude(m == 1) = atan(sinh(u(m == 1)));
sn = sin(amplitude);
cn = cos(amplitude);
dn = sqrt(1 - m + m .* cn .^ 2);
end
