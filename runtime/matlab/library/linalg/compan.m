function A = compan(p)
%COMPAN Companion matrix of a polynomial.
narginchk(1, 1);
if ~isvector(p) && ~isempty(p)
    error('MATLAB:compan:NeedVectorInput', 'compan: The input must be a vector.');
end
if ~isfloat(p)
    p = double(p);
end
n = numel(p) - 1;
A = [];
if n > 0
    A = [-reshape(p(2:end), 1, n) / p(1); eye(n - 1, n)];
end
end
