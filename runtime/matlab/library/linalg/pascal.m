function P = pascal(n, varargin)
%PASCAL Pascal's matrix, its Cholesky factor with signs, or a cube root of the identity.
narginchk(1, 3);
type = 'double';
if nargin > 1 && ~isnumeric(varargin{end})
    type = varargin{end};
    varargin(end) = [];
end
kind = [varargin{:}, 0];
P = zeros(n, type);
P(1:n) = 1;
for k = 2:n
    P(k:n, k) = -cumsum(P(k - 1:n - 1, k - 1));
end
switch kind(1)
    case 0
        P = P * P';
    case 1
    case 2
        P = rot90(P, -1) * (-1) ^ (n + 1);
    otherwise
        error('MATLAB:pascal:InvalidArg2', 'pascal: The second argument must be 0, 1 or 2.');
end
end
