function q = polyint(p, constant)
%POLYINT Integral of a polynomial.
narginchk(1, 2);
if nargin < 2
    constant = 0;
end
if ~(isvector(p) || isempty(p)) || ~isscalar(constant)
    error('MATLAB:polyint:InvalidInput', 'polyint: give a vector of coefficients and one constant');
end
q = [as_float(p(:).') ./ (numel(p):-1:1), constant];
end
