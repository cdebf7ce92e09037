function r = rank(A, varargin)
%RANK Rank of a matrix.
narginchk(1, 2);
r = numerical_rank(svd(A), size(A), varargin{:});
end
