function y = polyvalm(p, x)
%POLYVALM Value of a polynomial at a square matrix.
narginchk(2, 2);
if ~(isvector(p) || isempty(p)) || ~ismatrix(x) || size(x, 1) ~= size(x, 2)
    error('MATLAB:polyvalm:NonSquareMatrix', 'polyvalm: give a vector and a square matrix');
end
y = zeros(size(x), class(x));
for k = 1:numel(p)
    y = x * y + p(k) * eye(size(x));
end
end
