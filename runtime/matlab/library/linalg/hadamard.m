function H = hadamard(n, type)
%HADAMARD Matrix of ones and minus ones with orthogonal columns.
narginchk(1, 2);
[fractions, exponents] = log2(n ./ [1 12 20]);
base = find(fractions == 0.5 & exponents > 0, 1);
if isempty(base)
    error('MATLAB:hadamard:InvalidInput', 'hadamard: n, n/12 or n/20 must be a power of 2.');
end
H = 1;
if base > 1
    % Paley's construction, from the squares modulo 11 or 19.
    prime = 8 * base - 5;
    signs = ones(1, prime);
    signs(mod((0:prime - 1) .^ 2, prime) + 1) = -1;
    H = ones(prime + 1);
    if base == 2
        H(2:end, 2:end) = signs(mod((0:prime - 1)' - (0:prime - 1), prime) + 1);
    else
        H(2:end, 2:end) = signs(mod(-(1:prime)' - (1:prime), prime) + 1);
    end
end
for k = 2:exponents(base)
    H = [H, H; H, -H];
end
if nargin == 2
    H = cast(H, type);
end
end
