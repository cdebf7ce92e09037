function p = poly(x)
%POLY Polynomial with the given roots, or characteristic polynomial of a matrix.
narginchk(1, 1);
if ~isvector(x) && ~isempty(x)
    if ~ismatrix(x) || size(x, 1) ~= size(x, 2)
        error('MATLAB:poly:InputSize', 'poly: the argument must be a vector or a square matrix');
    end
    x = eig(x);
end
x = as_float(x(isfinite(x)));
p = ones(1, 1, class(x));
for k = 1:numel(x)
    p = [p, 0] - x(k) * [0, p];
end
if ~isreal(p) && isequal(sort(x(imag(x) > 0)), sort(conj(x(imag(x) < 0))))
    p = real(p);
end
end
