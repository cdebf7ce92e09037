function q = polyint(p, constant)
%POLYINT Integral of a polynomial.
narginchk(1, 2);
if nargin < 2
    constant = 0;
end
q = [p(:).' ./ (numel(p):-1:1), constant];
end
