function r = roots(p)
%ROOTS Roots of a polynomial, as the eigenvalues of its companion matrix.
narginchk(1, 1);
if ~isvector(p) && ~isempty(p)
    error('MATLAB:roots:NonVectorInput', 'roots: the coefficients must be a vector');
elseif ~all(isfinite(p))
    error('MATLAB:roots:NonFiniteInput', 'roots: the coefficients must not be NaN or Inf');
end
p = as_float(p(:).');
last = find(p, 1, 'last');
r = zeros(0, 1, class(p));
if isempty(last)
    return
end
first = find(isfinite(max(abs(p)) ./ p), 1);
if first < last
    r = eig([-p(first + 1:last) / p(first); eye(last - first - 1, last - first)]);
end
r = [zeros(numel(p) - last, 1); r];
end
