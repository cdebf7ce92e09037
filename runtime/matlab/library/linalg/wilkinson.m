function W = wilkinson(n, varargin)
%WILKINSON Wilkinson's tridiagonal matrix, with nearly equal pairs of eigenvalues.
narginchk(1, 2);
W = zeros(n, n, varargin{:});
W(1:n + 1:end) = abs((1:n) - (n + 1) / 2);
W([2:n + 1:end, n + 1:n + 1:end]) = 1;
end
